//! The text form, for typing: `key: value` lines, then the moves.

mod keys;
mod lines;
mod read;
mod write;

pub(super) use read::read;
pub use read::read_moves;
pub(super) use write::write;
