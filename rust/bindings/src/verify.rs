//! `verify` and `verify_many`.

use std::sync::{Mutex, PoisonError};
use std::thread;

use plurisnake_core::replay::{self as core, Form};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::collector::untracked;
use crate::convert::{bytes, check_room};
use crate::errors::{type_error, value_error};
use crate::puzzle::Puzzle;
use crate::replay::Replay;
use crate::threads::{DETACH_OVER_BYTES, thread_count};
use crate::verdict::{Source, Verdict};

/// How many replays a thread takes at a time. Fewer are verified sooner than a thread starts.
const SHARE: usize = 256;
/// How many are verified before their working memory is used again, while it is still in the cache.
const ROUND: usize = 32 * SHARE;

const EXPECT_A_PUZZLE: &str = "expect must be a Puzzle (leave it out to skip the check)";

/// An argument that may be left out, but for which `None` is no way of leaving it out.
pub struct Given<'a, 'py>(Option<Borrowed<'a, 'py, PyAny>>);

impl<'a, 'py> FromPyObject<'a, 'py> for Given<'a, 'py> {
    type Error = std::convert::Infallible;

    #[inline]
    fn extract(value: Borrowed<'a, 'py, PyAny>) -> Result<Self, Self::Error> {
        Ok(Self(Some(value)))
    }
}

#[inline]
fn as_puzzle<'a, 'py>(value: &'a Bound<'py, PyAny>) -> PyResult<&'a Bound<'py, Puzzle>> {
    value.cast_exact().map_err(|_| type_error(EXPECT_A_PUZZLE, value))
}

#[inline]
fn read_source(data: &Bound<'_, PyAny>) -> PyResult<Source> {
    if !data.is_exact_instance_of::<PyBytes>()
        && let Ok(replay) = data.cast_exact::<Replay>()
    {
        return Ok(Source::Replay(replay.clone().unbind()));
    }
    let data = bytes(data, "a replay to verify is bytes or a Replay")?;
    let form = Form::of_value(data.as_bytes());
    Ok(Source::Bytes(data.unbind(), form))
}

/// A source as threads without the GIL may see it.
#[derive(Clone, Copy)]
enum Job<'a> {
    Bytes(&'a [u8], Form),
    Replay(&'a core::Replay<'static>),
}

impl<'a> Job<'a> {
    #[inline]
    fn of(py: Python<'_>, source: &'a Source) -> Self {
        match source {
            Source::Bytes(data, form) => Self::Bytes(data.as_bytes(py), *form),
            Source::Replay(replay) => Self::Replay(&replay.get().0),
        }
    }

    #[inline]
    fn run(self, expect: Option<&Puzzle>) -> core::Verdict {
        let expect = expect.map(|puzzle| &puzzle.0);
        match self {
            Self::Bytes(bytes, form) => core::verify_as(bytes, form, expect),
            Self::Replay(replay) => replay.verify(expect),
        }
    }
}

/// Judges a replay: msgpack or JSON in any bytes-like object, or a `Replay`.
///
/// Any bytes at all get a verdict. Whoever writes a replay also picks its puzzle, so pass the one
/// that you `expect` before you rank a score.
#[pyfunction]
#[pyo3(signature = (data, *, expect=Given(None)))]
pub fn verify(data: &Bound<'_, PyAny>, expect: Given<'_, '_>) -> PyResult<Verdict> {
    let expect = expect.0.as_deref().map(as_puzzle).transpose()?.map(Bound::get);
    let source = read_source(data)?;
    let verdict = match Job::of(data.py(), &source) {
        job @ Job::Bytes(bytes, _) if bytes.len() > DETACH_OVER_BYTES => {
            data.py().detach(|| job.run(expect))
        }
        job => job.run(expect),
    };
    Ok(Verdict::new(verdict, Some(source), None))
}

/// Judges many replays without the GIL, on all cores or so many `threads`. Verdicts keep their order.
///
/// `expect` is one puzzle for all of them, or one for each.
#[pyfunction]
#[pyo3(signature = (replays, *, expect=Given(None), threads=None))]
pub fn verify_many<'py>(
    replays: &Bound<'py, PyAny>,
    expect: Given<'_, 'py>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyList>> {
    let py = replays.py();
    if replays.is_instance_of::<PyBytes>() {
        return Err(type_error("replays must be a list of replays", replays));
    }
    let mut sources = Vec::new();
    for data in replays.try_iter()? {
        if sources.len().is_power_of_two() {
            check_room(2 * sources.len(), size_of::<Source>() + size_of::<Verdict>())?;
            py.check_signals()?;
        }
        sources.push(read_source(&data?)?);
    }
    let expected = read_expected(expect.0.as_deref(), sources.len())?;
    let threads = match threads {
        None if sources.len() <= SHARE => 1,
        asked => thread_count(asked)?,
    };
    let (verdicts, mut sources) = (PyList::empty(py), sources.into_iter());
    let hand_over = |(results, sources): (Vec<Option<core::Verdict>>, Vec<Source>)| {
        results.into_iter().flatten().zip(sources).try_for_each(|(result, source)| {
            verdicts.append(untracked(Bound::new(py, Verdict::new(result, Some(source), None))?))
        })
    };
    let mut judged = Default::default();
    for first in (0..sources.len()).step_by(ROUND) {
        let round: Vec<Source> = sources.by_ref().take(ROUND).collect();
        let expect = |index: usize| expected.get(first + index).or(expected.first()).map(Py::get);
        let job = |(at, source)| (Job::of(py, source), expect(at));
        let jobs: Vec<_> = round.iter().enumerate().map(job).collect();
        // Making the last round's objects needs the GIL, so it is done while other threads go on.
        let (results, handed) = run_all(py, &jobs, threads, || hand_over(judged));
        handed?;
        judged = (results, round);
    }
    hand_over(judged)?;
    Ok(verdicts)
}

/// Runs the jobs on so many threads. The caller's own does `meanwhile` first, with the GIL.
fn run_all<T>(
    py: Python<'_>,
    jobs: &[(Job<'_>, Option<&Puzzle>)],
    threads: usize,
    meanwhile: impl FnOnce() -> T,
) -> (Vec<Option<core::Verdict>>, T) {
    let mut results = vec![None; jobs.len()];
    let shares = Mutex::new(results.chunks_mut(SHARE).zip(jobs.chunks(SHARE)));
    let next_share = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
    // Within a share a thread reads nothing on the caller's stack, which is written all the time.
    let work = || {
        while let Some((results, jobs)) = next_share() {
            results
                .iter_mut()
                .zip(jobs)
                .for_each(|(out, (job, expect))| *out = Some(job.run(*expect)));
        }
    };
    let outcome = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> =
            (1..threads.min(jobs.len().div_ceil(SHARE))).filter_map(spawn).collect();
        let outcome = meanwhile();
        py.detach(|| {
            work();
            others.into_iter().for_each(|other| other.join().expect("verifying never panics"));
        });
        outcome
    });
    (results, outcome)
}

/// No puzzle, one for all, or one for each of `count` replays.
fn read_expected(expect: Option<&Bound<'_, PyAny>>, count: usize) -> PyResult<Vec<Py<Puzzle>>> {
    let owned = |value: &Bound<'_, PyAny>| Ok(as_puzzle(value)?.clone().unbind());
    let Some(expect) = expect else { return Ok(Vec::new()) };
    let Ok(each) = expect.try_iter() else { return Ok(vec![owned(expect)?]) };
    let puzzles = each.take(count + 1).map(|puzzle| owned(&puzzle?));
    let puzzles: Vec<_> = puzzles.collect::<PyResult<_>>()?;
    if puzzles.len() != count {
        let found = match expect.len() {
            Err(_) if puzzles.len() > count => format!("over {count}"),
            known => known.unwrap_or(puzzles.len()).to_string(),
        };
        return Err(value_error(format!("expect has {found} puzzles for {count} replays")));
    }
    Ok(puzzles)
}
