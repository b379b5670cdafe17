//! A game's effects, and how many of them two games share.

use std::sync::OnceLock;

use super::effects::{Effect, MAX_KEYS, Reading, Screened, VIEWS, mix};
use super::manner::Step;
use crate::moves::Moves;
use crate::options::Revision;
use crate::puzzle::Puzzle;
use crate::replay::Replay;
use crate::rules::Rules;
use crate::with_game;

/// Fewer shared moves than this are never a copy.
pub(super) const SHORTEST_COPY: u32 = 8;

/// What a game's moves do, ready to be compared.
#[derive(Clone, Debug)]
pub struct Trace {
    puzzle: Puzzle,
    played: Moves<'static>,
    /// They cost more than all the rest, and few games need them.
    steps: OnceLock<Vec<Step>>,
    effects: Vec<Effect>,
    /// For each view, the hashes in order, with the places of their effects in the low bits.
    sorted: [Vec<u64>; VIEWS],
    moves: u32,
    keys: Vec<u64>,
    score: u32,
    is_cleared: bool,
}

/// Room for the place of any effect: no game has more than a thousand moves.
const PLACE_BITS: u32 = 10;

/// The place of the same effect in another game, if it has one.
type Partner = Option<u16>;

/// What a game has in common with an earlier one. Moves that were undone are not counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    pub shared: u32,
    pub moves: u32,
    pub earlier_moves: u32,
    /// How surprising the shared moves are, at most, in any opening of either game that holds half
    /// of the shorter one. Minus infinity if there is none.
    pub bits: f32,
}

/// The fewest moves that a copy shares with its source: half of the shorter game.
fn least_shared(moves: u32, other_moves: u32) -> u32 {
    moves.min(other_moves).div_ceil(2).max(SHORTEST_COPY)
}

/// What the moves up to the first illegal one do.
fn read(replay: &Replay<'_>) -> Reading {
    let (mut reading, mut puzzle_key) =
        with_game!(replay.puzzle().start(), start => (start.read(replay.moves()), start.key()));
    // The stored keys of the first revision were made without it.
    let revision = Some(replay.puzzle().rules().revision()).filter(|&it| it != Revision::FIRST);
    puzzle_key.extend(revision.map(|revision| revision.0));
    let salt = salt(&puzzle_key);
    if count_moves(&reading.effects) >= SHORTEST_COPY {
        reading.keys.push(reading.whole);
    }
    // Keys fit a signed 64-bit column.
    reading.keys.iter_mut().for_each(|key| *key = mix(salt, *key) >> 1);
    reading.keys.sort_unstable();
    reading.keys.dedup();
    debug_assert!(reading.keys.len() <= MAX_KEYS);
    reading
}

fn salt(puzzle_key: &[u8]) -> u64 {
    let (words, rest) = puzzle_key.as_chunks();
    let last = rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    words.iter().fold(mix(0, last), |hash, &word| mix(hash, u64::from_le_bytes(word)))
}

fn count_moves(effects: &[Effect]) -> u32 {
    effects.iter().map(|effect| u32::from(effect.moves)).sum()
}

impl Trace {
    /// Traces the moves up to the first illegal one.
    pub fn new(replay: &Replay<'_>) -> Self {
        let puzzle = *replay.puzzle();
        let Reading { effects, keys, score, is_cleared, .. } = read(replay);
        let sorted = std::array::from_fn(|view| {
            let placed = |(place, effect): (u64, &Effect)| effect.views[view] << PLACE_BITS | place;
            let mut hashes: Vec<u64> = (0..).zip(&effects).map(placed).collect();
            hashes.sort_unstable();
            hashes
        });
        let moves = count_moves(&effects);
        let (played, steps) = (replay.moves().clone().into_owned(), OnceLock::new());
        Self { puzzle, played, steps, effects, sorted, moves, keys, score, is_cleared }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The replay's moves.
    pub fn played(&self) -> &Moves<'static> {
        &self.played
    }

    /// Distinct, below 2⁶³, and tied to the puzzle.
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// How many moves are left when those that were undone are taken away.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    pub fn score(&self) -> u32 {
        self.score
    }

    pub fn is_cleared(&self) -> bool {
        self.is_cleared
    }

    pub(super) fn effects(&self) -> &[Effect] {
        &self.effects
    }

    pub(super) fn steps(&self) -> &[Step] {
        self.steps.get_or_init(|| with_game!(self.puzzle.start(), it => it.steps(&self.played)))
    }

    /// What two games share, when nothing is known of the field.
    pub fn overlap(&self, earlier: &Self) -> Overlap {
        self.weighed_overlap(earlier, || earlier.effects.iter().map(|it| it.bits).collect())
    }

    /// `weigh` gives the bits of each of the earlier game's effects, if enough of them are shared.
    pub(super) fn weighed_overlap(
        &self,
        earlier: &Self,
        weigh: impl FnOnce() -> Vec<f32>,
    ) -> Overlap {
        let (moves, earlier_moves) = (self.moves, earlier.moves);
        let mut overlap = Overlap { shared: 0, moves, earlier_moves, bits: f32::NEG_INFINITY };
        if self.puzzle != earlier.puzzle {
            return overlap;
        }
        let [in_theirs, in_ours] = self.partners(earlier);
        // The views may pair effects differently, so the two sides need not agree.
        overlap.shared = self.paired_moves(&in_theirs).min(earlier.paired_moves(&in_ours));
        let half = least_shared(moves, earlier_moves);
        if overlap.shared >= half {
            let bits = weigh();
            let ours = self.best_opening(&in_theirs, half, |_, theirs| bits[theirs]);
            overlap.bits = ours.max(earlier.best_opening(&in_ours, half, |own, _| bits[own]));
        }
        overlap
    }

    fn paired_moves(&self, partners: &[Partner]) -> u32 {
        let paired = self.effects.iter().zip(partners).filter(|(_, partner)| partner.is_some());
        paired.map(|(effect, _)| u32::from(effect.moves)).sum()
    }

    /// The most bits of any opening with enough shared moves. `bits_of` is given a shared effect's
    /// place and its partner's.
    fn best_opening(
        &self,
        partners: &[Partner],
        enough_moves: u32,
        bits_of: impl Fn(usize, usize) -> f32,
    ) -> f32 {
        let (mut moves, mut bits, mut best) = (0, 0.0, f32::NEG_INFINITY);
        for (at, (effect, &partner)) in self.effects.iter().zip(partners).enumerate() {
            match partner {
                Some(partner) => {
                    moves += u32::from(effect.moves);
                    bits += bits_of(at, partner.into());
                }
                None => bits -= effect.bits_against,
            }
            if moves >= enough_moves {
                best = best.max(bits);
            }
        }
        best
    }

    /// The numbers of the moves that [`Trace::overlap`] counts as shared: ours, then theirs.
    pub fn shared_moves(&self, earlier: &Self) -> Vec<(u16, u16)> {
        if self.puzzle != earlier.puzzle {
            return Vec::new();
        }
        let ([in_theirs, _], mut is_paired) =
            (self.partners(earlier), vec![false; earlier.effects.len()]);
        let mut pairs = Vec::new();
        for (own, partner) in self.effects.iter().zip(in_theirs) {
            if let Some(at) = partner.map(usize::from)
                && !std::mem::replace(&mut is_paired[at], true)
            {
                let other = earlier.effects[at];
                let moves = own.moves.min(other.moves).into();
                pairs.extend(own.numbers.into_iter().zip(other.numbers).take(moves));
            }
        }
        pairs.sort_unstable();
        pairs
    }

    /// The partners of this game's effects, and those of the other's.
    fn partners(&self, other: &Self) -> [Vec<Partner>; 2] {
        let mut partners = [self, other].map(|trace| vec![None; trace.effects.len()]);
        let place = |placed_hash: u64| (placed_hash % (1 << PLACE_BITS)) as u16;
        for (ours, theirs) in self.sorted.iter().zip(&other.sorted) {
            let (mut here, mut there) = (0, 0);
            while let (Some(&our), Some(&their)) = (ours.get(here), theirs.get(there)) {
                let order = (our >> PLACE_BITS).cmp(&(their >> PLACE_BITS));
                if order.is_eq() {
                    partners[0][usize::from(place(our))].get_or_insert(place(their));
                    partners[1][usize::from(place(their))].get_or_insert(place(our));
                }
                here += usize::from(order.is_le());
                there += usize::from(order.is_ge());
            }
        }
        partners
    }
}
