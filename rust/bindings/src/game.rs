//! The classes of the games. Puzzles and replays return games, and games return them, so the
//! methods are apart: the shared ones in `game_methods.rs`, and each game's own in its file.

use plurisnake_core::{self as core, Game, GameKind, Listed};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::{illegal_move, value_error};
use crate::moves::read_move;

pub const NO_PUZZLE: &str = "a game begun with from_state has no puzzle, so no replay";

/// A game in progress.
#[pyclass(module = "plurisnake._native", name = "_Game", subclass, mapping)]
#[derive(Clone)]
pub struct AnyGame {
    pub played: core::AnyGame,
    /// Holds a move while it is read, so that playing one allocates nothing.
    pub scratch: Vec<u8>,
}

/// A game of Tile Wipeout, dealt from `seed` or set up from `board`. With neither, the seed is random.
#[pyclass(module = "plurisnake", extends = AnyGame)]
pub struct Wipeout;

/// A game of PluriSnake, dealt from `seed` or set up from `board`. With neither, the seed is random.
#[pyclass(module = "plurisnake", extends = AnyGame)]
pub struct Snake;

impl From<core::AnyGame> for AnyGame {
    fn from(played: core::AnyGame) -> Self {
        Self { played, scratch: Vec::new() }
    }
}

impl AnyGame {
    pub fn begin(puzzle: &core::Puzzle) -> Self {
        core::AnyGame::begin(puzzle).into()
    }

    pub fn into_object(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let kind = self.played.kind();
        let base = PyClassInitializer::from(self);
        Ok(match kind {
            GameKind::Wipeout => Bound::new(py, base.add_subclass(Wipeout))?.into_any(),
            GameKind::Snake => Bound::new(py, base.add_subclass(Snake))?.into_any(),
        })
    }
}

/// The game that a class plays.
pub fn kind_of(class: &Bound<'_, PyType>) -> PyResult<GameKind> {
    let is_played = |kind: &GameKind| match kind {
        GameKind::Wipeout => class.is(class.py().get_type::<Wipeout>()),
        GameKind::Snake => class.is(class.py().get_type::<Snake>()),
    };
    let kind = GameKind::ALL.into_iter().find(is_played);
    kind.ok_or_else(|| value_error(format!("{class} is not the class of a game")))
}

#[inline(always)]
pub fn play<P: Listed>(
    game: &mut Game<P>,
    value: &Bound<'_, PyAny>,
    scratch: &mut Vec<u8>,
) -> PyResult<()> {
    game.play(read_move::<P>(value, scratch)?).map_err(|illegal| illegal_move(value.py(), illegal))
}
