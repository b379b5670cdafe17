//! `Timekeeper`, behind the Python `Recorder` and play.

use plurisnake_core::{Recorder, replay};
use pyo3::prelude::*;

use crate::errors::value_error;
use crate::game::{AnyGame, NO_PUZZLE};
use crate::replay::Replay;

/// Keeps the time of each move of a game. Any that it has already are timed at 0.
#[pyclass(module = "plurisnake._native")]
pub struct Timekeeper(Recorder);

#[pymethods]
impl Timekeeper {
    #[new]
    fn new(game: &AnyGame) -> PyResult<Self> {
        game.played.puzzle().ok_or_else(|| value_error(NO_PUZZLE))?;
        Ok(Self(Recorder::new(&game.played)))
    }

    /// Goes on from a replay. If that has no times, none are invented.
    #[staticmethod]
    fn resuming(replay: &Replay) -> Self {
        Self(Recorder::resuming(&replay.0))
    }

    /// The time of the last move, in milliseconds.
    #[getter]
    fn last(&self) -> u64 {
        self.0.last_time()
    }

    /// How many of the game's moves have no time yet.
    fn unseen(&self, game: &AnyGame) -> usize {
        self.0.unseen(&game.played)
    }

    /// Keeps the times of the moves that still stand, and gives `now` to the rest.
    fn note(&mut self, game: &AnyGame, now: f64) {
        self.0.note(&game.played, now as u64);
    }

    /// The moves noted, with their score, times and checks. All other keys are the template's.
    #[pyo3(signature = (game, template=None))]
    fn replay(&self, game: &AnyGame, template: Option<&Replay>) -> PyResult<Replay> {
        let bare = game.played.puzzle().map(|&puzzle| replay::Replay::from(puzzle));
        let recorded = template.map(|it| &it.0).or(bare.as_ref()).and_then(|it| self.0.replay(it));
        recorded.map(Replay).ok_or_else(|| value_error("the moves are not those of this puzzle"))
    }
}
