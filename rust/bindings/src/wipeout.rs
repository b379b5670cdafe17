//! The methods that only `Wipeout` has.

use plurisnake_core::wipeout::{Position, Swipe};
use plurisnake_core::{Game, Listed, PerGame, Rules};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::game::{AnyGame, Wipeout, play};
use crate::options::{PuzzleArguments, Signature};

fn game<'a>(this: &'a PyRef<'_, Wipeout>) -> &'a Game<Position> {
    let PerGame::Wipeout(game) = &this.as_super().played else { unreachable!("set by `new`") };
    game
}

#[pymethods]
impl Wipeout {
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

    /// Plays a swipe, given as text such as `'3R'` or as its code. Raises `IllegalMove`.
    #[pyo3(signature = (r#move, /))]
    fn play(mut this: PyRefMut<'_, Self>, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        let AnyGame { played: PerGame::Wipeout(game), scratch } = &mut **this.as_super() else {
            unreachable!("set by `new`")
        };
        play(game, r#move, scratch)
    }

    /// The codes of all 24 swipes, or none when no move is left.
    fn legal_moves(this: PyRef<'_, Self>) -> Vec<u32> {
        let is_over = game(&this).position().is_over();
        Swipe::all().filter(|_| !is_over).map(|swipe| swipe.code().into()).collect()
    }

    /// How many swipes the move limit still allows.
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
