//! A game's effects, and how many of them two games share.

use std::cmp::Ordering;

use super::{Effect, MAX_KEYS, Reading, Screened, VIEWS, hash_bytes, mix};
use crate::replay::Replay;
use crate::{Moves, Puzzle, Rules, with_rules, with_start};

/// Two games that are the same throughout are copies from this length on.
const SHORTEST_COPY: u32 = 8;

/// What a game's moves do, ready to be compared.
#[derive(Clone, Debug)]
pub struct Trace {
    puzzle: Puzzle,
    effects: Vec<Effect>,
    /// For each view, the hashes in order, with the places of their effects in the low bits.
    sorted: [Vec<u64>; VIEWS],
    moves: u32,
    whole: u64,
    keys: Vec<u64>,
    score: u32,
    is_cleared: bool,
}

/// Room for the place of any effect: no game has more than a thousand moves.
const PLACE_BITS: u32 = 10;

/// What a game has in common with an earlier one. Moves that were undone are not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlap {
    pub shared: u32,
    pub moves: u32,
    pub earlier_moves: u32,
    pub is_copy: bool,
}

impl Overlap {
    /// The shared part of the shorter game.
    pub fn fraction(&self) -> f64 {
        f64::from(self.shared) / f64::from(self.moves.min(self.earlier_moves).max(1))
    }
}

/// A game's keys, for less than it costs to trace it.
pub fn keys_of(replay: &Replay<'_>) -> Vec<u64> {
    read(replay.puzzle(), replay.moves()).keys
}

fn read(puzzle: &Puzzle, moves: &Moves<'_>) -> Reading {
    let (mut reading, salt) =
        with_start!(puzzle.start(), start => (start.read(moves), hash_bytes(&start.key())));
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

fn count_moves<'a>(effects: impl IntoIterator<Item = &'a Effect>) -> u32 {
    effects.into_iter().map(|effect| u32::from(effect.moves)).sum()
}

impl Trace {
    /// Traces the moves up to the first illegal one.
    pub fn new(replay: &Replay<'_>) -> Self {
        let puzzle = *replay.puzzle();
        let Reading { effects, whole, keys, score, is_cleared } = read(&puzzle, replay.moves());
        let sorted = std::array::from_fn(|view| {
            let placed = |(place, effect): (u64, &Effect)| effect.views[view] << PLACE_BITS | place;
            let mut hashes: Vec<u64> = (0..).zip(&effects).map(placed).collect();
            hashes.sort_unstable();
            hashes
        });
        let moves = count_moves(&effects);
        Self { puzzle, effects, sorted, moves, whole, keys, score, is_cleared }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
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

    /// The fewest telling moves that a copy shares with its source.
    pub(super) fn least_shared(&self) -> u32 {
        with_rules!(self.puzzle.kind(), P => P::LEAST_SHARED)
    }

    /// A copy shares half of the shorter game, and enough telling moves; or it is the same throughout.
    pub fn overlap(&self, earlier: &Self) -> Overlap {
        let (moves, earlier_moves) = (self.moves, earlier.moves);
        if self.puzzle != earlier.puzzle {
            return Overlap { shared: 0, moves, earlier_moves, is_copy: false };
        }
        let mut matched = [Matched::default(); 2];
        for (ours, theirs) in self.sorted.iter().zip(&earlier.sorted) {
            match_up(ours, theirs, &mut matched);
        }
        // The views may pair effects differently, so the two sides need not agree.
        let (shared, telling) = self.count(&matched[0]).min(earlier.count(&matched[1]));
        let is_same = self.whole == earlier.whole && shared >= SHORTEST_COPY;
        let is_close = 2 * shared >= moves.min(earlier_moves) && telling >= self.least_shared();
        Overlap { shared, moves, earlier_moves, is_copy: is_same || is_close }
    }

    /// How many moves, and how many telling ones, were matched.
    fn count(&self, matched: &Matched) -> (u32, u32) {
        let effects = || matched.places().map(|place| &self.effects[place]);
        (count_moves(effects()), count_moves(effects().filter(|effect| effect.is_telling)))
    }
}

/// A set of places among a game's effects.
#[derive(Clone, Copy, Default)]
struct Matched([u64; (1 << PLACE_BITS) / 64]);

impl Matched {
    fn insert(&mut self, placed_hash: u64) {
        let place = placed_hash as usize % (1 << PLACE_BITS);
        self.0[place / 64] |= 1 << (place % 64);
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(word, &bits)| {
            let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| word * 64 + rest.trailing_zeros() as usize)
        })
    }
}

fn match_up(ours: &[u64], theirs: &[u64], matched: &mut [Matched; 2]) {
    let (mut here, mut there) = (0, 0);
    while let (Some(&our), Some(&their)) = (ours.get(here), theirs.get(there)) {
        let order = (our >> PLACE_BITS).cmp(&(their >> PLACE_BITS));
        if order == Ordering::Equal {
            matched[0].insert(our);
            matched[1].insert(their);
        }
        here += usize::from(order.is_le());
        there += usize::from(order.is_ge());
    }
}
