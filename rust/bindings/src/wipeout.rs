//! `Wipeout`.

use plurisnake_core::replay::Key;
use plurisnake_core::wipeout::{Position, Swipe};
use plurisnake_core::{Game, Rules};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{integer, text};
use crate::errors::replay_error;
use crate::game::{AnyGame, Played, play, state_item};
use crate::puzzle::read_start;

/// A game of Tile Wipeout, dealt from `seed` or set up from `board`. With neither, the seed is random.
#[pyclass(module = "plurisnake", extends = AnyGame)]
pub struct Wipeout;

fn game<'a>(this: &'a PyRef<'_, Wipeout>) -> &'a Game<Position> {
    let Played::Wipeout(game) = &this.as_super().played else { unreachable!("set by `new`") };
    game
}

#[pymethods]
impl Wipeout {
    #[new]
    #[pyo3(
        signature = (seed=None, *, board=None, move_limit=None),
        text_signature = "(seed=None, *, board=None, move_limit=100)"
    )]
    fn new<'py>(
        py: Python<'py>,
        seed: Option<&Bound<'py, PyAny>>,
        board: Option<&Bound<'py, PyAny>>,
        move_limit: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let puzzle = read_start(py, Position::NAME, seed, board, (Key::MoveLimit, move_limit))?;
        Ok(PyClassInitializer::from(AnyGame::begin(&puzzle)).add_subclass(Self))
    }

    /// Plays a swipe, given as text such as `'3R'` or as its code. Raises `IllegalMove`.
    #[pyo3(signature = (r#move, /))]
    fn play(mut this: PyRefMut<'_, Self>, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        let AnyGame { played: Played::Wipeout(game), scratch } = &mut **this.as_super() else {
            unreachable!("set by `new`")
        };
        play(game, r#move, scratch)
    }

    /// The codes of all 24 swipes, or none when no move is left.
    fn legal_moves(this: PyRef<'_, Self>) -> Vec<u32> {
        let is_over = game(&this).position().is_over();
        Swipe::all().filter(|_| !is_over).map(|swipe| swipe.code().into()).collect()
    }

    #[getter]
    fn moves_left(this: PyRef<'_, Self>) -> u16 {
        game(&this).position().moves_left()
    }

    /// How many of the 30 cells are empty.
    #[getter]
    fn empty(this: PyRef<'_, Self>) -> u8 {
        game(&this).position().empty()
    }
}

impl Wipeout {
    pub fn write_state(position: &Position, state: &Bound<'_, PyDict>) -> PyResult<()> {
        state.set_item("moves_left", position.moves_left())
    }

    pub fn read_state(state: &Bound<'_, PyAny>) -> PyResult<Position> {
        let moves_left = integer(&state_item(state, "moves_left")?, "moves_left must be an int")?;
        let moves_left = moves_left.whole().and_then(|left| left.try_into().ok());
        let board = state_item(state, "board")?;
        Position::from_board(text(&board, "board must be a str")?, moves_left.unwrap_or(u16::MAX))
            .map_err(|error| replay_error(state.py(), error))
    }
}
