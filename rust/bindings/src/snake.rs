//! `Snake`.

use plurisnake_core::replay::Key;
use plurisnake_core::snake::{Body, Cell, Crossing, Kind, Move, Position};
use plurisnake_core::{Game, Rules};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use crate::convert::{flag, integer, text};
use crate::errors::{replay_error, value_error};
use crate::game::{AnyGame, Played, play, state_item};
use crate::moves::read_cell;
use crate::puzzle::read_start;

/// A game of PluriSnake, dealt from `seed` or set up from `board`. With neither, the seed is random.
#[pyclass(module = "plurisnake", extends = AnyGame)]
pub struct Snake;

fn game<'a>(this: &'a PyRef<'_, Snake>) -> &'a Game<Position> {
    let Played::Snake(game) = &this.as_super().played else { unreachable!("set by `new`") };
    game
}

#[pymethods]
impl Snake {
    #[new]
    #[pyo3(
        signature = (seed=None, *, board=None, crossing=None),
        text_signature = "(seed=None, *, board=None, crossing=False)"
    )]
    fn new<'py>(
        py: Python<'py>,
        seed: Option<&Bound<'py, PyAny>>,
        board: Option<&Bound<'py, PyAny>>,
        crossing: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let puzzle = read_start(py, Position::NAME, seed, board, (Key::Crossing, crossing))?;
        Ok(PyClassInitializer::from(AnyGame::begin(&puzzle)).add_subclass(Self))
    }

    /// Plays a move, given as text such as `'d1+e1'` or as `[kind, cell, …]`. Raises `IllegalMove`.
    #[pyo3(signature = (r#move, /))]
    fn play(mut this: PyRefMut<'_, Self>, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        let AnyGame { played: Played::Snake(game), scratch } = &mut **this.as_super() else {
            unreachable!("set by `new`")
        };
        play(game, r#move, scratch)
    }

    /// Links the cells, given by name or by index, into a snake.
    #[pyo3(signature = (*cells))]
    fn link(this: PyRefMut<'_, Self>, cells: &Bound<'_, PyTuple>) -> PyResult<()> {
        Self::play(this, code(cells.py(), Kind::Link, read_cells(cells)?)?.as_any())
    }

    /// Slides the snake that ends at the first cell through the others.
    #[pyo3(signature = (*cells))]
    fn slide(this: PyRefMut<'_, Self>, cells: &Bound<'_, PyTuple>) -> PyResult<()> {
        Self::play(this, code(cells.py(), Kind::Slide, read_cells(cells)?)?.as_any())
    }

    /// Every legal link, as codes. A chain and its reverse count once.
    fn links<'py>(this: PyRef<'py, Self>) -> PyResult<Vec<Bound<'py, PyList>>> {
        let links = game(&this).position().links();
        links.into_iter().map(|body| code(this.py(), Kind::Link, body.cells())).collect()
    }

    /// The cells that this end of a snake can step to, whatever the energy.
    ///
    /// They are names if `end` is a name, and indices if it is an index.
    fn steps<'py>(this: PyRef<'py, Self>, end: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let position = game(&this).position();
        let snake = snake_led_by(&this, end)?;
        let cells = Cell::each_in(position.step_options(snake, position.taken() ^ snake.set()));
        match end.is_instance_of::<PyString>() {
            true => names(cells).into_bound_py_any(end.py()),
            false => cells.map(Cell::index).collect::<Vec<_>>().into_bound_py_any(end.py()),
        }
    }

    /// A shortest slide that takes this end to `target`, whatever the energy; or `None`.
    fn route<'py>(
        this: PyRef<'py, Self>,
        end: &Bound<'py, PyAny>,
        target: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Bound<'py, PyList>>> {
        let snake = snake_led_by(&this, end)?;
        let steps = game(&this).position().route(snake, read_cell(target)?);
        let slide = |steps| code(end.py(), Kind::Slide, [snake.head()].into_iter().chain(steps));
        steps.map(slide).transpose()
    }

    #[getter]
    fn energy(this: PyRef<'_, Self>) -> u8 {
        game(&this).position().energy()
    }

    /// Each snake's cells by name, from end to end.
    #[getter]
    fn snakes(this: PyRef<'_, Self>) -> Vec<Vec<String>> {
        snake_names(game(&this).position())
    }
}

impl Snake {
    pub fn write_state(position: &Position, state: &Bound<'_, PyDict>) -> PyResult<()> {
        state.set_item("snakes", snake_names(position))?;
        state.set_item("energy", position.energy())?;
        state.set_item("crossing", position.option().0)
    }

    pub fn read_state(state: &Bound<'_, PyAny>) -> PyResult<Position> {
        let mut links = Vec::new();
        for snake in state_item(state, "snakes")?.try_iter()? {
            links.push(Move::code_of(Kind::Link, read_cells(&snake?)?));
        }
        let energy = integer(&state_item(state, "energy")?, "energy must be an int")?;
        let crossing = flag(&state_item(state, "crossing")?, "crossing must be True or False")?;
        Position::from_board(
            text(&state_item(state, "board")?, "board must be a str")?,
            links.iter().filter_map(|code| Move::new(code)),
            energy.whole().and_then(|energy| energy.try_into().ok()).unwrap_or(u8::MAX),
            Crossing(crossing),
        )
        .map_err(|error| replay_error(state.py(), error))
    }
}

fn snake_led_by(this: &PyRef<'_, Snake>, end: &Bound<'_, PyAny>) -> PyResult<Body> {
    let end = read_cell(end)?;
    let snake = game(this).position().snake_led_by(end);
    snake.ok_or_else(|| value_error(format!("{end} is not the end of a snake")))
}

fn read_cells(cells: &Bound<'_, PyAny>) -> PyResult<Vec<Cell>> {
    cells.try_iter()?.map(|cell| read_cell(&cell?)).collect()
}

fn code(
    py: Python<'_>,
    kind: Kind,
    cells: impl IntoIterator<Item = Cell>,
) -> PyResult<Bound<'_, PyList>> {
    PyList::new(py, Move::code_of(kind, cells))
}

fn names(cells: impl Iterator<Item = Cell>) -> Vec<String> {
    cells.map(|cell| cell.to_string()).collect()
}

fn snake_names(position: &Position) -> Vec<Vec<String>> {
    position.snakes().map(|body| names(body.cells())).collect()
}
