//! Telling a file of replays that begins badly from a file of something else.
//!
//! Nearly any bytes can be cut into msgpack values, so a picture would get a verdict for every few
//! of them. Verdicts are therefore held back until a value looks like a replay.

use crate::msgpack::{Reader, Token};
use crate::replay::form::Form;
use crate::replay::hints;
use crate::replay::verdict::{Code, ReplayError, Verdict};

/// A compressor stores a small file as it is, between a header and a checksum. So after this many
/// other msgpack values, one replay proves nothing unless the file ends with it.
const SHORTEST_HEADER: usize = 8;

#[derive(Default)]
pub(super) struct Opening {
    values: usize,
    has_seen_replay: bool,
    ends_with_replay: bool,
    first_bytes: Vec<u8>,
}

impl Opening {
    /// Takes the next value, and says whether it shows that this is a file of replays.
    pub fn is_ended_by(&mut self, value: Option<(&[u8], Form)>, verdict: &Verdict) -> bool {
        let (bytes, form) = value.unwrap_or((&[], Form::Msgpack));
        let is_replay = !matches!(verdict.code(), Code::Malformed | Code::TooLarge)
            || is_meant_as_replay(bytes, form);
        let is_proof =
            form != Form::Msgpack || self.values < SHORTEST_HEADER || self.has_seen_replay;
        self.values += 1;
        self.has_seen_replay |= is_replay;
        self.ends_with_replay = is_replay;
        if self.first_bytes.len() <= hints::SHOWN_BYTES
            && (form == Form::Msgpack || self.values == 1)
        {
            self.first_bytes.extend(bytes.iter().take(hints::SHOWN_BYTES + 1));
        }
        is_replay && is_proof
    }

    /// The one verdict of a file that ends here, if it is to take the place of its values' own.
    pub fn verdict(&self) -> Option<Verdict> {
        let cause = format!("{}: {}", hints::NO_REPLAY, hints::opening(&self.first_bytes));
        (self.values > 1 && !self.ends_with_replay).then(|| ReplayError::malformed(cause).into())
    }
}

fn is_meant_as_replay(bytes: &[u8], form: Form) -> bool {
    let has_word = |word: &str| {
        bytes.windows(word.len()).any(|window| window.eq_ignore_ascii_case(word.as_bytes()))
    };
    let is_container = matches!(Reader::new(bytes).token(), Token::Map(_) | Token::Array(_));
    (is_container || form != Form::Msgpack) && ["plurisnake", "moves"].into_iter().any(has_word)
}
