//! `Verdict`.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

use plurisnake_core::replay::{self as core, Code, Form, Place, Rejection};
use plurisnake_core::{Rule, Tally};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};

use crate::convert::from_json;
use crate::errors::value_error;
use crate::puzzle::Puzzle;
use crate::replay::Replay;

const USUAL_JSON_BYTES: usize = 512;

/// What was judged. Keeping it is cheaper than working out a puzzle that few callers ask for.
pub enum Source {
    Bytes(Py<PyBytes>, Form),
    Replay(Py<Replay>),
}

/// The judgement of one replay. It is true when the replay is `ok`.
#[pyclass(module = "plurisnake", frozen)]
pub struct Verdict {
    verdict: core::Verdict,
    source: Option<Source>,
    place: Option<Place>,
}

impl Verdict {
    #[inline]
    pub fn new(verdict: core::Verdict, source: Option<Source>, place: Option<Place>) -> Self {
        Self { verdict, source, place }
    }

    fn with_replay<T>(&self, py: Python<'_>, read: impl FnOnce(&core::Replay) -> T) -> Option<T> {
        match self.source.as_ref().filter(|_| self.verdict.code().loads())? {
            Source::Replay(replay) => Some(read(&replay.get().0)),
            Source::Bytes(data, form) => {
                core::Replay::read(data.as_bytes(py), *form).ok().map(|replay| read(&replay))
            }
        }
    }
}

/// Code, message, move, rule and cell.
type PickledFault = (String, String, Option<usize>, Option<String>, Option<String>);
type PickledTally = (u32, Option<u8>, Option<u16>);

#[pymethods]
impl Verdict {
    /// Whether the replay is accepted.
    #[getter]
    fn ok(&self) -> bool {
        self.verdict.is_ok()
    }

    /// `'ok'`, or the first thing that is wrong, such as `'score_mismatch'`.
    #[getter]
    fn code(&self) -> &'static str {
        self.verdict.code().name()
    }

    /// The score that the moves earn, for `ok` and `score_mismatch`.
    #[getter]
    fn score(&self) -> Option<u32> {
        self.verdict.score()
    }

    /// The move at fault, counted from 1.
    #[getter]
    fn r#move(&self) -> Option<usize> {
        self.verdict.move_number()
    }

    /// The rule that an illegal move breaks.
    #[getter]
    fn rule(&self) -> Option<&'static str> {
        self.verdict.rule().map(Rule::name)
    }

    /// The name of the cell at which it breaks it, if the rule is about one.
    #[getter]
    fn cell(&self) -> Option<&str> {
        self.verdict.rejection()?.cell.as_deref()
    }

    /// One sentence for the player. Its wording may change.
    #[getter]
    fn message(&self) -> Cow<'_, str> {
        self.verdict.message()
    }

    /// Tile Wipeout's empty cells, wherever `score` is set.
    #[getter]
    fn empty(&self) -> Option<u8> {
        self.verdict.tally()?.empty
    }

    /// Tile Wipeout's moves left, wherever `score` is set.
    #[getter]
    fn moves_left(&self) -> Option<u16> {
        self.verdict.tally()?.moves_left
    }

    /// The replay's own puzzle, if the replay could be loaded.
    #[getter]
    fn puzzle(&self, py: Python<'_>) -> Option<Puzzle> {
        self.with_replay(py, |replay| Puzzle(*replay.puzzle()))
    }

    /// 32 hex digits that stand for the puzzle and the moves alone.
    #[getter]
    fn fingerprint(&self, py: Python<'_>) -> Option<String> {
        self.with_replay(py, |replay| replay.fingerprint().to_string())
    }

    /// The replay, if it could be loaded.
    #[getter]
    fn replay(&self, py: Python<'_>) -> Option<Replay> {
        self.with_replay(py, |replay| Replay(replay.clone().into_owned()))
    }

    /// Which value of its file this is, from 0.
    #[getter]
    fn index(&self) -> Option<u64> {
        self.place.map(|place| place.index)
    }

    /// The byte of its file at which the value begins, after any gunzip.
    #[getter]
    fn offset(&self) -> Option<u64> {
        self.place.map(|place| place.offset)
    }

    /// Whether it is `ok` on a puzzle that the caller named.
    #[getter]
    fn _is_checked(&self) -> bool {
        matches!(self.verdict, core::Verdict::Ok { puzzle_checked: true, .. })
    }

    /// The verdict as plain data, ready for JSON.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let describe = |replay: Option<&core::Replay>| {
            serde_json::json!(self.verdict.describe(replay, self.place))
        };
        from_json(
            py,
            &self.with_replay(py, |it| describe(Some(it))).unwrap_or_else(|| describe(None)),
        )
    }

    /// The same as JSON, for the server to send.
    fn _to_json<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        let mut json = Vec::with_capacity(USUAL_JSON_BYTES);
        let mut write = |replay: Option<&core::Replay>| {
            serde_json::to_writer(&mut json, &self.verdict.describe(replay, self.place))
                .expect("it is plain data");
        };
        self.with_replay(py, |it| write(Some(it))).unwrap_or_else(|| write(None));
        PyBytes::new(py, &json)
    }

    fn __bool__(&self) -> bool {
        self.ok()
    }

    /// Where in a file the replay was found plays no part.
    fn __eq__(&self, other: &Self, py: Python<'_>) -> bool {
        self.verdict == other.verdict && self.fingerprint(py) == other.fingerprint(py)
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.verdict.hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self) -> String {
        format!("<Verdict {}: {}>", self.code(), self.message())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let (py, own) = (this.py(), this.get());
        let arguments = (
            (!own.ok()).then(|| (own.code(), own.message(), own.r#move(), own.rule(), own.cell())),
            own.verdict.tally().map(|tally| (tally.score, tally.empty, tally.moves_left)),
            own._is_checked(),
            own.replay(py),
            own.index().zip(own.offset()),
        );
        Ok((this.get_type().getattr("_restore")?, arguments).into_pyobject(py)?.into_any())
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        fault: Option<PickledFault>,
        tally: Option<PickledTally>,
        puzzle_checked: bool,
        replay: Option<Py<Replay>>,
        place: Option<(u64, u64)>,
    ) -> PyResult<Self> {
        let tally = tally.map(|(score, empty, moves_left)| Tally { score, empty, moves_left });
        let verdict = match fault {
            None => replay.as_ref().zip(tally).map(|(replay, tally)| core::Verdict::Ok {
                game: replay.get().0.puzzle().kind(),
                tally,
                puzzle_checked,
            }),
            Some((code, message, move_number, rule, cell)) => {
                let rule = rule.and_then(|rule| Rule::named(rule.as_bytes()));
                Code::named(code.as_bytes())
                    .map(|code| Rejection { code, message, move_number, rule, cell, tally }.into())
                    .map(core::Verdict::Rejected)
            }
        };
        let verdict = verdict.ok_or_else(|| value_error("this is no pickled verdict"))?;
        let place = place.map(|(index, offset)| Place { index, offset });
        Ok(Self::new(verdict, replay.map(Source::Replay), place))
    }
}
