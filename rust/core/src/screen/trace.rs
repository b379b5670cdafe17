//! A game's effects, and how many of them two games share.

use super::effects::{Effect, MAX_KEYS, Reading, Screened, VIEWS, mix};
use crate::options::Revision;
use crate::puzzle::Puzzle;
use crate::replay::Replay;
use crate::rules::Rules;
use crate::{with_game, with_rules};

/// Fewer shared moves than this are never a copy.
pub(super) const SHORTEST_COPY: u32 = 8;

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

/// The place of the same effect in another game, if it has one.
type Partner = Option<u16>;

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

/// The fewest moves that a copy shares with its source: half of the shorter game.
pub fn least_shared(moves: u32, other_moves: u32) -> u32 {
    moves.min(other_moves).div_ceil(2).max(SHORTEST_COPY)
}

/// What the moves up to the first illegal one do.
pub fn read(replay: &Replay<'_>) -> Reading {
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
        let Reading { effects, whole, keys, score, is_cleared } = read(replay);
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

    /// Counts the shared moves. They make a copy if the games are the same throughout, or if some
    /// opening of either game holds half of the shorter one and is worth enough points.
    pub fn overlap(&self, earlier: &Self) -> Overlap {
        let (moves, earlier_moves) = (self.moves, earlier.moves);
        if self.puzzle != earlier.puzzle {
            return Overlap { shared: 0, moves, earlier_moves, is_copy: false };
        }
        let [in_theirs, in_ours] = self.partners(earlier);
        let half = least_shared(moves, earlier_moves);
        // From either side, a shared move is worth what it is in the later game: the question is
        // how likely its player was to make it unaided.
        let ours = Sharing::of(&self.effects, &in_theirs, |own, _| &self.effects[own], half);
        let theirs = Sharing::of(&earlier.effects, &in_ours, |_, own| &self.effects[own], half);
        let alike = self.effects.iter().zip(&earlier.effects).take_while(|(a, b)| a.matches(b));
        let opening: Vec<Partner> = (0..).zip(alike).map(|(at, _)| Some(at)).collect();
        let in_order = Sharing::of(&self.effects, &opening, |own, _| &self.effects[own], half);

        let least =
            with_rules!(self.puzzle.kind(), P => (P::LEAST_POINTS, P::LEAST_POINTS_IN_ORDER));
        // The views may pair effects differently, so the two sides need not agree.
        let shared = ours.moves.min(theirs.moves);
        let is_telling = self.whole == earlier.whole
            || ours.points.max(theirs.points) >= least.0
            || in_order.points >= least.1;
        let is_copy = shared >= half && is_telling;
        Overlap { shared, moves, earlier_moves, is_copy }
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

impl Effect {
    fn matches(&self, other: &Self) -> bool {
        self.views.iter().zip(other.views).any(|(&ours, theirs)| ours == theirs)
    }
}

/// How much of one game another has too.
struct Sharing {
    moves: u32,
    /// The most that any opening with enough shared moves is worth.
    points: u32,
}

impl Sharing {
    /// `valued` is given a shared effect's place and its partner's, and says whose points count.
    fn of<'a>(
        effects: &[Effect],
        partners: &[Partner],
        valued: impl Fn(usize, usize) -> &'a Effect,
        enough_moves: u32,
    ) -> Self {
        let (mut moves, mut points, mut best, mut next_in_sequence) = (0, 0, 0, 0);
        for (at, (effect, &partner)) in effects.iter().zip(partners).enumerate() {
            if let Some(partner) = partner {
                let valued = valued(at, partner.into());
                let bonus = valued.points_in_sequence * u8::from(partner == next_in_sequence);
                moves += u32::from(effect.moves);
                points += i32::from(valued.points + bonus);
                next_in_sequence = partner + 1;
            } else {
                points -= i32::from(effect.penalty);
            }
            if moves >= enough_moves {
                best = points.max(best);
            }
        }
        Self { moves, points: best.cast_unsigned() }
    }
}
