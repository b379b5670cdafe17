//! `Inference`, behind `plurisnake infer-rules`.

use plurisnake_core::Ruleset;
use plurisnake_core::inference as core;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::from_scalar;
use crate::puzzle::Puzzle;
use crate::replay::Replay;

/// Finds the readings of the rules under which all of an app's replays verify.
#[pyclass(module = "plurisnake._native")]
pub struct Inference(Vec<core::Inference>);

#[pymethods]
impl Inference {
    #[new]
    fn new() -> Self {
        Self(Vec::new())
    }

    fn add(&mut self, replay: &Replay, label: &str) {
        let puzzle = replay.0.puzzle();
        let known = self.0.iter().position(|it| it.game() == puzzle.kind()).unwrap_or_else(|| {
            self.0.push(core::Inference::new(puzzle));
            self.0.len() - 1
        });
        self.0[known].add(&replay.0, label);
    }

    /// A dict for each game, in the order in which they were met. Only if asked does it search
    /// for `experiments`, which takes longer than judging thousands of replays.
    fn findings<'py>(
        &self,
        py: Python<'py>,
        experiments: bool,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        self.0.iter().map(|inference| findings(py, inference, experiments)).collect()
    }
}

fn findings<'py>(
    py: Python<'py>,
    inference: &core::Inference,
    experiments: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let fits = inference.fits().into_iter().map(|rules| reading(py, rules));
    let experiments = if experiments { inference.experiments() } else { Vec::new() };
    let open = experiments.into_iter().map(|experiment| {
        let outcomes =
            experiment.outcomes.into_iter().map(|(value, it)| Ok((from_scalar(py, value)?, it)));
        let open = PyDict::new(py);
        open.set_item("key", experiment.option.key)?;
        open.set_item("puzzle", Puzzle(experiment.puzzle))?;
        open.set_item("moves", experiment.moves.texts())?;
        open.set_item("outcomes", outcomes.collect::<PyResult<Vec<_>>>()?)?;
        Ok(open)
    });
    let trial = inference.nearest();
    let nearest = trial.first_fault.clone().map(|(label, replay)| {
        let nearest = PyDict::new(py);
        nearest.set_item("options", reading(py, trial.rules)?)?;
        nearest.set_item("verified", trial.verified)?;
        nearest.set_item("label", label)?;
        nearest.set_item("replay", Replay(replay))?;
        PyResult::Ok(nearest)
    });
    let found = PyDict::new(py);
    found.set_item("game", inference.game().name())?;
    found.set_item("replays", inference.replays())?;
    found.set_item("fits", fits.collect::<PyResult<Vec<_>>>()?)?;
    found.set_item("open", open.collect::<PyResult<Vec<_>>>()?)?;
    found.set_item("nearest", nearest.transpose()?)?;
    Ok(found)
}

fn reading(py: Python<'_>, rules: Ruleset) -> PyResult<Bound<'_, PyDict>> {
    let options = PyDict::new(py);
    for (spec, value) in rules.reading() {
        options.set_item(spec.key, from_scalar(py, value)?)?;
    }
    Ok(options)
}
