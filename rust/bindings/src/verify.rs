//! `verify` and `verify_many`.

use std::sync::{Mutex, PoisonError};
use std::thread;

use plurisnake_core::replay::{self as core, Expect, Form, Input};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::collector::untracked;
use crate::convert::{bytes, check_room};
use crate::errors::{type_error, value_error};
use crate::expect::{self, Argument};
use crate::replay::Replay;
use crate::threads::{DETACH_OVER_BYTES, thread_count};
use crate::verdict::{Source, Verdict};

/// How many replays a thread takes at a time. Fewer are verified sooner than a thread starts.
const SHARE: usize = core::GROUP;
/// How many are verified before their working memory is used again, while it is still in the cache.
const ROUND: usize = 32 * SHARE;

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
#[inline]
fn input_of<'a>(py: Python<'_>, source: &'a Source) -> Input<'a> {
    match source {
        Source::Bytes(data, form) => Input::Bytes(data.as_bytes(py), *form),
        Source::Replay(replay) => Input::Replay(&replay.get().0),
    }
}

/// Judges a replay: msgpack or JSON in any bytes-like object, or a `Replay`.
///
/// Any bytes at all get a verdict. `expect` is the `Puzzle` that the replay must be on, or
/// `ANY_PUZZLE` to accept the one that its author chose.
#[pyfunction]
#[pyo3(signature = (data, *, expect=Argument::MISSING), text_signature = "(data, *, expect)")]
pub fn verify(data: &Bound<'_, PyAny>, expect: Argument<'_, '_>) -> PyResult<Verdict> {
    let expect = expect::read(expect.required()?)?;
    let source = read_source(data)?;
    let verdict = match input_of(data.py(), &source) {
        input @ Input::Bytes(bytes, _) if bytes.len() > DETACH_OVER_BYTES => {
            data.py().detach(|| input.verify(expect))
        }
        input => input.verify(expect),
    };
    Ok(Verdict::new(verdict, Some(source), None))
}

/// Judges many replays without the GIL, on all cores or so many `threads`. Verdicts keep their order.
///
/// `expect` is one puzzle for all of them, one for each, or `ANY_PUZZLE`.
#[pyfunction]
#[pyo3(signature = (replays, *, expect=Argument::MISSING, threads=None), text_signature = "(replays, *, expect, threads=None)")]
pub fn verify_many<'py>(
    replays: &Bound<'py, PyAny>,
    expect: Argument<'_, 'py>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, expect) = (replays.py(), expect.required()?);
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
    let expected = list_expected(expect, sources.len())?;
    let expected = expected.iter().map(expect::read).collect::<PyResult<Vec<_>>>()?;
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
        let expect = |index: usize| *expected.get(first + index).unwrap_or(&expected[0]);
        let job = |(at, source)| (input_of(py, source), expect(at));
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
    jobs: &[(Input<'_>, Expect<'_>)],
    threads: usize,
    meanwhile: impl FnOnce() -> T,
) -> (Vec<Option<core::Verdict>>, T) {
    let mut results = vec![None; jobs.len()];
    let shares = Mutex::new(results.chunks_mut(SHARE).zip(jobs.chunks(SHARE)));
    let next_share = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
    // Within a share a thread reads nothing on the caller's stack, which is written all the time.
    let work = || {
        while let Some((results, jobs)) = next_share() {
            core::verify_many(jobs, results);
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

/// One value for all of `count` replays, or one for each.
fn list_expected<'py>(
    expect: &Bound<'py, PyAny>,
    count: usize,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let checked = |value: Bound<'py, PyAny>| expect::read(&value).map(drop).map(|()| value);
    let Ok(each) = expect.try_iter() else { return Ok(vec![checked(expect.clone())?]) };
    let puzzles: Vec<_> = each.take(count + 1).map(|it| checked(it?)).collect::<PyResult<_>>()?;
    if puzzles.len() != count {
        let found = match expect.len() {
            Err(_) if puzzles.len() > count => format!("over {count}"),
            known => known.unwrap_or(puzzles.len()).to_string(),
        };
        return Err(value_error(format!("expect has {found} puzzles for {count} replays")));
    }
    Ok(puzzles)
}
