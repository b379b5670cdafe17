//! Files of many replays, read a chunk at a time in bounded memory.

mod cut;
mod json;
mod judge;
mod opening;
mod split;

pub use judge::{Block, Judged, MAX_MALFORMED_RUN, Stream};
pub use split::{Bookmark, Record, Splitter};
