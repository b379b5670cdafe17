//! What is on a cell, as the named tuples of `plurisnake.cells`.

use plurisnake_core::{self as core, Cell, Colour, PerGame, snake, wipeout};
use pyo3::exceptions::{PyIndexError, PyKeyError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use crate::convert::integer;

/// What is on the cell with this name or index.
pub fn cell_at<'py>(game: &core::AnyGame, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    match game {
        PerGame::Wipeout(game) => wipeout_cell(key.py(), game.position(), read_key(key)?),
        PerGame::Snake(game) => snake_cell(key.py(), game.position(), read_key(key)?),
    }
}

/// What is on each cell, in index order.
pub fn all_cells<'py>(py: Python<'py>, game: &core::AnyGame) -> PyResult<Vec<Bound<'py, PyAny>>> {
    match game {
        PerGame::Wipeout(it) => Cell::all().map(|at| wipeout_cell(py, it.position(), at)).collect(),
        PerGame::Snake(it) => Cell::all().map(|at| snake_cell(py, it.position(), at)).collect(),
    }
}

fn wipeout_cell<'py>(
    py: Python<'py>,
    position: &wipeout::Position,
    cell: wipeout::Cell,
) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let Some(piece) = position.piece(cell) else { return Ok(py.None().into_bound(py)) };
    let fields = (piece.colour.index(), piece.shape(), piece.is_gate);
    CLASS.import(py, "plurisnake.cells", "WipeoutCell")?.call1(fields)
}

fn snake_cell<'py>(
    py: Python<'py>,
    position: &snake::Position,
    cell: snake::Cell,
) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let (square, circle) = (position.square(cell).map(Colour::index), position.circle(cell));
    let fields = (square, circle.index(), position.taken() & cell.bit() != 0);
    CLASS.import(py, "plurisnake.cells", "SnakeCell")?.call1(fields)
}

/// A negative index is refused, or a step off the top of the board would land at the bottom.
fn read_key<const WIDTH: u8>(key: &Bound<'_, PyAny>) -> PyResult<Cell<WIDTH>> {
    let last = || Cell::<WIDTH>::all().last().expect("a board has cells");
    if let Ok(name) = key.cast::<PyString>() {
        return Cell::from_name(&name.to_string_lossy()).ok_or_else(|| {
            PyKeyError::new_err(format!("{name:?} is not a cell from a1 to {}", last()))
        });
    }
    let index = integer(key, "a cell is a name such as 'd1' or an index")?;
    index.whole().and_then(|index| Cell::new(index.try_into().ok()?)).ok_or_else(|| {
        PyIndexError::new_err(format!(
            "a cell's index is from 0 to {}, not {index}",
            last().index()
        ))
    })
}
