//! The verifying of `plurisnake audit`. Files are read without the GIL, so that threads can share them.

use std::collections::HashMap;

use plurisnake_archive::{self as core, Style};
use plurisnake_core::replay::stream::Bookmark;
use plurisnake_core::replay::{Code, Place};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

use crate::puzzle::Puzzle;
use crate::replay::Replay;
use crate::stream::Damage;

/// An index, an offset, whether the file is JSON, and whether the place is in an array.
type Cut = (u64, u64, bool, bool);
/// An id, a player, the replay, its round's puzzle and the stored score.
type Entry<'py> = (u64, u64, PyBackedBytes, PyRef<'py, Puzzle>, i64);

/// Finds the places at which a large file can be cut.
#[pyclass(module = "plurisnake._native")]
pub struct Cutter(core::Cutter);

#[pymethods]
impl Cutter {
    #[new]
    fn new(piece_bytes: u64) -> Self {
        Self(core::Cutter::new(piece_bytes))
    }

    /// Takes the file's next chunk, and says whether more could bring another cut.
    fn feed(&mut self, py: Python<'_>, chunk: &[u8]) -> bool {
        py.detach(|| self.0.feed(chunk))
    }

    #[getter]
    fn cuts(&self) -> Vec<Cut> {
        let fields =
            |at: &Bookmark| (at.place.index, at.place.offset, at.is_json, at.in_json_array);
        self.0.cuts().iter().map(fields).collect()
    }
}

/// Gathers what an audit keeps of a stretch of the archive.
#[pyclass(module = "plurisnake._native")]
pub struct Segment(core::Segment);

#[pymethods]
impl Segment {
    #[new]
    fn new(rows: Option<&str>, keep_accepted: bool) -> Self {
        let style = rows.map(|form| if form == "csv" { Style::Csv } else { Style::Json });
        Self(core::Segment::new(style, keep_accepted))
    }

    fn __len__(&self) -> usize {
        self.0.tally().replays as usize
    }

    /// The bytes of the rows, and of the replays that it has kept.
    #[getter]
    fn size(&self) -> usize {
        self.0.size()
    }

    #[getter]
    fn rows(&self) -> &[u8] {
        self.0.rows().as_bytes()
    }

    /// The row, index, offset and replay of each that was accepted since the last call.
    fn take_accepted(&mut self) -> Vec<(u32, u64, Option<u64>, Replay)> {
        let accepted = self.0.take_accepted().into_iter();
        accepted.map(|it| (it.row, it.index, it.offset, Replay(it.replay))).collect()
    }

    /// Verifies a database's entries, and gives the id of each that fails, with the cause.
    fn add_entries(&mut self, source: &str, entries: Vec<Entry<'_>>) -> Vec<(u64, String)> {
        let failure = |&(id, player, ref bytes, ref puzzle, stored_score): &Entry<'_>| {
            let entry = core::Entry { id, player, bytes, puzzle: puzzle.0, stored_score };
            let verdict = self.0.add_entry(source, &entry);
            (!verdict.is_ok()).then(|| (id, verdict.message().into()))
        };
        entries.iter().filter_map(failure).collect()
    }

    /// The counts of codes and scores, and the first rejections, as plain data.
    fn tally<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let tally = self.0.tally();
        let mut codes: HashMap<_, _> =
            tally.codes.iter().map(|(code, &count)| (code.name(), count)).collect();
        codes.insert(Code::Ok.name(), tally.replays - codes.values().sum::<u32>());
        let scores = tally.scores().map(|(game, score, count)| (game.name(), score, count));
        let rejections = (tally.rejections.iter())
            .map(|it| (&it.source, it.index, it.offset, it.code.name(), &it.message));
        let plain = PyDict::new(py);
        plain.set_item("replays", tally.replays)?;
        plain.set_item("codes", codes)?;
        plain.set_item("scores", scores.collect::<Vec<_>>())?;
        plain.set_item("rejections", rejections.collect::<Vec<_>>())?;
        Ok(plain)
    }
}

/// Reads the replays of a file from index `first` up to `stop` into segments.
#[pyclass(module = "plurisnake._native")]
pub struct FileScan(core::FileScan);

#[pymethods]
impl FileScan {
    #[new]
    fn new(
        name: String,
        expect: Option<&Puzzle>,
        start: Option<Cut>,
        first: u64,
        stop: Option<u64>,
    ) -> Self {
        let start = start.map(|(index, offset, is_json, in_json_array)| Bookmark {
            place: Place { index, offset },
            is_json,
            in_json_array,
        });
        let (expect, wanted) = (expect.map(|puzzle| puzzle.0), first..stop.unwrap_or(u64::MAX));
        Self(core::FileScan::new(name, expect, start, wanted))
    }

    fn feed(&mut self, py: Python<'_>, chunk: &[u8], segment: &mut Segment) {
        py.detach(|| self.0.feed(chunk, &mut segment.0));
    }

    fn finish(&mut self, damage: Option<Damage>, segment: &mut Segment) {
        self.0.finish(damage.map(Into::into), &mut segment.0);
    }

    #[getter]
    fn is_done(&self) -> bool {
        self.0.is_done()
    }

    #[getter]
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[getter]
    fn resumable_at(&self) -> Option<u64> {
        self.0.resumable_at()
    }

    #[getter]
    fn damage(&self) -> Option<(u64, String)> {
        self.0.damage().cloned()
    }
}
