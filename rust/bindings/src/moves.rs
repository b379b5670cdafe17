//! Moves between Python and the core.

use plurisnake_core::{
    GameKind, Listed, Moves, Notation, read_code_item, replay, snake, with_rules,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PySet, PyString};

use crate::convert::{from_json, integer, items, read_game};
use crate::errors::{type_error, value_error};

/// Reads a move's text or code. `code` holds whatever the move borrows.
#[inline(always)]
pub fn read_move<'a, P: Listed>(
    value: &Bound<'_, PyAny>,
    code: &'a mut Vec<u8>,
) -> PyResult<P::Move<'a>> {
    code.clear();
    let mut add = |byte: Option<u8>| byte.map(|byte| code.push(byte)).is_some();
    let is_plain = match P::LIST {
        None => add(plain_byte(value)),
        Some(_) => value
            .cast_exact::<PyList>()
            .is_ok_and(|items| (0..items.len()).all(|at| add(plain_item(items, at)))),
    };
    if !is_plain || P::from_code(code).is_none() {
        *code = read_any_code::<P>(value)?;
    }
    P::from_code(code).ok_or_else(|| value_error("the move is empty"))
}

pub fn read_moves(game: GameKind, values: &Bound<'_, PyAny>) -> PyResult<Moves<'static>> {
    if values.is_instance_of::<PyString>() {
        return Err(type_error("moves are a list, such as text.split()", values));
    }
    let (mut moves, mut code) = (Moves::new(game), Vec::new());
    for value in values.try_iter()? {
        // They may never end. No game is this long, so one of those that were read is refused.
        if moves.packed().len() > replay::MAX_BYTES {
            break;
        }
        let value = value?;
        with_rules!(game, P => read_move::<P>(&value, &mut code).map(|next| moves.push::<P>(next)))
            .map_err(|error| {
                let message = format!("move {}: {}", moves.len() + 1, error.value(value.py()));
                error.get_type(value.py()).call1((message,)).map_or(error, PyErr::from_value)
            })?;
    }
    Ok(moves)
}

pub fn codes<'py>(py: Python<'py>, moves: &Moves<'_>) -> PyResult<Bound<'py, PyAny>> {
    from_json(py, &moves.codes().into())
}

/// The hot case: an `int` itself, and a small one. All else is left to [`read_any_code`].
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

fn read_any_code<P: Listed>(value: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    if let Ok(text) = value.cast::<PyString>() {
        let mut code = Vec::new();
        return P::parse(&text.to_string_lossy(), &mut code).map(|()| code).map_err(value_error);
    }
    let Some(expected) = P::LIST else { return Ok(vec![read_item::<P>(0, value)?]) };
    let is_ordered = !value.is_instance_of::<PyDict>() && !value.is_instance_of::<PySet>();
    let items =
        items(value).ok().filter(|_| is_ordered).ok_or_else(|| type_error(expected, value))?;
    items.enumerate().map(|(at, item)| read_item::<P>(at, &item?)).collect()
}

/// A number of a code. In a list, those after the first are cells, and may come by name.
fn read_item<P: Listed>(at: usize, item: &Bound<'_, PyAny>) -> PyResult<u8> {
    match item.cast::<PyString>() {
        Ok(name) if at > 0 => snake::Cell::from_name(&name.to_string_lossy())
            .map(|cell| cell.index() as u8)
            .ok_or_else(|| value_error(format!("{name:?} is not a cell from a1 to g7"))),
        _ => read_code_item::<P>(at, integer(item, P::code_item(at).1)?).map_err(value_error),
    }
}

/// A cell's name or index.
pub fn read_cell(value: &Bound<'_, PyAny>) -> PyResult<snake::Cell> {
    let index = read_item::<snake::Position>(1, value)?;
    Ok(snake::Cell::new(index).expect("it was read as a cell"))
}

/// The text of a move of any game: `move_text(5)` is `'3R'`, `move_text([0, 3, 4])` is `'d1+e1'`.
#[pyfunction]
#[pyo3(signature = (r#move, /))]
pub fn move_text(r#move: &Bound<'_, PyAny>) -> PyResult<String> {
    let (is_text, is_list) = (r#move.is_instance_of::<PyString>(), r#move.len().is_ok());
    let mut causes = Vec::new();
    for kind in GameKind::ALL {
        if is_text || is_list == with_rules!(kind, P => P::LIST.is_some()) {
            let code = &mut Vec::new();
            match with_rules!(kind, P => read_move::<P>(r#move, code).map(|it| it.to_string())) {
                Err(error) if error.is_instance_of::<PyValueError>(r#move.py()) => {
                    causes.push(format!("in {}, {}", kind.title(), error.value(r#move.py())));
                }
                text => return text,
            }
        }
    }
    Err(value_error(causes.join("; ")))
}

/// The code of a move of this game, legal or not.
#[pyfunction]
pub fn move_code<'py>(game: &str, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (game, code) = (read_game(game)?, &mut Vec::new());
    let mut moves = Moves::new(game);
    with_rules!(game, P => moves.push::<P>(read_move::<P>(r#move, code)?));
    codes(r#move.py(), &moves)?.get_item(0)
}

/// The codes of a bare list of moves, as a person types it or a shell pipes it.
#[pyfunction]
pub fn read_typed_moves<'py>(
    py: Python<'py>,
    game: &str,
    data: &[u8],
) -> PyResult<Bound<'py, PyAny>> {
    codes(py, &replay::read_typed_moves(read_game(game)?, data).map_err(value_error)?)
}
