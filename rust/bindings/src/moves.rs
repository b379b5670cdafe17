//! Moves between Python and the core.

use plurisnake_core::snake::{self, Kind, Move};
use plurisnake_core::wipeout::{self, Swipe};
use plurisnake_core::{GameKind, Moves, Rules, with_rules};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PySet, PyString};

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
    #[inline]
    fn read_move(value: &Bound<'_, PyAny>, _: &mut Vec<u8>) -> PyResult<Swipe> {
        match as_text(value) {
            Some(text) => text.to_string_lossy().parse(),
            None => Swipe::from_token(integer(value, "a swipe is text such as '3R' or an int")?),
        }
        .map_err(value_error)
    }

    fn code<'py>(py: Python<'py>, swipe: Swipe) -> PyResult<Bound<'py, PyAny>> {
        swipe.code().into_bound_py_any(py)
    }
}

impl PyMoves for snake::Position {
    #[inline]
    fn read_move<'a>(value: &Bound<'_, PyAny>, code: &'a mut Vec<u8>) -> PyResult<Move<'a>> {
        const EXPECTED: &str = "a move is text such as 'd1+e1' or a list such as [0, 3, 4]";
        code.clear();
        let mut push = |item: Bound<'_, PyAny>| -> PyResult<()> {
            code.push(match code.is_empty() {
                true => read_kind(&item)? as u8,
                false => read_cell(&item)?.index() as u8,
            });
            Ok(())
        };
        if let Ok(items) = value.cast_exact::<PyList>() {
            items.iter().try_for_each(push)?;
        } else if let Some(text) = as_text(value) {
            *code = Move::parse(&text.to_string_lossy()).map_err(value_error)?;
        } else if value.is_instance_of::<PyDict>() || value.is_instance_of::<PySet>() {
            return Err(type_error(EXPECTED, value));
        } else {
            let mut items = value.try_iter().map_err(|_| type_error(EXPECTED, value))?;
            items.try_for_each(|item| push(item?))?;
        }
        Move::new(code).ok_or_else(|| value_error("the move is empty"))
    }

    fn code<'py>(py: Python<'py>, played: Move<'_>) -> PyResult<Bound<'py, PyAny>> {
        Ok(PyList::new(py, played.code())?.into_any())
    }
}

/// Codes are the hot case, and under the stable ABI only an exact type check is free.
#[inline]
fn as_text<'a, 'py>(value: &'a Bound<'py, PyAny>) -> Option<&'a Bound<'py, PyString>> {
    if value.is_exact_instance_of::<pyo3::types::PyInt>() { None } else { value.cast().ok() }
}

#[inline]
fn read_kind(value: &Bound<'_, PyAny>) -> PyResult<Kind> {
    let kind = integer(value, "a move begins with 0 for a link or 1 for a slide")?;
    Kind::from_token(kind).map_err(value_error)
}

/// A cell's name or index.
#[inline]
pub fn read_cell(value: &Bound<'_, PyAny>) -> PyResult<snake::Cell> {
    match as_text(value) {
        Some(name) => snake::Cell::from_name(&name.to_string_lossy())
            .ok_or_else(|| value_error(format!("{name:?} is not a cell from a1 to g7"))),
        None => snake::read_cell(integer(value, "a cell is a name such as 'c2' or an int")?)
            .map_err(value_error),
    }
}

/// The text of a move of either game: `move_text(5)` is `'3R'`, `move_text([0, 3, 4])` is `'d1+e1'`.
#[pyfunction]
#[pyo3(signature = (r#move, /))]
pub fn move_text(r#move: &Bound<'_, PyAny>) -> PyResult<String> {
    let is_swipe = match as_text(r#move) {
        Some(text) => !text.to_string_lossy().contains(['+', '-']),
        None => r#move.len().is_err(),
    };
    let kind = if is_swipe { GameKind::Wipeout } else { GameKind::Snake };
    with_rules!(kind, P => Ok(P::read_move(r#move, &mut Vec::new())?.to_string()))
}
