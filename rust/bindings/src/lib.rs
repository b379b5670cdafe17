//! `plurisnake._native`: each function converts, calls the core, and converts back.

mod arrays;
mod batch;
mod convert;
mod episodes;
mod errors;
mod game;
mod moves;
mod pool;
mod puzzle;
mod replay;
mod snake;
mod stream;
mod verdict;
mod verify;
mod wipeout;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use super::batch::{AnyBatch, SnakeBatch, WipeoutBatch};
    #[pymodule_export]
    use super::episodes::Episodes;
    #[pymodule_export]
    use super::errors::{IllegalMove, ReplayError};
    #[pymodule_export]
    use super::game::AnyGame;
    #[pymodule_export]
    use super::moves::move_text;
    #[pymodule_export]
    use super::puzzle::Puzzle;
    #[pymodule_export]
    use super::replay::{Replay, play_json};
    #[pymodule_export]
    use super::snake::Snake;
    #[pymodule_export]
    use super::stream::{Block, Stream};
    #[pymodule_export]
    use super::verdict::Verdict;
    #[pymodule_export]
    use super::verify::{verify, verify_many};
    #[pymodule_export]
    use super::wipeout::Wipeout;

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_REPLAY_BYTES: usize = plurisnake_core::replay::MAX_BYTES;
}
