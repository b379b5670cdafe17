//! The JSON form.

mod read;
mod write;

pub(super) use read::{Transcoder, read};
pub(super) use write::{quote, write, write_value};
