//! `Trace`, and the comparisons behind `plurisnake.screening`.

use std::collections::HashSet;

use plurisnake_core::screen as core;
use pyo3::prelude::*;

use crate::puzzle::Puzzle;
use crate::replay::Replay;

/// What a replay's moves do, up to the first illegal one, ready to be compared.
///
/// Its length is the number of moves that were not undone.
#[pyclass(module = "plurisnake.screening", frozen)]
pub struct Trace(core::Trace);

#[pymethods]
impl Trace {
    #[new]
    fn new(replay: &Replay) -> Self {
        Self(core::Trace::new(&replay.0))
    }

    #[getter]
    fn puzzle(&self) -> Puzzle {
        Puzzle(*self.0.puzzle())
    }

    /// What to file the game under: a few distinct integers below 2**63, tied to its puzzle.
    #[getter]
    fn keys(&self) -> Vec<u64> {
        self.0.keys().to_vec()
    }

    #[getter]
    fn score(&self) -> u32 {
        self.0.score()
    }

    #[getter]
    fn cleared(&self) -> bool {
        self.0.is_cleared()
    }

    fn __len__(&self) -> usize {
        self.0.moves() as usize
    }

    fn __repr__(&self) -> String {
        format!("<Trace of {}, {} moves>", self.0.puzzle().kind().name(), self.0.moves())
    }
}

/// The fields of `plurisnake.screening.Overlap`.
pub type Overlap = (u32, u32, u32, bool);

pub fn overlap_fields(overlap: core::Overlap) -> Overlap {
    (overlap.shared, overlap.moves, overlap.earlier_moves, overlap.is_copy)
}

#[pyfunction]
pub fn overlap(game: &Trace, earlier: &Trace) -> Overlap {
    overlap_fields(game.0.overlap(&earlier.0))
}

/// The place in `earlier` of the game's source. Each comes with whether it is the same player's.
#[pyfunction]
pub fn find_source(game: &Trace, earlier: Vec<(PyRef<'_, Trace>, bool)>) -> Option<usize> {
    let earlier = earlier.iter().map(|(other, is_own)| (&other.0, *is_own));
    core::find_source(&game.0, earlier).map(|(place, _)| place)
}

#[pyfunction]
pub fn shortlist(postings: Vec<Vec<u64>>, own: HashSet<u64>) -> Vec<u64> {
    core::shortlist(postings.iter().map(Vec::as_slice), |entry| own.contains(&entry))
}

/// The numbers of the moves that screening counts as shared: the game's, then the earlier one's.
#[pyfunction]
pub fn shared_moves(game: &Replay, earlier: &Replay) -> Vec<(u16, u16)> {
    core::Trace::new(&game.0).shared_moves(&core::Trace::new(&earlier.0))
}
