//! The JSON form.

mod read;
mod write;

pub(super) use read::{Transcoder, read};
pub use write::push_quoted;
pub(super) use write::{quote, write, write_value};
