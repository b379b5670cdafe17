//! The methods that only `Snake` has.

use plurisnake_core::snake::{Cell, Kind, Move, Position, Slider};
use plurisnake_core::{Game, Listed, PerGame};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use crate::errors::value_error;
use crate::game::{AnyGame, Snake, play};
use crate::moves::read_cell;
use crate::options::{PuzzleArguments, Signature};

fn game<'a>(this: &'a PyRef<'_, Snake>) -> &'a Game<Position> {
    let PerGame::Snake(game) = &this.as_super().played else { unreachable!("set by `new`") };
    game
}

#[pymethods]
impl Snake {
    #[new]
    #[pyo3(signature = (seed=None, *, board=None, rules=None, **options))]
    fn new<'py>(
        py: Python<'py>,
        seed: Option<&Bound<'py, PyAny>>,
        board: Option<&Bound<'py, PyAny>>,
        rules: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let puzzle = PuzzleArguments { seed, board, rules, options }.start(py, Position::KIND)?;
        Ok(PyClassInitializer::from(AnyGame::begin(&puzzle)).add_subclass(Self))
    }

    #[classattr]
    fn __signature__() -> Signature {
        Signature { first: "seed=None", keywords: &["board", "rules"], game: Some(Position::KIND) }
    }

    /// Plays a move, given as text such as `'d1+e1'` or as `[kind, cell, …]`. Raises `IllegalMove`.
    #[pyo3(signature = (r#move, /))]
    fn play(mut this: PyRefMut<'_, Self>, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        let AnyGame { played: PerGame::Snake(game), scratch } = &mut **this.as_super() else {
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

    /// One legal slide for each different position that up to `max_steps` steps lead to, as codes.
    ///
    /// They are those of one `end`, or of all snakes. Raises `ValueError` past 500,000.
    #[pyo3(signature = (end=None, *, max_steps))]
    fn slides<'py>(
        this: PyRef<'py, Self>,
        end: Option<&Bound<'py, PyAny>>,
        max_steps: i64,
    ) -> PyResult<Vec<Bound<'py, PyList>>> {
        let (py, position) = (this.py(), *game(&this).position());
        let snakes = end.map_or_else(
            || Ok(position.sliders().collect()),
            |end| snake_led_by(&this, end).map(|it| vec![it]),
        )?;
        let steps = usize::try_from(max_steps)
            .map_err(|_| value_error(format!("max_steps must be 0 or more, not {max_steps}")))?;
        let slides = py.detach(|| position.slides(snakes, steps)).map_err(value_error)?;
        slides.into_iter().map(|code| PyList::new(py, code)).collect()
    }

    /// `links()`, and then `slides(max_steps=max_steps)`.
    #[pyo3(signature = (*, max_steps=3))]
    fn legal_moves<'py>(
        this: &Bound<'py, Self>,
        max_steps: i64,
    ) -> PyResult<Vec<Bound<'py, PyList>>> {
        Ok([Self::links(this.try_borrow()?)?, Self::slides(this.try_borrow()?, None, max_steps)?]
            .concat())
    }

    /// The cells that this end of a snake can step to, whatever the energy.
    ///
    /// They are names if `end` is a name, and indices if it is an index.
    fn steps<'py>(this: PyRef<'py, Self>, end: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let position = game(&this).position();
        let snake = snake_led_by(&this, end)?;
        let cells = Cell::each_in(position.step_options(snake));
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
        let slide =
            |steps| code(end.py(), Kind::Slide, [snake.body().head()].into_iter().chain(steps));
        steps.map(slide).transpose()
    }

    /// How many slides can be paid for.
    #[getter]
    fn energy(this: PyRef<'_, Self>) -> u8 {
        game(&this).position().energy()
    }

    /// Each snake's cells by name, from end to end.
    #[getter]
    fn snakes(this: PyRef<'_, Self>) -> Vec<Vec<String>> {
        game(&this).position().snakes().map(|body| names(body.cells())).collect()
    }
}

fn snake_led_by(this: &PyRef<'_, Snake>, end: &Bound<'_, PyAny>) -> PyResult<Slider> {
    let end = read_cell(end)?;
    let snake = game(this).position().slider(end);
    snake.ok_or_else(|| value_error(format!("{end} is not the end of a snake")))
}

fn read_cells(cells: &Bound<'_, PyAny>) -> PyResult<Vec<Cell>> {
    crate::convert::items(cells)?.map(|cell| read_cell(&cell?)).collect()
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
