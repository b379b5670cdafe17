//! `plurisnake._native`: each function converts, calls the core, and converts back.

mod arrays;
mod audit;
mod batch;
mod convert;
mod episodes;
mod errors;
mod game;
mod moves;
mod puzzle;
mod replay;
mod screen;
mod snake;
mod solve;
mod stream;
mod threads;
mod verdict;
mod verify;
mod wipeout;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
mod _native {
    use plurisnake_core::screen::{self, archive};

    #[pymodule_export]
    use super::audit::{
        Cutter, FileScan, Groups, Segment, compare_games, copied_entries, join_keys,
    };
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
    use super::screen::{Trace, find_source, overlap, shortlist};
    #[pymodule_export]
    use super::snake::Snake;
    #[pymodule_export]
    use super::solve::{review, solve};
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
    #[pymodule_export]
    const KEYS_VERSION: u32 = screen::KEYS_VERSION;
    #[pymodule_export]
    const MAX_KEYS: usize = screen::MAX_KEYS;
    #[pymodule_export]
    const ENTRIES_PER_KEY: usize = screen::ENTRIES_PER_KEY;
    #[pymodule_export]
    const MAX_CANDIDATES: usize = screen::MAX_CANDIDATES;
    #[pymodule_export]
    const KEY_SLOTS: usize = archive::KEY_SLOTS;
    #[pymodule_export]
    const LISTED_REJECTIONS: usize = archive::LISTED_REJECTIONS;
    #[pymodule_export]
    const ROWS_FILE: &str = archive::ROWS_FILE;
    #[pymodule_export]
    const CSV_HEADER: &str = archive::CSV_HEADER;
}
