//! Thread pools that survive `fork`.
//!
//! A child inherits rayon's global pool without its threads, and would wait on it for ever.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::value_error;

/// More threads than this for each core would only cost memory.
const MOST_THREADS_A_CORE: usize = 4;

/// Each pool with the process that made it. They are never dropped, as a child could not do that.
static POOLS: Mutex<Vec<(u32, &ThreadPool)>> = Mutex::new(Vec::new());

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

/// This process's pool of that size. Holding the GIL keeps `fork` from copying a held lock.
pub fn pool(_gil: Python<'_>, threads: usize) -> PyResult<&'static ThreadPool> {
    let process = std::process::id();
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    pools.retain(|&(owner, _)| owner == process);
    if let Some(&(_, pool)) = pools.iter().find(|(_, pool)| pool.current_num_threads() == threads) {
        return Ok(pool);
    }
    let built = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = Box::leak(Box::new(built.map_err(|error| PyOSError::new_err(error.to_string()))?));
    pools.push((process, pool));
    Ok(pool)
}
