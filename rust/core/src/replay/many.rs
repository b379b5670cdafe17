//! Verifying many replays, so that the moves of those on one puzzle can be played together.

use std::ops::Range;

use super::form::Form;
use super::value::Replay;
use super::verdict::Verdict;
use super::verify::{Expect, verify_as};
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::with_game;

/// How many replays are best given to [`verify_many`] at a time.
pub const GROUP: usize = 256;
/// Moves of more bytes are played alone, so that a group holds little memory.
const MOST_BYTES: usize = 1024;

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
    let mut group = Group::default();
    for (index, (&(input, expect), verdict)) in inputs.iter().zip(&mut *verdicts).enumerate() {
        let mut unless_grouped = |replay: &Replay<'_>| {
            (!group.admit(index, replay, expect)).then(|| replay.verify(expect))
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

/// Replays on one puzzle, which are `ok` if their moves are legal and earn what they claim.
#[derive(Default)]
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
    /// Takes the replay if nothing else is left to check. `checks` would need every position.
    #[inline]
    fn admit(&mut self, index: usize, replay: &Replay<'_>, expect: Expect<'_>) -> bool {
        let (first, packed) = (self.packed.len(), replay.moves.packed());
        let fits = replay.checks.is_empty()
            && replay.times.is_sorted()
            && packed.len() <= MOST_BYTES
            && expect.puzzle().is_none_or(|expected| *expected == replay.puzzle)
            && *self.puzzle.get_or_insert_with(|| replay.puzzle) == replay.puzzle;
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
