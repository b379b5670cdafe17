//! Files of many replays. Python opens them and feeds the chunks.

use plurisnake_archive::{Report, Style};
use plurisnake_core::replay::{Code, ReplayError, stream as core};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::expect;
use crate::verdict::{Source, Verdict};

/// Why the rest of a file cannot be read.
#[derive(FromPyObject)]
pub struct Damage {
    cause: String,
    is_too_large: bool,
}

impl From<Damage> for ReplayError {
    fn from(damage: Damage) -> Self {
        Self::new(if damage.is_too_large { Code::TooLarge } else { Code::Malformed }, damage.cause)
    }
}

/// Gives each value of a file its verdict, whatever the file's form.
#[pyclass(module = "plurisnake._native")]
pub struct Stream(core::Stream);

#[pymethods]
impl Stream {
    #[new]
    fn new(expect: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(core::Stream::new(expect::read(expect)?)))
    }

    fn feed(&mut self, py: Python<'_>, chunk: &[u8]) -> Block {
        Block(py.detach(|| self.0.feed(chunk)))
    }

    /// Says that the file has ended.
    fn finish(&mut self, py: Python<'_>) -> Block {
        Block(py.detach(|| self.0.finish()))
    }

    /// Says that the rest of the file cannot be read, and why.
    fn abort(&mut self, damage: Damage) -> Block {
        Block(self.0.abort(damage.into()))
    }

    /// Whether reading has ended, so that more chunks would be ignored.
    #[getter]
    fn stopped(&self) -> bool {
        self.0.is_stopped()
    }
}

/// The verdicts that one chunk has settled.
#[pyclass(module = "plurisnake._native", frozen)]
pub struct Block(core::Block);

#[pymethods]
impl Block {
    fn __len__(&self) -> usize {
        self.0.iter().len()
    }

    #[getter]
    fn rejected(&self) -> usize {
        self.0.iter().filter(|judged| !judged.verdict.is_ok()).count()
    }

    fn verdicts(&self, py: Python<'_>) -> Vec<Verdict> {
        let own = |(bytes, form)| Source::Bytes(PyBytes::new(py, bytes).unbind(), form);
        let judged = self.0.iter();
        judged
            .map(|it| Verdict::new(it.verdict.clone(), it.value.map(own), Some(it.place)))
            .collect()
    }

    /// A line of UTF-8 for each verdict, or when `quiet` for each rejected one.
    #[pyo3(signature = (source, *, json, colour, quiet))]
    fn report<'py>(
        &self,
        py: Python<'py>,
        source: &str,
        json: bool,
        colour: bool,
        quiet: bool,
    ) -> Bound<'py, PyBytes> {
        let style = match (json, colour) {
            (true, _) => Style::Json,
            (false, true) => Style::Coloured,
            (false, false) => Style::Plain,
        };
        let mut report = Report::new(source, style);
        let wanted = self.0.iter().filter(|judged| !(quiet && judged.verdict.is_ok()));
        py.detach(|| wanted.for_each(|judged| report.add(judged.place, judged.verdict)));
        PyBytes::new(py, report.text().as_bytes())
    }
}
