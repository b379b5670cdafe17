//! The text form, for typing: `key: value` lines, then the moves.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;
