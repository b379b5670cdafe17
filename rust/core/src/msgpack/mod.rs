//! msgpack as a run of tokens.
//!
//! `rmp` writes them. The reader is our own, because a whole verification has to cost less than a
//! general parser spends on reading.

mod read;
mod token;
mod write;

pub use read::{Damage, MAX_DEPTH, Reader, measure_rows, split_shortest_array_header};
pub use token::Token;
pub use write::{OpenHeader, Writer, write};
