//! A whole list of swipes at once, for the verifier.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use super::position::{Position, hop_of, turn_lane};
use super::swipe::{CELLS, Cell, Lane, Swipe, TILES, WIDTH};
use crate::rules::Rules;

/// Tables have room for any index that so many bits can hold, so that no loop checks a bound.
const CODES: usize = 32;
const PLACES: usize = 64;
/// A row or a column in which nothing lies.
const NOWHERE: u8 = 15;

/// What a swipe does to the row and the column of each tile.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Shift {
    /// For each place along the line, how far its tile moves. Only the hopper moves by `hop`.
    steps: [u8; 16],
    /// These have one byte four times over, as which it fills a register sooner.
    hop: u32,
    row: u32,
    column: u32,
    gate: u8,
}

static SHIFTS: [[Shift; WIDTH as usize]; Swipe::COUNT as usize] = {
    const fn along(swipe: Swipe, cell: Cell) -> u8 {
        if swipe.is_row() { cell.column() } else { cell.row() }
    }
    const fn repeated(byte: u8) -> u32 {
        u32::from_ne_bytes([byte; 4])
    }
    let blank = Shift { steps: [0; 16], hop: 0, row: 0, column: 0, gate: 0 };
    let mut shifts = [[blank; WIDTH as usize]; Swipe::COUNT as usize];
    let mut at = 0;
    while at < Swipe::COUNT * WIDTH {
        let (swipe, gate) = (Swipe(at / WIDTH), at % WIDTH);
        let (lane, shift) = (Lane::of(swipe, gate), &mut shifts[swipe.0 as usize][gate as usize]);
        let mut nth = 0;
        while nth < lane.ring.len() {
            let from = along(swipe, lane.ring[nth]);
            let step = along(swipe, lane.ring[(nth + 1) % lane.ring.len()]).wrapping_sub(from);
            (shift.steps[from as usize], shift.hop) = (step, repeated(step));
            nth += 1;
        }
        shift.row = repeated(if swipe.is_row() { lane.gate.row() } else { NOWHERE - 1 });
        shift.column = repeated(if swipe.is_row() { NOWHERE - 1 } else { lane.gate.column() });
        shift.gate = lane.gate.index() as u8;
        at += 1;
    }
    shifts
};

/// Moves no byte until the end. Each tile, or gap, keeps its place in `cells`, while two registers
/// follow its row and its column; only the one that hops is looked at. That takes about half the time
/// of moving five bytes a swipe, which wait for each other in memory.
#[inline(always)]
pub(super) fn follow_tiles<S: Simd>(simd: S, position: &mut Position, codes: &[u8]) {
    let shift = |code: usize| &SHIFTS[code][usize::from(position.gates[code / 2])];
    let shifts: [&Shift; CODES] = from_fn(|code| shift(code % usize::from(Swipe::COUNT)));
    let mut cells = [0_u32; PLACES];
    cells[..CELLS].copy_from_slice(&position.cells.map(u32::from));
    let (mut rows, mut columns) = ([NOWHERE; 32], [NOWHERE; 32]);
    let mut homes = [0_u8; PLACES];
    for tile in 0..TILES {
        let (row, nth) = (tile as u8 / (WIDTH - 1), tile as u8 % (WIDTH - 1));
        let column = nth + u8::from(nth >= position.gates[usize::from(row)]);
        (rows[tile], columns[tile], homes[tile]) = (row, column, row * WIDTH + column);
    }

    let spread = |word: u32| -> u8x32<S> { fearless_simd::u32x8::splat(simd, word).bitcast() };
    let (mut at_row, mut at_column) =
        (u8x32::load_array(simd, rows), u8x32::load_array(simd, columns));
    let none = u8x32::splat(simd, 0);
    for &code in codes {
        let shift = shifts[usize::from(code) % CODES];
        let steps = u8x32::block_splat(u8x16::load_array_ref(simd, &shift.steps));
        let right = at_row
            .simd_eq(spread(shift.row))
            .select(steps.swizzle_dyn_within_blocks(at_column), none);
        let down = at_column
            .simd_eq(spread(shift.column))
            .select(steps.swizzle_dyn_within_blocks(at_row), none);
        (at_row, at_column) = (at_row + down, at_column + right);

        let tile = (right | down).simd_eq(spread(shift.hop)).to_bitmask() as u32;
        let hopper = usize::from(homes[tile.trailing_zeros() as usize]) % PLACES;
        let gate = usize::from(shift.gate) % PLACES;
        [cells[hopper], cells[gate]] = hop_of(cells[hopper], cells[gate]).map(u32::from);
    }

    position.cells = from_fn(|at| cells[at] as u8);
    let ends = at_row * WIDTH + at_column;
    for (&end, &home) in ends.as_array().iter().zip(&homes).take(TILES) {
        position.cells[usize::from(end)] = cells[usize::from(home) % PLACES] as u8;
    }
}

/// What each byte adds to the CRC-32 of the position bytes, by its cell and its low half. A CRC is
/// the exclusive or of these and of a constant.
static CRC_PARTS: [[u32; 16]; PLACES] = {
    const POLYNOMIAL: u32 = 0xEDB8_8320;
    let mut parts = [[0; 16]; PLACES];
    let mut at = 0;
    while at < CELLS * 16 {
        let (cell, half) = (at / 16, at as u32 % 16);
        let (mut part, mut bits) = (if half == 15 { 0xff } else { half }, 8 * (CELLS - cell));
        while bits > 0 {
            (part, bits) = (part >> 1 ^ (POLYNOMIAL * (part & 1)), bits - 1);
        }
        parts[cell][half as usize] = part;
        at += 1;
    }
    parts
};

/// Plays the swipes, and says whether each gave its check. The CRC is brought up to date from the
/// six cells that changed, in about a third of the time that hashing all 36 takes.
#[inline(always)]
pub(super) fn follow_checks(position: &mut Position, codes: &[u8], checks: &[u32]) -> bool {
    let lanes: [&Lane; CODES] = from_fn(|code| position.lane(Swipe(code as u8 % Swipe::COUNT)));
    // The cells are words because a word that was just stored is read back sooner than a byte.
    let mut cells = [0_u32; 256];
    cells[..CELLS].copy_from_slice(&position.cells.map(u32::from));
    let (mut crc, mut differences) = (position.check(), 0);
    for (&code, &check) in codes.iter().zip(checks) {
        turn_lane(&mut cells, lanes[usize::from(code) % CODES], |cell, before, after| {
            let parts = &CRC_PARTS[cell % PLACES];
            crc ^= parts[before as usize % 16] ^ parts[after as usize % 16];
        });
        differences |= crc ^ check;
    }
    position.cells = from_fn(|at| cells[at] as u8);
    differences == 0
}
