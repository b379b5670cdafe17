//! Verifying many replays, so that the moves of those on one puzzle can be played together.

use std::ops::Range;
use std::ptr;

use super::decode::read_game;
use super::fields::Fields;
use super::form::Form;
use super::opening::{self, Opening};
use super::value::{MAX_BYTES, Reading, Replay};
use super::verdict::{ReplayError, Verdict};
use super::verify::{Expect, verify_as};
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::{with_game, with_rules};

/// How many replays are best given to [`verify_many`] at a time.
pub const GROUP: usize = 256;
/// Moves of more bytes are played alone, so that a group holds little memory.
const MOST_BYTES: usize = 1024;
/// Room for the moves of most games.
const USUAL_BYTES: usize = 128;

/// A replay to verify.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Bytes(&'a [u8], Form),
    Replay(&'a Replay<'static>),
}

impl Input<'_> {
    #[inline]
    pub fn verify(self, expect: Expect<'_>) -> Verdict {
        match self {
            Self::Bytes(bytes, form) => verify_as(bytes, form, expect),
            Self::Replay(replay) => replay.verify(expect),
        }
    }
}

/// Sets each of `verdicts` to the one that its replay would get alone.
pub fn verify_many(inputs: &[(Input<'_>, Expect<'_>)], verdicts: &mut [Option<Verdict>]) {
    let leader = inputs.first().and_then(|&(input, expect)| Leader::of(input, expect));
    let mut group = Group {
        puzzle: leader.as_ref().map(|leader| leader.puzzle),
        members: Vec::with_capacity(inputs.len()),
        packed: Vec::with_capacity(inputs.len() * USUAL_BYTES),
    };
    for (index, (&(input, expect), verdict)) in inputs.iter().zip(&mut *verdicts).enumerate() {
        let mut fields = Fields::default();
        if let Some(leader) = &leader
            && let Some(rest) = leader.rest_of(input, expect)
            && fields.scan_after_puzzle(leader.entries, rest)
            && let Ok(ref replay) = leader.replay_of(&fields)
        {
            *verdict = (!group.admit(index, replay)).then(|| replay.verify(expect));
            continue;
        }
        let mut unless_grouped = |replay: &Replay<'_>| {
            let is_grouped = group.is_for(&replay.puzzle, expect) && group.admit(index, replay);
            (!is_grouped).then(|| replay.verify(expect))
        };
        *verdict = match input {
            Input::Replay(replay) => unless_grouped(replay),
            Input::Bytes(bytes, form) => match Replay::read_beside(bytes, form, expect.puzzle()) {
                Ok(ref replay) => unless_grouped(replay),
                Err(error) => Some(error.into()),
            },
        };
    }

    let Group { puzzle: Some(puzzle), members, packed } = group else { return };
    let games: Vec<_> = members.iter().map(|member| &packed[member.moves.clone()]).collect();
    let tallies = with_game!(puzzle.start(), start => start.tallies_after(&games));
    for (Member { index, claim, .. }, tally) in members.into_iter().zip(tallies) {
        let (input, expect) = inputs[index];
        verdicts[index] = Some(match tally {
            Some(tally) if claim.is_none_or(|claim| claim == u64::from(tally.score)) => {
                Verdict::Ok {
                    game: puzzle.kind(),
                    tally,
                    puzzle_checked: expect.puzzle().is_some(),
                }
            }
            // It is verified again, so that every rejection has one source.
            _ => input.verify(expect),
        });
    }
}

/// The first replay, if it is on its expected puzzle. One that opens with the same bytes and has
/// the same expectation is too, so its puzzle is neither read nor compared.
struct Leader<'a> {
    opening: &'a [u8],
    entries: usize,
    puzzle: Puzzle,
    expected: Option<*const Puzzle>,
}

impl<'a> Leader<'a> {
    fn of(input: Input<'a>, expect: Expect<'_>) -> Option<Self> {
        let Input::Bytes(bytes, Form::Msgpack) = input else { return None };
        let Opening { puzzle, entries, rest } = opening::read(bytes, expect.puzzle())?;
        expect.puzzle().is_none_or(|expected| *expected == puzzle).then(|| Self {
            opening: &bytes[..bytes.len() - rest.len()],
            entries,
            puzzle,
            expected: expect.puzzle().map(ptr::from_ref),
        })
    }

    /// What follows the opening of a replay like this one.
    #[inline]
    fn rest_of<'b>(&self, input: Input<'b>, expect: Expect<'_>) -> Option<&'b [u8]> {
        let Input::Bytes(bytes, Form::Msgpack) = input else { return None };
        let is_alike = expect.puzzle().map(ptr::from_ref) == self.expected;
        bytes.strip_prefix(self.opening).filter(|_| is_alike && bytes.len() <= MAX_BYTES)
    }

    /// The replay that has these fields after the opening.
    #[inline(always)]
    fn replay_of<'b>(&self, fields: &Fields<'b>) -> Result<Replay<'b>, ReplayError> {
        with_rules!(self.puzzle.kind(), P => {
            read_game::<P>(fields, Vec::new(), Reading::default(), || Ok(self.puzzle))
        })
    }
}

/// Replays on one puzzle, which are `ok` if their moves are legal and earn what they claim.
struct Group {
    puzzle: Option<Puzzle>,
    members: Vec<Member>,
    packed: Vec<u8>,
}

struct Member {
    index: usize,
    claim: Option<u64>,
    moves: Range<usize>,
}

impl Group {
    /// Whether the puzzle is both the expected one and the group's. The first such decides.
    #[inline]
    fn is_for(&mut self, puzzle: &Puzzle, expect: Expect<'_>) -> bool {
        expect.puzzle().is_none_or(|expected| expected == puzzle)
            && self.puzzle.get_or_insert(*puzzle) == puzzle
    }

    /// Takes a replay on the group's puzzle if nothing else is left to check. `checks` would need
    /// every position.
    #[inline(always)]
    fn admit(&mut self, index: usize, replay: &Replay<'_>) -> bool {
        let (first, packed) = (self.packed.len(), replay.moves.packed());
        let fits =
            replay.checks.is_empty() && replay.times.is_sorted() && packed.len() <= MOST_BYTES;
        if fits {
            self.packed.extend_from_slice(packed);
            self.members.push(Member {
                index,
                claim: replay.score,
                moves: first..self.packed.len(),
            });
        }
        fits
    }
}
