//! How many threads a call uses, and when it lets Python's run.
//!
//! Each call starts its own. A pool that outlived it would be inherited by a forked child without
//! its threads, and the child would wait on it for ever.

use std::num::NonZeroUsize;

use pyo3::prelude::*;

use crate::errors::value_error;

/// A replay longer than this takes long enough to let other Python threads run.
pub const DETACH_OVER_BYTES: usize = 16 << 10;
/// More threads than this for each core would only cost memory.
const MOST_THREADS_A_CORE: usize = 4;

/// How many threads to use when the caller asks for these. `None` is one for each core.
pub fn thread_count(asked: Option<i64>) -> PyResult<usize> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    match asked {
        None => Ok(cores()),
        Some(1) => Ok(1),
        Some(threads @ 2..) => Ok((threads as usize).min(MOST_THREADS_A_CORE * cores())),
        Some(threads) => Err(value_error(format!("threads must be 1 or more, not {threads}"))),
    }
}
