//! `Trace`, and the comparisons behind `plurisnake.screening`.

use std::sync::OnceLock;

use plurisnake_core::screen as core;
use plurisnake_solver::{Likeness, likeness};
use pyo3::prelude::*;

use crate::puzzle::Puzzle;
use crate::replay::Replay;

/// What a replay's moves do, up to the first illegal one, ready to be compared.
///
/// Its length is the number of moves that were not undone.
#[pyclass(module = "plurisnake.screening", frozen)]
pub struct Trace(core::Trace, LazyLikeness);

/// It costs far more than the trace, and several signals ask for it.
type LazyLikeness = OnceLock<Likeness>;

#[pymethods]
impl Trace {
    #[new]
    fn new(replay: &Replay) -> Self {
        Self(core::Trace::new(&replay.0), OnceLock::new())
    }

    /// The replay's puzzle.
    #[getter]
    fn puzzle(&self) -> Puzzle {
        Puzzle(*self.0.puzzle())
    }

    /// What to file the game under: a few distinct integers below 2**63, tied to its puzzle.
    #[getter]
    fn keys(&self) -> Vec<u64> {
        self.0.keys().to_vec()
    }

    /// What the moves earn.
    #[getter]
    fn score(&self) -> u32 {
        self.0.score()
    }

    /// Whether they leave nothing to clear.
    #[getter]
    fn cleared(&self) -> bool {
        self.0.is_cleared()
    }

    /// The numbers of its moves that the earlier game has too.
    fn _shared_with(&self, earlier: &Self) -> Vec<u16> {
        self.0.shared_moves(&earlier.0).into_iter().map(|(own, _)| own).collect()
    }

    /// The one of its keys that stands for its moves with their times, if those are irregular.
    #[getter]
    fn _recording_key(&self) -> Option<u64> {
        self.0.recording_key()
    }

    /// Whether both have the same moves at the same irregular times.
    fn _is_same_recording(&self, other: &Self) -> bool {
        self.0.is_same_recording(&other.0)
    }

    fn __len__(&self) -> usize {
        self.0.moves() as usize
    }

    fn __repr__(&self) -> String {
        format!("<Trace of {}, {} moves>", self.0.puzzle().kind().name(), self.0.moves())
    }
}

/// The shared moves, the moves of each game, and the bits.
#[pyfunction]
pub fn overlap(game: &Trace, earlier: &Trace) -> (u32, u32, u32, Option<f32>) {
    let core::Overlap { shared, moves, earlier_moves, bits } = game.0.overlap(&earlier.0);
    (shared, moves, earlier_moves, bits)
}

/// An id, a number for the player, and the game.
type Entry<'py> = (u64, Option<u64>, Bound<'py, Trace>);

fn entry<'a>(&(id, player, ref trace): &'a Entry<'_>) -> core::Entry<'a> {
    core::Entry { id, player, trace: &trace.get().0 }
}

/// What the first entries on a puzzle did.
#[pyclass(module = "plurisnake._native")]
#[derive(Default)]
pub struct Field(core::Field);

#[pymethods]
impl Field {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn __len__(&self) -> usize {
        self.0.entries()
    }

    fn add(&mut self, next: Entry<'_>) {
        self.0.add(&entry(&next));
    }

    /// The id of the game's likeliest source, and the bits.
    fn find_source(&self, game: Entry<'_>, earlier: Vec<Entry<'_>>) -> Option<(u64, f32)> {
        core::find_source(&self.0, &entry(&game), earlier.iter().map(entry))
    }
}

/// The points of the stretch that looks most like the solver's, its moves, and how many are hard.
#[pyfunction]
pub fn solver_likeness(py: Python<'_>, game: &Trace) -> (f64, Vec<u16>, u32) {
    let Trace(trace, lazy) = game;
    let measure = || lazy.get_or_init(|| likeness(trace.puzzle().start(), trace.played()));
    let found = lazy.get().unwrap_or_else(|| py.detach(measure));
    (found.points, found.suspect_moves.clone(), found.hard_moves)
}

/// The gaps between moves, their median, a tenth of that, and how many gaps are so near it.
#[pyfunction]
pub fn pace(replay: &Replay) -> Option<(usize, u64, u64, Option<usize>)> {
    let pace = core::Pace::of(replay.0.times()?)?;
    Some((pace.gaps, pace.median_ms, pace.tolerance_ms, pace.even_gaps))
}

/// Choose the ids to compare with `player`'s new entry, in order of arrival.
///
/// `postings` holds, for each of the new entry's keys, the (id, player) pairs of the entries under
/// it. Only ids below `before` count. The first under a key are preferred, and then those that
/// share the most and the rarest keys: at most `MAX_CANDIDATES` by other players, and a few of the
/// player's own, which `copy` needs.
#[pyfunction]
#[pyo3(signature = (postings, player, *, before=u64::MAX))]
pub fn shortlist(
    postings: &Bound<'_, PyAny>,
    player: &Bound<'_, PyAny>,
    before: u64,
) -> PyResult<Vec<u64>> {
    let (mut lists, mut own) = (Vec::new(), Vec::new());
    for pairs in postings.try_iter()? {
        let mut ids = Vec::new();
        for pair in pairs?.try_iter()? {
            let (id, owner): (u64, Bound<'_, PyAny>) = pair?.extract()?;
            ids.extend((id < before).then_some(id));
            own.extend((!player.is_none() && player.eq(owner)?).then_some(id));
        }
        lists.push(ids);
    }
    Ok(core::shortlist(lists.iter().map(Vec::as_slice), |entry| own.contains(&entry)))
}

/// The numbers of the moves that screening counts as shared: the game's, then the earlier one's.
#[pyfunction]
pub fn shared_moves(game: &Replay, earlier: &Replay) -> Vec<(u16, u16)> {
    core::Trace::new(&game.0).shared_moves(&core::Trace::new(&earlier.0))
}
