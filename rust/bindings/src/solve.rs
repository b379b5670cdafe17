//! The solver. It searches on threads of its own, while the caller's thread attends to Python.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use plurisnake_core::{Moves, with_game};
use plurisnake_solver::{self as core, Effort, Explanation, Line, Solvable, Watch};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyBool;
use rayon::ThreadPoolBuilder;

use crate::errors::{type_error, value_error};
use crate::game::AnyGame;
use crate::moves::{codes, read_moves};
use crate::replay::Replay;
use crate::threads::thread_count;

/// How often signals are handled, and progress is reported.
const POLL: Duration = Duration::from_millis(25);

type Object<'py> = Bound<'py, PyAny>;

/// Gives the moves, whether they are proved the best, and whether Ctrl-C ended the search.
#[pyfunction]
pub fn solve<'py>(
    game: &AnyGame,
    effort: &Object<'py>,
    threads: Option<i64>,
    progress: Option<Object<'py>>,
) -> PyResult<Object<'py>> {
    let job = Job::new(effort, threads, progress)?;
    with_game!(&game.played, game => job.solve(*game.position()))
}

/// Gives the moves of a line for a person to follow.
#[pyfunction]
pub fn hint<'py>(
    game: &AnyGame,
    effort: &Object<'py>,
    threads: Option<i64>,
) -> PyResult<Object<'py>> {
    let job = Job::new(effort, threads, None)?;
    with_game!(&game.played, game => job.hint(*game.position()))
}

/// Gives what the first move of a line achieves, and the cells that this is about.
#[pyfunction]
pub fn explain_line(game: &AnyGame, line: &Object<'_>) -> PyResult<(String, Vec<usize>)> {
    let line = read_moves(game.played.moves().game(), line)?;
    let found = with_game!(&game.played, game => core::explain(game.position(), &line));
    Ok((found.reason, found.cells))
}

/// Gives the score, par's line, the outlook, and each mistake's number, cost, better line, reason
/// and cells.
#[pyfunction]
pub fn review<'py>(
    replay: &Replay,
    effort: &Object<'py>,
    limit: usize,
    threads: Option<i64>,
    progress: Option<Object<'py>>,
) -> PyResult<Object<'py>> {
    let job = Job::new(effort, threads, progress)?;
    let moves = replay.0.moves().clone();
    with_game!(replay.0.puzzle().start(), start => job.review(*start, moves, limit))
}

struct Job<'py> {
    py: Python<'py>,
    effort: Effort,
    threads: usize,
    progress: Option<Object<'py>>,
}

impl<'py> Job<'py> {
    fn new(
        effort: &Object<'py>,
        threads: Option<i64>,
        progress: Option<Object<'py>>,
    ) -> PyResult<Self> {
        let number = effort.extract().ok().filter(|_| !effort.is_instance_of::<PyBool>());
        let number = number.ok_or_else(|| type_error("effort must be a number", effort))?;
        if let Some(progress) = progress.as_ref().filter(|progress| !progress.is_callable()) {
            return Err(type_error("progress must be a function", progress));
        }
        let out_of_range =
            || value_error(format!("effort must be finite and above 0, not {effort}"));
        Ok(Self {
            py: effort.py(),
            effort: Effort::new(number).ok_or_else(out_of_range)?,
            threads: thread_count(threads)?,
            progress,
        })
    }

    fn solve<P: Solvable>(&self, position: P) -> PyResult<Object<'py>> {
        let (found, error) =
            self.run(move |effort, watch| core::solve(&position, effort, watch))?;
        let interrupted = match error {
            Some(error) if !error.is_instance_of::<PyKeyboardInterrupt>(self.py) => {
                return Err(error);
            }
            other => other.is_some(),
        };
        (codes(self.py, &found.line.moves)?, found.optimal, interrupted).into_bound_py_any(self.py)
    }

    fn hint<P: Solvable>(&self, position: P) -> PyResult<Object<'py>> {
        let (line, error) = self.run(move |effort, watch| core::hint(&position, effort, watch))?;
        error.map_or_else(|| codes(self.py, &line.moves), Err)
    }

    fn review<P: Solvable>(
        &self,
        start: P,
        moves: Moves<'static>,
        limit: usize,
    ) -> PyResult<Object<'py>> {
        let (found, error) =
            self.run(move |effort, watch| core::review(&start, &moves, effort, limit, watch))?;
        error.map_or(Ok(()), Err)?;
        let scored = |line: &Line| codes(self.py, &line.moves).map(|codes| (line.score, codes));
        let mistakes = found.mistakes.into_iter().map(|mistake| {
            let Explanation { reason, cells } = mistake.explanation;
            Ok((mistake.number, mistake.cost, scored(&mistake.better)?, reason, cells))
        });
        let mistakes: Vec<_> = mistakes.collect::<PyResult<_>>()?;
        (found.score, scored(&found.par)?, found.outlook, mistakes).into_bound_py_any(self.py)
    }

    /// Waits for the search, and also gives the exception that cut it short, if one did.
    ///
    /// The pool is its own, because in a shared one a long search would hold up other calls.
    fn run<T: Send + 'static>(
        &self,
        search: impl FnOnce(Effort, &Watch) -> T + Send + 'static,
    ) -> PyResult<(T, Option<PyErr>)> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
        let watch = Arc::new(Watch::default());
        let (sender, mut receiver) = mpsc::channel();
        let (effort, watched) = (self.effort, Arc::clone(&watch));
        pool.spawn(move || {
            // After a panic nothing is sent, which the receiver takes as the failure that it is.
            let _ = catch_unwind(AssertUnwindSafe(|| sender.send(search(effort, &watched))));
        });

        let mut error = None;
        loop {
            let receiver = &mut receiver;
            let received = self.py.detach(move || receiver.recv_timeout(POLL));
            if error.is_none() {
                error = self.attend(&watch).inspect_err(|_| watch.stop()).err();
            }
            match received {
                Ok(found) => return Ok((found, error)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err(
                        "the solver failed, which is a bug in plurisnake",
                    ));
                }
            }
        }
    }

    fn attend(&self, watch: &Watch) -> PyResult<()> {
        self.py.check_signals()?;
        if let Some(progress) = &self.progress {
            progress.call1((watch.fraction(), watch.best()))?;
        }
        Ok(())
    }
}
