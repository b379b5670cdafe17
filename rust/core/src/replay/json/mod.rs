//! The JSON form.

mod read;
mod transcode;
mod write;

pub use read::read_move;
pub(super) use read::{Transcoder, read, to_msgpack};
pub use write::push_quoted;
pub(super) use write::{quote, write, write_loosely, write_value};
