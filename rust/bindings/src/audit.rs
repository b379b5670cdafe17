//! The steps of `plurisnake audit`. Each releases the GIL, so that threads can be its workers.

use std::collections::HashMap;
use std::path::PathBuf;

use plurisnake_archive::{self as core, Origin, RowForm};
use plurisnake_core::GameKind;
use plurisnake_core::replay::stream::Bookmark;
use plurisnake_core::replay::{Code, Place};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

use crate::errors::value_error;
use crate::puzzle::Puzzle;
use crate::replay::Replay;
use crate::screen::{Overlap, overlap_fields};
use crate::stream::Damage;

/// An index, an offset, whether the file is JSON, and whether the place is in an array.
type Cut = (u64, u64, bool, bool);
/// An id, a player, the replay, its day's puzzle, the stored score and the kinds of its flags.
type Entry<'py> = (u64, u64, PyBackedBytes, PyRef<'py, Puzzle>, i64, Vec<String>);
/// A value for each game, in the order of `GAMES`.
type ForEachGame<T> = [T; GameKind::ALL.len()];
/// A segment, the number of a file in its partition, an index or an id, an offset, and the replay.
type Member = (usize, u32, u64, Option<u64>, Replay);
/// The earlier game, the later, their overlap, and whether a server saw them arrive.
type Pair = (Member, Member, Overlap, bool);

fn row_form(name: &str) -> PyResult<RowForm> {
    match name {
        "json" => Ok(RowForm::Json),
        "csv" => Ok(RowForm::Csv),
        _ => Err(value_error(format!("rows are json or csv, not {name}"))),
    }
}

fn place_of(origin: Origin) -> (u32, u64, Option<u64>) {
    match origin {
        Origin::File { file, index, offset } => (file, index, Some(offset)),
        Origin::Database { database, entry, .. } => (database, entry, None),
    }
}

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
    fn new(rows: Option<&str>, thresholds: Option<ForEachGame<[f64; 4]>>) -> PyResult<Self> {
        let named = |[no_times, too_fast, even_pace, solver_like]: [f64; 4]| core::Thresholds {
            no_times,
            too_fast,
            even_pace,
            solver_like,
        };
        let thresholds = thresholds.map(|each| each.map(named));
        Ok(Self(core::Segment::new(rows.map(row_form).transpose()?, thresholds)))
    }

    fn __len__(&self) -> usize {
        self.0.tally().replays as usize
    }

    #[getter]
    fn size(&self) -> usize {
        self.0.size()
    }

    /// Judges a database's entries, and gives the id of each that fails, with the cause.
    fn add_entries(
        &mut self,
        py: Python<'_>,
        source: &str,
        database: u32,
        entries: Vec<Entry<'_>>,
    ) -> Vec<(u64, String)> {
        let entries: Vec<core::Entry> = (entries.iter())
            .map(|&(id, player, ref bytes, ref puzzle, stored_score, ref flags)| core::Entry {
                id,
                player,
                bytes,
                puzzle: puzzle.0,
                stored_score,
                flags: flags.iter().map(String::as_str).collect(),
            })
            .collect();
        let failure = |entry: &core::Entry| {
            let verdict = self.0.add_entry(source, database, entry);
            (!verdict.is_ok()).then(|| (entry.id, verdict.message().into()))
        };
        py.detach(|| entries.iter().filter_map(failure).collect())
    }

    /// Fills the folder, and gives the tally as plain data.
    fn write<'py>(&self, py: Python<'py>, folder: PathBuf) -> PyResult<Bound<'py, PyDict>> {
        py.detach(|| self.0.write(&folder))?;
        let tally = self.0.tally();
        let mut codes: HashMap<_, _> =
            tally.codes.iter().map(|(code, &count)| (code.name(), count)).collect();
        codes.insert(Code::Ok.name(), tally.replays - codes.values().sum::<u32>());
        let scores = tally.scores().map(|(game, score, count)| (game.name(), score, count));
        let rejections = tally.rejections.iter().map(|rejection| {
            let (_, index, offset) = place_of(rejection.origin);
            (&rejection.source, index, offset, rejection.code.name(), &rejection.message)
        });
        let suspects = tally.suspects.iter().map(|suspect| {
            let (_, index, offset) = place_of(suspect.origin);
            (&suspect.source, index, offset, &suspect.flags)
        });
        let plain = PyDict::new(py);
        plain.set_item("replays", tally.replays)?;
        plain.set_item("keys", self.0.keys())?;
        plain.set_item("codes", codes)?;
        plain.set_item("scores", scores.collect::<Vec<_>>())?;
        plain.set_item("rejections", rejections.collect::<Vec<_>>())?;
        plain.set_item("flags", &tally.flags)?;
        plain.set_item("suspects", suspects.collect::<Vec<_>>())?;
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
        number: u32,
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
        Self(core::FileScan::new(name, number, expect, start, wanted))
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

#[pyfunction]
pub fn join_keys(
    py: Python<'_>,
    segments: Vec<PathBuf>,
    first_slot: usize,
    end_slot: usize,
    out: PathBuf,
) -> PyResult<u64> {
    Ok(py.detach(|| core::join_keys(&segments, first_slot..end_slot, &out))?)
}

#[pyfunction]
pub fn compare_games(
    py: Python<'_>,
    segments: Vec<PathBuf>,
    joins: Vec<PathBuf>,
    segment: usize,
    least_bits: ForEachGame<f32>,
    out: PathBuf,
) -> PyResult<usize> {
    Ok(py.detach(|| core::compare(&segments, &joins, segment, least_bits, &out))?)
}

/// The entries that `compare_games` found to copy others in their database, with those others.
#[pyfunction]
pub fn copied_entries(comparison: PathBuf) -> PyResult<Vec<(u64, u64, Overlap)>> {
    let witnessed = |link: core::Link| {
        link.entries.map(|(entry, earlier)| (entry, earlier, overlap_fields(link.overlap)))
    };
    Ok(core::links(&comparison)?.into_iter().filter_map(witnessed).collect())
}

/// The groups of copies in a whole archive.
#[pyclass(module = "plurisnake._native", frozen)]
pub struct Groups(core::Groups);

#[pymethods]
impl Groups {
    #[new]
    fn new(py: Python<'_>, segments: Vec<PathBuf>, comparisons: Vec<PathBuf>) -> PyResult<Self> {
        Ok(Self(py.detach(|| core::Groups::gather(segments, comparisons))?))
    }

    #[getter]
    fn count(&self) -> usize {
        self.0.count()
    }

    #[getter]
    fn grouped(&self) -> u64 {
        self.0.grouped()
    }

    /// The number and size of each of the largest groups, with its first few pairs.
    fn largest(&self, count: usize, most_pairs: usize) -> PyResult<Vec<(u32, u32, Vec<Pair>)>> {
        let member = |game: core::Game| {
            let (file, index, offset) = place_of(game.origin);
            (game.segment, file, index, offset, Replay(game.replay))
        };
        let pair = |core::Pair { earlier, game, link }| {
            (member(earlier), member(game), overlap_fields(link.overlap), link.entries.is_some())
        };
        let group = |core::Group { number, size, pairs }| {
            (number, size, pairs.into_iter().map(pair).collect())
        };
        Ok(self.0.largest(count, most_pairs)?.into_iter().map(group).collect())
    }

    /// A segment's rows, with what screening found added to them.
    fn mark(&self, py: Python<'_>, segment: usize, rows: &[u8], form: &str) -> PyResult<Vec<u8>> {
        let form = row_form(form)?;
        Ok(py.detach(|| self.0.mark(segment, rows, form))?)
    }
}
