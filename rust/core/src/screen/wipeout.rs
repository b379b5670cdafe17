//! What swipes do.
//!
//! Two reductions remove what a disguise adds. First, whatever lies between two visits to one
//! position goes. Then the swipes of each line are added up across all that cannot touch it, and
//! counted in fives, since five swipes put a line's tiles back where they were.
//!
//! Each remaining turn of a line is described by the line's *contents*, and by the *origins* of its
//! five places: where each lay on the start board. Contents are the same after any detour that
//! restores the position. Origins are the same even after one that has flipped or removed tiles.

use super::effects::{Effect, Reading, Screened, VIEWS, mix};
use crate::moves::Moves;
use crate::rules::Rules;
use crate::wipeout::{CELLS, Cell, Lane, Position, Swipe};

const RING: usize = 5;
const FILTER_BITS: u32 = 11;

/// The set of turns that a turn depends on, itself included. Its size is the turn's *depth*, which
/// survives reordering as its place in the list does not. Later turns than fit get no key.
type Past = u64;
/// Keys are taken between each of these depths and the next. Shallow ones outlive another ending,
/// and deep ones are rare even among players who open alike.
const DEPTHS: [u32; 9] = [7, 9, 11, 13, 15, 18, 22, 28, 48];
/// Careful players open so alike that those keys fill up. So a game that gets far is also filed
/// under the positions in which it first had so many cells empty, and under its last.
const MILESTONES: [u8; 4] = [16, 20, 24, 27];

/// Honest players meet because good moves are few, so the less obvious a swipe, the more it counts.
const REMOVAL_BITS: f32 = 1.0;
const OTHER_BITS: f32 = 1.5;
const AIMLESS_BITS: f32 = 6.0;
/// A game is aimless while it is behind the pace of removing a tile in every so many swipes.
const SWIPES_A_TILE: u32 = 4;

/// Some swipes of one line, added up.
#[derive(Clone, Copy)]
struct Turn {
    /// The line's swipe to the right or down.
    forward: Swipe,
    /// How many such swipes it amounts to, from 1 to 4.
    steps: u8,
    /// The set of cells that move. The gate is not among them.
    cells: u64,
    /// What they held before.
    contents: u64,
    /// How many cells were empty after its first swipe, and whether that swipe removed a tile.
    empty: u8,
    removes: bool,
    /// The numbers of its first and its last swipe.
    numbers: [u16; 2],
}

impl Screened for Position {
    fn read(&self, moves: &Moves<'_>) -> Reading {
        let (mut turns, end) = without_loops(*self, moves);
        add_up(&mut turns);
        let effects = describe(self, &turns);
        let mut keys = keys(self, &turns, &effects);
        if end.empty() >= MILESTONES[0] {
            keys.extend(late_keys(*self, moves));
        }
        Reading {
            whole: effects.iter().fold(0, |sum, effect| effect.views[1].wrapping_add(sum)),
            keys,
            effects,
            score: end.score(),
            is_cleared: end.is_cleared(),
        }
    }
}

/// A turn for each swipe on a way to the last position that visits none twice, and that position.
fn without_loops(mut position: Position, moves: &Moves<'_>) -> (Vec<Turn>, Position) {
    let mut turns = Vec::with_capacity(moves.len());
    let mut visited = Vec::with_capacity(moves.len() + 1);
    // Most positions are new, and this tells so without a search.
    let mut ever_seen = [false; 1 << FILTER_BITS];
    // A position's hash is its cells' weighted sum, less the start's.
    let mut hash = 0u64;
    let slot = |hash: u64| (hash >> (u64::BITS - FILTER_BITS)) as usize;
    for (number, swipe) in (1..).zip(moves.iter::<Position>()) {
        let (turn, lane) = (Turn::of(number, swipe, &position), position.lane(swipe));
        let before = weighted_sum(&position, lane);
        if position.play(swipe).is_err() {
            break;
        }
        let empty = position.empty();
        turns.push(Turn { empty, removes: empty > turn.empty, ..turn });
        visited.push(hash);
        ever_seen[slot(hash)] = true;
        hash = hash.wrapping_sub(before).wrapping_add(weighted_sum(&position, lane));
        if ever_seen[slot(hash)]
            && let Some(at) = visited.iter().rposition(|&seen| seen == hash)
        {
            visited.truncate(at);
            turns.truncate(at);
        }
    }
    (turns, position)
}

#[inline]
fn weighted_sum(position: &Position, lane: &Lane) -> u64 {
    static WEIGHTS: [u64; CELLS] = {
        let (mut weights, mut cell) = ([0; CELLS], 0);
        while cell < CELLS {
            weights[cell] = mix(mix(0, cell as u64), 0);
            cell += 1;
        }
        weights
    };
    let board = position.position_bytes();
    let weighted = |cell: Cell| WEIGHTS[cell.index()].wrapping_mul(board[cell.index()].into());
    lane.ring.into_iter().map(weighted).fold(weighted(lane.gate), u64::wrapping_add)
}

impl Turn {
    #[inline]
    fn of(number: u16, swipe: Swipe, before: &Position) -> Self {
        let (forward, steps) =
            if swipe.is_forward() { (swipe, 1) } else { (swipe.opposite(), RING as u8 - 1) };
        let ring = before.lane(forward).ring;
        let cells = ring.into_iter().map(Cell::bit).sum();
        let contents = gathered(before.position_bytes(), ring);
        let empty = before.empty();
        Self { forward, steps, cells, contents, empty, removes: false, numbers: [number; 2] }
    }
}

#[inline]
fn gathered(board: &[u8], ring: [Cell; RING]) -> u64 {
    ring.iter().fold(0, |bytes, cell| bytes << 8 | u64::from(board[cell.index()]))
}

/// Merges each turn into the last one of its line, if nothing has touched that line since.
fn add_up(turns: &mut Vec<Turn>) {
    let mut kept = 0;
    for next in 0..turns.len() {
        let turn = turns[next];
        let last_touch = turns[..kept].iter().rposition(|other| other.cells & turn.cells != 0);
        if let Some(at) = last_touch.filter(|&at| turns[at].forward == turn.forward) {
            turns[at].steps = (turns[at].steps + turn.steps) % RING as u8;
            turns[at].numbers[1] = turn.numbers[1];
            if turns[at].steps == 0 {
                turns.copy_within(at + 1..kept, at);
                kept -= 1;
            }
        } else {
            turns[kept] = turn;
            kept += 1;
        }
    }
    turns.truncate(kept);
}

fn describe(start: &Position, turns: &[Turn]) -> Vec<Effect> {
    let mut origins: [u8; CELLS] = std::array::from_fn(|cell| cell as u8);
    let mut swipes = 0;
    let describe_turn = |turn: &Turn| {
        let ring = start.lane(turn.forward).ring;
        let action = u64::from(turn.forward.code()) << 8 | u64::from(turn.steps);
        let views = [mix(action, turn.contents), mix(!action, gathered(&origins, ring))];
        let before = ring.map(|cell| origins[cell.index()]);
        for (at, origin) in before.into_iter().enumerate() {
            origins[ring[(at + usize::from(turn.steps)) % RING].index()] = origin;
        }
        let moves = turn.steps.min(RING as u8 - turn.steps);
        let gone = u32::from(turn.empty.saturating_sub(start.empty()));
        let bits = match (turn.removes, swipes >= (gone + 1) * SWIPES_A_TILE) {
            (true, _) => REMOVAL_BITS,
            (false, false) => OTHER_BITS,
            (false, true) => AIMLESS_BITS,
        };
        swipes += u32::from(moves);
        Effect { views, moves, numbers: turn.numbers, bits: bits * f32::from(moves) }
    };
    turns.iter().map(describe_turn).collect()
}

/// A key stands for a turn and for the turns that last touched each of its cells. Of the turns in
/// a band of depths, the one with the lowest key is kept, which does not depend on their order.
fn keys(start: &Position, turns: &[Turn], effects: &[Effect]) -> Vec<u64> {
    let mut lowest = [[u64::MAX; VIEWS]; DEPTHS.len() - 1];
    let mut last_touch = [(0, [0; VIEWS]); CELLS];
    for (at, (turn, effect)) in (0..Past::BITS).zip(turns.iter().zip(effects)) {
        let ring = start.lane(turn.forward).ring;
        let touches = ring.map(|cell| last_touch[cell.index()]);
        let past: Past = touches.iter().fold(1 << at, |past, (earlier, _)| past | earlier);
        for cell in ring {
            last_touch[cell.index()] = (past, effect.views);
        }
        let band = DEPTHS.iter().rposition(|&depth| depth <= past.count_ones());
        for (view, key) in
            band.and_then(|band| lowest.get_mut(band)).into_iter().flatten().enumerate()
        {
            let around = touches.iter().fold(0u64, |sum, (_, views)| sum.wrapping_add(views[view]));
            *key = mix(around, effect.views[view]).min(*key);
        }
    }
    lowest.into_iter().flatten().filter(|&key| key != u64::MAX).collect()
}

fn late_keys(mut position: Position, moves: &Moves<'_>) -> Vec<u64> {
    let hash = |it: &Position| it.position_bytes().iter().fold(0, |sum, &it| mix(sum, it.into()));
    let (mut keys, mut milestones) = (Vec::new(), MILESTONES.iter().peekable());
    for swipe in moves.iter::<Position>() {
        if position.play(swipe).is_err() {
            break;
        }
        keys.extend(milestones.next_if(|&&it| it == position.empty()).map(|_| hash(&position)));
    }
    keys.extend((!position.is_cleared()).then(|| hash(&position)));
    keys
}
