//! Moves between Python and the core.

use plurisnake_core::snake::{self, Kind, Move};
use plurisnake_core::wipeout::{self, Swipe};
use plurisnake_core::{GameKind, Moves, Rules, with_rules};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PySet, PyString};

use crate::convert::integer;
use crate::errors::{type_error, value_error};

pub trait PyMoves: Rules {
    /// Reads a move's text or code. `scratch` holds whatever the move borrows.
    fn read_move<'a>(
        value: &Bound<'_, PyAny>,
        scratch: &'a mut Vec<u8>,
    ) -> PyResult<Self::Move<'a>>;

    fn code<'py>(py: Python<'py>, played: Self::Move<'_>) -> PyResult<Bound<'py, PyAny>>;

    fn read_moves(values: &Bound<'_, PyAny>) -> PyResult<Moves<'static>> {
        if values.is_instance_of::<PyString>() {
            return Err(type_error("moves are a list, such as text.split()", values));
        }
        let (mut moves, mut scratch) = (Moves::default(), Vec::new());
        for value in values.try_iter()? {
            let next = Self::read_move(&value?, &mut scratch).map_err(|error| {
                let py = values.py();
                let message = format!("move {}: {}", moves.len() + 1, error.value(py));
                error.get_type(py).call1((message,)).map_or(error, PyErr::from_value)
            })?;
            moves.push::<Self>(next);
        }
        Ok(moves)
    }

    fn codes<'py>(py: Python<'py>, moves: &Moves<'_>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        moves.iter::<Self>().map(|played| Self::code(py, played)).collect()
    }
}

pub fn read_moves(kind: GameKind, values: &Bound<'_, PyAny>) -> PyResult<Moves<'static>> {
    with_rules!(kind, P => P::read_moves(values))
}

impl PyMoves for wipeout::Position {
    #[inline(always)]
    fn read_move(value: &Bound<'_, PyAny>, _: &mut Vec<u8>) -> PyResult<Swipe> {
        plain_byte(value).and_then(Swipe::new).map_or_else(|| read_any_swipe(value), Ok)
    }

    fn code<'py>(py: Python<'py>, swipe: Swipe) -> PyResult<Bound<'py, PyAny>> {
        swipe.code().into_bound_py_any(py)
    }
}

impl PyMoves for snake::Position {
    #[inline(always)]
    fn read_move<'a>(value: &Bound<'_, PyAny>, code: &'a mut Vec<u8>) -> PyResult<Move<'a>> {
        code.clear();
        let is_plain = value.cast_exact::<PyList>().is_ok_and(|items| {
            (0..items.len()).all(|at| plain_item(items, at).map(|byte| code.push(byte)).is_some())
        });
        if !is_plain || Move::new(code).is_none() {
            *code = read_any_snake_move(value)?;
        }
        Move::new(code).ok_or_else(|| value_error("the move is empty"))
    }

    fn code<'py>(py: Python<'py>, played: Move<'_>) -> PyResult<Bound<'py, PyAny>> {
        Ok(PyList::new(py, played.code())?.into_any())
    }
}

/// The hot case: an `int` itself, and a small one. All else is left to the readers below.
#[inline(always)]
fn plain_byte(value: &Bound<'_, PyAny>) -> Option<u8> {
    value.cast_exact::<PyInt>().ok()?.extract::<i64>().ok()?.try_into().ok()
}

/// [`plain_byte`] of a list's item. Under the stable ABI, owning the item would cost two more calls.
#[inline(always)]
fn plain_item(list: &Bound<'_, PyList>, at: usize) -> Option<u8> {
    #[allow(unsafe_code)]
    // SAFETY: `PyList_GetItem` checks the index, and the list keeps the item alive: the GIL is held,
    // and `plain_byte` runs no Python code.
    let item = unsafe {
        Borrowed::from_ptr_or_err(list.py(), pyo3::ffi::PyList_GetItem(list.as_ptr(), at as isize))
    };
    plain_byte(&*item.ok()?)
}

fn read_any_swipe(value: &Bound<'_, PyAny>) -> PyResult<Swipe> {
    match value.cast::<PyString>() {
        Ok(text) => text.to_string_lossy().parse(),
        Err(_) => Swipe::from_token(integer(value, "a swipe is text such as '3R' or an int")?),
    }
    .map_err(value_error)
}

fn read_any_snake_move(value: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    if let Ok(text) = value.cast::<PyString>() {
        return Move::parse(&text.to_string_lossy()).map_err(value_error);
    }
    let is_ordered = !value.is_instance_of::<PyDict>() && !value.is_instance_of::<PySet>();
    let mut items = value.try_iter().ok().filter(|_| is_ordered).ok_or_else(|| {
        type_error("a move is text such as 'd1+e1' or a list such as [0, 3, 4]", value)
    })?;
    let Some(kind) = items.next() else { return Ok(Vec::new()) };
    let kind = integer(&kind?, "a move begins with 0 for a link or 1 for a slide")?;
    let kind = Kind::from_token(kind).map_err(value_error)?;
    let cells: Vec<_> = items.map(|cell| read_cell(&cell?)).collect::<PyResult<_>>()?;
    Ok(Move::code_of(kind, cells))
}

/// A cell's name or index.
pub fn read_cell(value: &Bound<'_, PyAny>) -> PyResult<snake::Cell> {
    match value.cast::<PyString>() {
        Ok(name) => snake::Cell::from_name(&name.to_string_lossy())
            .ok_or_else(|| value_error(format!("{name:?} is not a cell from a1 to g7"))),
        Err(_) => snake::read_cell(integer(value, "a cell is a name such as 'c2' or an int")?)
            .map_err(value_error),
    }
}

/// The text of a move of either game: `move_text(5)` is `'3R'`, `move_text([0, 3, 4])` is `'d1+e1'`.
#[pyfunction]
#[pyo3(signature = (r#move, /))]
pub fn move_text(r#move: &Bound<'_, PyAny>) -> PyResult<String> {
    let is_swipe = match r#move.cast::<PyString>() {
        Ok(text) => !text.to_string_lossy().contains(['+', '-']),
        Err(_) => r#move.len().is_err(),
    };
    let kind = if is_swipe { GameKind::Wipeout } else { GameKind::Snake };
    with_rules!(kind, P => Ok(P::read_move(r#move, &mut Vec::new())?.to_string()))
}
