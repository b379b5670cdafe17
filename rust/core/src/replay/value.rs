//! A replay as a value.

use std::borrow::Cow;

use crate::moves::Moves;
use crate::msgpack::Writer;
use crate::puzzle::{Digest, Puzzle};

pub const FORMAT: &str = "plurisnake-replay";
pub const VERSION: i64 = 1;
/// The most bytes that a replay may have, in whichever form.
pub const MAX_BYTES: usize = 1 << 20;

/// A puzzle, the moves played on it, and what the player says about them.
///
/// It is well formed, but its moves may be illegal and its claim false: see [`Replay::verify`].
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    pub(super) puzzle: Puzzle,
    pub(super) moves: Moves<'a>,
    pub(super) score: Option<u64>,
    /// Empty, or one for each move. So are the checks.
    pub(super) times: Vec<u64>,
    pub(super) checks: Vec<u32>,
    pub(super) player: Option<Cow<'a, str>>,
    pub(super) ticket: Option<Cow<'a, str>>,
    /// A msgpack map.
    pub(super) meta: Option<Cow<'a, [u8]>>,
    /// The keys that this release does not know, with their values in msgpack.
    pub(super) unknown: Vec<(String, Vec<u8>)>,
    pub(super) reading: Reading,
}

/// What was noticed in reading a replay, and is no part of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Reading {
    pub(super) assumed_rules: bool,
    /// A bit for each of the game's options that the replay leaves out.
    pub(super) assumed_options: u8,
    /// A key whose JSON holds a number that msgpack cannot.
    pub(super) rounded_key: Option<String>,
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

    /// This replay's other keys, with another game played on its puzzle.
    pub(crate) fn with_game(
        &self,
        moves: Moves<'static>,
        score: u32,
        times: Vec<u64>,
        checks: Vec<u32>,
    ) -> Replay<'static> {
        Replay { moves, score: Some(score.into()), times, checks, ..self.clone() }.into_owned()
    }

    /// The same moves and claims on another puzzle of the same game.
    pub(crate) fn on(&self, puzzle: Puzzle) -> Self {
        let (times, checks) = (self.times.clone(), self.checks.clone());
        Self { times, checks, ..Self::new(puzzle, self.moves.clone(), self.score) }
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
        let mut canonical = Writer::default();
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

impl From<Puzzle> for Replay<'static> {
    /// A replay without moves or a claim.
    fn from(puzzle: Puzzle) -> Self {
        Self::new(puzzle, Moves::new(puzzle.kind()), None)
    }
}
