//! A game's effects, and how many of them two games share.

use super::effects::{Effect, MAX_KEYS, Reading, Screened, VIEWS, mix};
use crate::moves::Moves;
use crate::puzzle::Puzzle;
use crate::replay::Replay;
use crate::rules::Rules;
use crate::with_game;

/// Fewer shared moves than this are never a copy.
pub(super) const SHORTEST_COPY: u32 = 10;
/// The default threshold of a copy.
pub const COPY_BITS: f32 = 25.0;
/// Games that share this much of both, and so many moves, are the same game. Their bits count more.
const SAME_GAME: (f32, u32) = (0.9, 16);
const SAME_GAME_FACTOR: f32 = 2.0;
/// Times are irregular when there are at least so many, with gaps of so many different lengths.
const FEWEST_TIMES: usize = 8;
const DIFFERENT_GAPS: usize = 4;

/// What a game's moves do, ready to be compared.
#[derive(Clone, Debug)]
pub struct Trace {
    puzzle: Puzzle,
    played: Moves<'static>,
    /// The key of the whole game with its times, if those are irregular.
    recording: Option<u64>,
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
    /// What the shared moves are worth, if they are enough for a copy: half of the shorter game.
    pub bits: Option<f32>,
}

impl Overlap {
    /// `sum` adds up the bits of the shared moves.
    pub(super) fn new(
        shared: u32,
        moves: u32,
        earlier_moves: u32,
        sum: impl FnOnce() -> f32,
    ) -> Self {
        let is_enough = shared >= moves.min(earlier_moves).div_ceil(2).max(SHORTEST_COPY);
        let part = shared as f32 / moves.max(earlier_moves) as f32;
        let is_same_game = part >= SAME_GAME.0 && shared >= SAME_GAME.1;
        let factor = if is_same_game { SAME_GAME_FACTOR } else { 1.0 };
        Self { shared, moves, earlier_moves, bits: is_enough.then(|| factor * sum()) }
    }
}

/// A hash of the gaps between a replay's moves, unless they are too few or too regular for it to
/// mean anything that another replay has the same.
fn rhythm(times: &[u64]) -> Option<u64> {
    let mut gaps: Vec<u64> = times.windows(2).map(|it| it[1].saturating_sub(it[0])).collect();
    let hash = gaps.iter().copied().fold(0, mix);
    gaps.sort_unstable();
    gaps.dedup();
    (times.len() >= FEWEST_TIMES && gaps.len() >= DIFFERENT_GAPS).then_some(hash)
}

/// Ties keys to their puzzle, so that one index serves all puzzles.
fn salt(puzzle: &Puzzle) -> u64 {
    let bytes = with_game!(puzzle.start(), start => start.key());
    bytes.into_iter().chain([puzzle.rules().revision().0]).map(u64::from).fold(0, mix)
}

fn count_moves<'a>(effects: impl IntoIterator<Item = &'a Effect>) -> u32 {
    effects.into_iter().map(|effect| u32::from(effect.moves)).sum()
}

impl Trace {
    /// Traces the moves up to the first illegal one.
    pub fn new(replay: &Replay<'_>) -> Self {
        let puzzle = *replay.puzzle();
        let Reading { effects, whole, mut keys, score, is_cleared } =
            with_game!(puzzle.start(), start => start.read(replay.moves()));
        let (moves, salt) = (count_moves(&effects), salt(&puzzle));
        // Keys fit a signed 64-bit column.
        let as_key = |hash: u64| mix(salt, hash) >> 1;
        let recording = replay.times().and_then(rhythm).map(|it| as_key(mix(mix(salt, whole), it)));
        keys.extend((moves >= SHORTEST_COPY).then_some(whole));
        keys.iter_mut().for_each(|key| *key = as_key(*key));
        keys.extend(recording);
        keys.sort_unstable();
        keys.dedup();
        debug_assert!(keys.len() <= MAX_KEYS);

        let sorted = std::array::from_fn(|view| {
            let placed = |(place, effect): (u64, &Effect)| effect.views[view] << PLACE_BITS | place;
            let mut hashes: Vec<u64> = (0..).zip(&effects).map(placed).collect();
            hashes.sort_unstable();
            hashes
        });
        let played = replay.moves().clone().into_owned();
        Self { puzzle, played, recording, effects, sorted, moves, keys, score, is_cleared }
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

    /// The one of its keys that only the same moves at the same irregular times have.
    pub fn recording_key(&self) -> Option<u64> {
        self.recording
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

    /// Whether both have the same moves at the same irregular times, which no method explains.
    pub fn is_same_recording(&self, other: &Self) -> bool {
        self.recording.is_some() && self.recording == other.recording
    }

    /// What two games share, when nothing is known of the field.
    pub fn overlap(&self, earlier: &Self) -> Overlap {
        self.weighed_overlap(earlier, |_| 1.0)
    }

    /// `rarity` gives the part of its bits that a move of the earlier game keeps.
    pub(super) fn weighed_overlap(
        &self,
        earlier: &Self,
        rarity: impl Fn(&Effect) -> f32,
    ) -> Overlap {
        let [in_theirs, in_ours] = self.partners(earlier);
        // The views may pair effects differently, so the two sides need not agree.
        let shared =
            count_moves(self.paired(&in_theirs)).min(count_moves(earlier.paired(&in_ours)));
        let sum = || earlier.paired(&in_ours).map(|effect| effect.bits * rarity(effect)).sum();
        Overlap::new(shared, self.moves, earlier.moves, sum)
    }

    fn paired<'a>(&'a self, partners: &'a [Partner]) -> impl Iterator<Item = &'a Effect> {
        self.effects.iter().zip(partners).filter_map(|(effect, partner)| partner.map(|_| effect))
    }

    /// The numbers of the moves that [`Trace::overlap`] counts as shared: ours, then theirs.
    pub fn shared_moves(&self, earlier: &Self) -> Vec<(u16, u16)> {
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
        if self.puzzle != other.puzzle {
            return partners;
        }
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
