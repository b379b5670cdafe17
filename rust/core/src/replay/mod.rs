//! Replays: reading them in any form, writing them canonically, and judging them.
//!
//! JSON and text are turned into msgpack first, so one decoder judges all three forms.

mod convert;
mod decode;
mod encode;
mod encoding;
mod fence;
mod fields;
mod form;
mod hints;
mod json;
mod many;
mod notes;
mod opening;
pub mod stream;
mod text;
mod value;
mod verdict;
mod verify;

pub use encode::{Changes, WriteError};
pub use fields::Key;
pub use form::Form;
pub use json::{push_quoted as push_json_string, read_move as read_json_move};
pub use many::{GROUP, Input, verify_many};
pub use text::read_moves as read_typed_moves;
pub use value::{FORMAT, MAX_BYTES, Replay, VERSION};
pub use verdict::{Code, Field, Place, Rejection, ReplayError, Verdict};
pub use verify::{Expect, verify, verify_as};
