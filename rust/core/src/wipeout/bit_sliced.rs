//! Up to 256 games from one start, for the verifier. Each has one bit of every vector register.
//!
//! A cell is four registers, for the low four bits of its position byte. A step gathers the line
//! that each game swipes, turns them all at once, and writes the differences back.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::block::{REST, transpose};
use super::position::Position;
use super::swipe::{CELLS, LINES, Swipe};
use crate::cpu::level;
use crate::rules::Tally;

/// Game `g` has bit `g / BYTES` of a register's byte `g % BYTES`.
const BYTES: usize = 32;
const GAMES: usize = 8 * BYTES;
const CODE_BITS: usize = 5;
/// A step takes about as long as this many single swipes.
const SWIPES_A_STEP: usize = 40;

/// The shape, and then the colour's bits. An empty cell has all four set.
type Cell<S> = [u8x32<S>; 4];
/// For each cell of a forward lane, with the gate last, its index in each line.
type Lanes = [[u8; LINES]; 6];

/// What each list of swipes earns, unless they are too many, or too few to gain by this.
pub(super) fn tallies(start: &Position, games: &[&[u8]]) -> Option<Vec<Option<Tally>>> {
    let played = || games.iter().map(|codes| codes.len().min(start.moves_left.into()));
    let steps = played().max()?;
    if games.len() > GAMES || played().sum::<usize>() <= SWIPES_A_STEP * steps {
        return None;
    }
    let empty = dispatch!(level(), simd => empty_after(simd, start, games, steps));
    let tally = |(codes, &empty): (&&[u8], &u8)| {
        let moves_left = start.moves_left.checked_sub(codes.len().try_into().ok()?)?;
        let score = start.options.score(empty, moves_left);
        Some(Tally { score, empty: Some(empty), moves_left: Some(moves_left) })
    };
    Some(games.iter().zip(empty.as_flattened()).map(tally).collect())
}

/// How many cells are empty in each game after so many steps. A game that has ended rests.
#[inline(always)]
fn empty_after<S: Simd>(
    simd: S,
    start: &Position,
    games: &[&[u8]],
    steps: usize,
) -> [[u8; BYTES]; 8] {
    let zero = u8x32::splat(simd, 0);
    let mut cells = [[zero; 4]; CELLS];
    for (cell, byte) in cells.iter_mut().zip(start.cells) {
        for (bit, plane) in cell.iter_mut().enumerate() {
            *plane = u8x32::splat(simd, (byte >> bit & 1) * u8::MAX);
        }
    }
    let mut lanes: Lanes = [[0; LINES]; 6];
    for swipe in Swipe::all().filter(|swipe| swipe.is_forward()) {
        let lane = start.lane(swipe);
        for (indices, cell) in lanes.iter_mut().zip(lane.ring.into_iter().chain([lane.gate])) {
            indices[swipe.line()] = cell.0;
        }
    }

    for first in (0..steps).step_by(BYTES) {
        let squares = code_bits(simd, games, first);
        for step in 0..BYTES.min(steps - first) {
            let mut bits = [zero; CODE_BITS];
            for (plane, square) in bits.iter_mut().zip(&squares) {
                *plane = u8x32::load_array_ref(simd, &square[step]);
            }
            swipe(&mut cells, &lanes, bits);
        }
    }

    let mut empty = [[0; BYTES]; 8];
    for (bit, counts) in (0..).zip(&mut empty) {
        let mut count = zero;
        for cell in &cells {
            count += is_empty(cell) >> bit & 1;
        }
        count.store_array(counts);
    }
    empty
}

/// For each bit of a code, a register for each of the steps from `first` on.
#[inline(always)]
fn code_bits<S: Simd>(simd: S, games: &[&[u8]], first: usize) -> [[[u8; BYTES]; BYTES]; CODE_BITS] {
    let mut codes = [[[REST; BYTES]; BYTES]; 8];
    for (row, game) in codes.as_flattened_mut().iter_mut().zip(games) {
        let rest = game.get(first..).unwrap_or_default();
        match rest.first_chunk() {
            Some(whole) => *row = *whole,
            None => row[..rest.len()].copy_from_slice(rest),
        }
    }
    // Eight games are packed into each row first, which leaves five squares to transpose.
    let mut squares = [[[0; BYTES]; BYTES]; CODE_BITS];
    for row in 0..BYTES {
        let mut planes = [u8x32::splat(simd, 0); CODE_BITS];
        for square in codes.iter().rev() {
            let codes = u8x32::load_array_ref(simd, &square[row]);
            for (bit, plane) in (0..).zip(&mut planes) {
                *plane = (*plane + *plane) | (codes >> bit & 1);
            }
        }
        for (square, plane) in squares.iter_mut().zip(planes) {
            plane.store_array(&mut square[row]);
        }
    }
    for square in &mut squares {
        transpose::<S, BYTES>(simd, square);
    }
    squares
}

/// No colour has both of its upper bits set.
#[inline(always)]
fn is_empty<S: Simd>(cell: &Cell<S>) -> u8x32<S> {
    cell[2] & cell[3]
}

/// Plays the swipe in each game whose code has these bits.
#[inline(always)]
fn swipe<S: Simd>(cells: &mut [Cell<S>; CELLS], lanes: &Lanes, bits: [u8x32<S>; CODE_BITS]) {
    let [is_forward, ones, twos, fours, eights] = bits;
    let zero = u8x32::splat(is_forward.simd, 0);
    let (low, high) = (by_value(ones, twos), by_value(fours, eights));
    let mut is_line = [zero; LINES];
    for (line, games) in is_line.iter_mut().enumerate() {
        *games = low[line % 4] & high[line / 4];
    }

    let mut before = [[zero; 4]; 6];
    for (gathered, indices) in before.iter_mut().zip(lanes) {
        for (&index, &games) in indices.iter().zip(&is_line) {
            for (plane, &found) in gathered.iter_mut().zip(&cells[usize::from(index)]) {
                *plane |= found & games;
            }
        }
    }
    let after = turned(&before, is_forward);
    for ((change, new), indices) in before.iter_mut().zip(&after).zip(lanes) {
        change.iter_mut().zip(new).for_each(|(plane, &new)| *plane ^= new);
        for (&index, &games) in indices.iter().zip(&is_line) {
            for (plane, &change) in cells[usize::from(index)].iter_mut().zip(&*change) {
                *plane ^= change & games;
            }
        }
    }
}

/// The games in which these two bits make 0, 1, 2 and 3.
#[inline(always)]
fn by_value<S: Simd>(ones: u8x32<S>, twos: u8x32<S>) -> [u8x32<S>; 4] {
    [!ones & !twos, ones & !twos, !ones & twos, ones & twos]
}

/// A forward lane's five tiles and its gate, after a swipe in either direction.
#[inline(always)]
fn turned<S: Simd>(lane: &[Cell<S>; 6], is_forward: u8x32<S>) -> [Cell<S>; 6] {
    let [first, second, third, fourth, fifth, mut gate] = *lane;
    let hopper = select(is_forward, fifth, first);
    let mut differs = hopper[0] ^ gate[0];
    for bit in 1..4 {
        differs |= hopper[bit] ^ gate[bit];
    }
    let mut landed = select(is_empty(&hopper), gate, hopper);
    for plane in &mut landed {
        *plane |= !differs;
    }
    let flips = differs & !is_empty(&hopper);
    landed[0] ^= flips;
    gate[0] ^= flips;
    [
        select(is_forward, landed, second),
        select(is_forward, first, third),
        select(is_forward, second, fourth),
        select(is_forward, third, fifth),
        select(is_forward, fourth, landed),
        gate,
    ]
}

#[inline(always)]
fn select<S: Simd>(games: u8x32<S>, theirs: Cell<S>, mut others: Cell<S>) -> Cell<S> {
    for (plane, theirs) in others.iter_mut().zip(theirs) {
        *plane ^= (*plane ^ theirs) & games;
    }
    others
}
