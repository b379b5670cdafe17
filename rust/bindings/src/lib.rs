//! `plurisnake._native`: each function converts, calls the core, and converts back.

mod arrays;
mod audit;
mod batch;
mod cells;
mod collector;
mod convert;
mod episodes;
mod errors;
mod expect;
mod frames;
mod game;
mod game_methods;
mod inference;
mod moves;
mod options;
mod origins;
mod puzzle;
mod recorder;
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
    use plurisnake_archive as archive;
    use plurisnake_core::replay::Code;
    use plurisnake_core::{Revision, Rule, Ruleset, screen};
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::audit::{Cutter, FileScan, Segment};
    #[pymodule_export]
    use super::batch::{AnyBatch, SnakeBatch, WipeoutBatch};
    #[pymodule_export]
    use super::episodes::{Episodes, Transcripts};
    #[pymodule_export]
    use super::errors::{IllegalMove, ReplayError};
    #[pymodule_export]
    use super::expect::{AnyPuzzle, check_expect};
    #[pymodule_export]
    use super::game::{AnyGame, Snake, Wipeout};
    #[pymodule_export]
    use super::inference::Inference;
    #[pymodule_export]
    use super::moves::{move_code, move_text, read_typed_moves};
    #[pymodule_export]
    use super::puzzle::Puzzle;
    #[pymodule_export]
    use super::recorder::Timekeeper;
    #[pymodule_export]
    use super::replay::{Replay, play_json};
    #[pymodule_export]
    use super::screen::{Field, Trace, overlap, pace, shared_moves, shortlist, solver_likeness};
    #[pymodule_export]
    use super::solve::{explain_line, hint, review, solve};
    #[pymodule_export]
    use super::stream::{Block, Stream};
    #[pymodule_export]
    use super::verdict::Verdict;
    #[pymodule_export]
    use super::verify::{verify, verify_many};

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_REPLAY_BYTES: usize = plurisnake_core::replay::MAX_BYTES;
    #[pymodule_export]
    const KEYS_VERSION: u32 = screen::KEYS_VERSION;
    #[pymodule_export]
    const COPY_BITS: f32 = screen::COPY_BITS;
    #[pymodule_export]
    const FIELD_SIZE: usize = screen::FIELD_SIZE;
    #[pymodule_export]
    const MAX_KEYS: usize = screen::MAX_KEYS;
    #[pymodule_export]
    const ENTRIES_PER_KEY: usize = screen::ENTRIES_PER_KEY;
    #[pymodule_export]
    const MAX_CANDIDATES: usize = screen::MAX_CANDIDATES;
    #[pymodule_export]
    const LISTED_REJECTIONS: usize = archive::LISTED_REJECTIONS;

    #[pymodule_init]
    fn add_descriptions(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("ANY_PUZZLE", AnyPuzzle)?;
        module.add("GAMES", crate::convert::from_json(module.py(), &Ruleset::describe_games())?)?;
        module.add("LATEST_RULES", Revision::LATEST.get())?;
        module.add("RULE_NAMES", Rule::ALL.map(Rule::name))?;
        module.add("VERDICT_CODES", Code::ALL.map(Code::name))?;
        crate::puzzle::add_options(&module.py().get_type::<Puzzle>())
    }
}
