//! Replays: reading them in any form, writing them canonically, and judging them.
//!
//! JSON and text are turned into msgpack first, so one decoder judges all three forms.

mod decode;
mod encode;
mod fields;
mod form;
mod hints;
mod json;
pub mod msgpack;
pub mod stream;
mod text;
mod verdict;
mod verify;

use std::borrow::Cow;

pub use encode::{Changes, WriteError};
pub use fields::Key;
pub use form::Form;
pub use verdict::{Code, Rejection, ReplayError, Tally, Verdict};
pub use verify::{verify, verify_as};

use crate::{Digest, Moves, Puzzle};

pub const FORMAT: &str = "plurisnake-replay";
pub const VERSION: i64 = 1;
/// The most bytes that a replay may have, in whichever form.
pub const MAX_BYTES: usize = 1 << 20;
/// How deep arrays and maps may nest. The top map is level 1.
pub const MAX_DEPTH: usize = 32;

/// A puzzle, the moves played on it, and what the player says about them.
///
/// It is well formed, but its moves may be illegal and its claim false: see [`Replay::verify`].
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    puzzle: Puzzle,
    moves: Moves<'a>,
    score: Option<u64>,
    /// Empty, or one for each move. So are the checks.
    times: Vec<u64>,
    checks: Vec<u32>,
    player: Option<Cow<'a, str>>,
    ticket: Option<Cow<'a, str>>,
    /// A msgpack map.
    meta: Option<Cow<'a, [u8]>>,
    /// The keys that this release does not know, with their values in msgpack.
    unknown: Vec<(String, Vec<u8>)>,
    reading: Reading,
}

/// What was noticed in reading a replay, and is no part of it.
#[derive(Clone, Debug, Default)]
struct Reading {
    assumed_rules: bool,
    assumed_option: bool,
    /// A key whose JSON holds a number that msgpack cannot.
    rounded_key: Option<String>,
}

impl<'a> Replay<'a> {
    pub(crate) fn new(puzzle: Puzzle, moves: Moves<'a>, score: Option<u64>) -> Self {
        Self {
            puzzle,
            moves,
            score,
            times: Vec::new(),
            checks: Vec::new(),
            player: None,
            ticket: None,
            meta: None,
            unknown: Vec::new(),
            reading: Reading::default(),
        }
    }

    /// Reads msgpack or JSON.
    #[inline]
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, ReplayError> {
        Self::read(bytes, Form::of_value(bytes))
    }

    #[inline]
    pub fn read(bytes: &'a [u8], form: Form) -> Result<Self, ReplayError> {
        if bytes.len() > MAX_BYTES {
            return Err(ReplayError::over_limit());
        }
        match form {
            Form::Msgpack => decode::decode(bytes),
            Form::Json => json::read(bytes),
            Form::Text => text::read(bytes),
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn moves(&self) -> &Moves<'a> {
        &self.moves
    }

    /// The claimed score.
    pub fn score(&self) -> Option<u64> {
        self.score
    }

    pub fn times(&self) -> Option<&[u64]> {
        Some(&self.times[..]).filter(|times| !times.is_empty())
    }

    pub fn checks(&self) -> Option<&[u32]> {
        Some(&self.checks[..]).filter(|checks| !checks.is_empty())
    }

    pub fn player(&self) -> Option<&str> {
        self.player.as_deref()
    }

    pub fn ticket(&self) -> Option<&str> {
        self.ticket.as_deref()
    }

    /// The `meta` map, in canonical msgpack.
    pub fn meta(&self) -> Option<Vec<u8>> {
        let mut canonical = msgpack::Writer::default();
        canonical.value(self.meta.as_deref()?);
        Some(canonical.into_bytes())
    }

    /// The digest of the puzzle's id and the packed moves, and of nothing else. Databases keep it.
    pub fn fingerprint(&self) -> Digest {
        Digest::of(&[&self.puzzle.id().0, self.moves.packed()])
    }

    pub fn into_owned(self) -> Replay<'static> {
        Replay {
            moves: self.moves.into_owned(),
            player: self.player.map(|player| player.into_owned().into()),
            ticket: self.ticket.map(|ticket| ticket.into_owned().into()),
            meta: self.meta.map(|meta| meta.into_owned().into()),
            puzzle: self.puzzle,
            score: self.score,
            times: self.times,
            checks: self.checks,
            unknown: self.unknown,
            reading: self.reading,
        }
    }
}
