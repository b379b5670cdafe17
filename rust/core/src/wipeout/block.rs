//! Interleaved games: each cell of 32 boards fills one vector register.
//!
//! With no branch and no look-up, a swipe reads and writes every line and heeds only its own.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::options::Options;
use super::position::{COLOURS, EMPTY, Position, SHAPE_BIT};
use super::swipe::{self, CELLS, LINES};

pub(super) const GAMES: usize = 32;
const WIDTH: usize = swipe::WIDTH as usize;

/// The cells, then the moves left.
pub(super) const OBSERVED: usize = CELLS + 1;
/// An observed tile is its position byte. An empty cell comes next, and then the gates.
const OBSERVED_EMPTY: u8 = 2 * COLOURS as u8;
const FIRST_GATE: u8 = OBSERVED_EMPTY + 1;
pub(super) const HIGHEST_OBSERVED: u8 = FIRST_GATE + OBSERVED_EMPTY - 1;

/// The code of a swipe of no line.
pub(super) const REST: u8 = u8::MAX;

#[derive(Clone)]
#[repr(align(32))]
pub(super) struct Block {
    cells: [[u8; GAMES]; CELLS],
    gates: [[u8; GAMES]; LINES],
    moves_left: [u16; GAMES],
}

impl Block {
    pub const UNUSED: Self =
        Self { cells: [[0; GAMES]; CELLS], gates: [[0; GAMES]; LINES], moves_left: [0; GAMES] };

    pub fn get(&self, game: usize, options: Options) -> Position {
        Position {
            cells: from_fn(|at| self.cells[at][game]),
            gates: from_fn(|line| self.gates[line][game]),
            moves_left: self.moves_left[game],
            options,
        }
    }

    #[inline]
    pub fn put(&mut self, game: usize, position: &Position) {
        self.cells.iter_mut().zip(&position.cells).for_each(|(cell, &byte)| cell[game] = byte);
        self.gates.iter_mut().zip(&position.gates).for_each(|(gate, &along)| gate[game] = along);
        self.moves_left[game] = position.moves_left;
    }

    pub fn moves_left(&self, game: usize) -> u16 {
        self.moves_left[game]
    }

    pub fn score(&self, game: usize, options: Options) -> u32 {
        let empty = self.cells.iter().map(|cell| u8::from(cell[game] == EMPTY)).sum();
        options.score(empty, self.moves_left[game])
    }

    /// Plays a swipe in each game that has a move left and is not idle, and notes it in `log`.
    #[inline(always)]
    pub fn swipe<S: Simd>(&mut self, simd: S, swipes: &[u8], idle: &[bool], log: &mut [u8; GAMES]) {
        let mut codes = [REST; GAMES];
        let games = codes.iter_mut().zip(&mut self.moves_left);
        for ((code, moves_left), (&swipe, &is_idle)) in games.zip(swipes.iter().zip(idle)) {
            let plays = !is_idle & (*moves_left > 0);
            *code = if plays { swipe } else { REST };
            *moves_left -= u16::from(plays);
        }
        let codes = u8x32::load_array(simd, codes);
        codes.simd_eq(REST).select(u8x32::load_array_ref(simd, log), codes).store_array(log);
        self.turn(codes);
    }

    #[inline(always)]
    fn turn<S: Simd>(&mut self, codes: u8x32<S>) {
        let load = |bytes: &[u8; GAMES]| u8x32::load_array_ref(codes.simd, bytes);
        let lines = codes >> 1;
        let is_row = |row: usize| lines.simd_eq(row as u8);
        let is_column = |column: usize| lines.simd_eq((WIDTH + column) as u8);

        let (mut before, mut gate) = ([codes; WIDTH], codes);
        for across in 0..WIDTH {
            gate = is_row(across).select(load(&self.gates[across]), gate);
            gate = is_column(across).select(load(&self.gates[WIDTH + across]), gate);
            for (along, byte) in before.iter_mut().enumerate() {
                *byte = is_row(across).select(load(&self.cells[across * WIDTH + along]), *byte);
                *byte = is_column(across).select(load(&self.cells[along * WIDTH + across]), *byte);
            }
        }
        let after = turned(before, gate, codes);
        for (row, cells) in self.cells.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                let bytes = is_row(row).select(after[column], load(cell));
                is_column(column).select(after[row], bytes).store_array(cell);
            }
        }
    }

    #[inline(always)]
    pub fn standings<S: Simd>(
        &self,
        simd: S,
        options: Options,
        scores: &mut [u32],
        over: &mut [bool],
    ) {
        let mut empty = u8x32::splat(simd, 0);
        for cell in &self.cells {
            empty = u8x32::load_array_ref(simd, cell).simd_eq(EMPTY).select(empty + 1, empty);
        }
        let games = empty.as_array().iter().zip(&self.moves_left);
        for ((&empty, &moves_left), (score, over)) in games.zip(scores.iter_mut().zip(over)) {
            (*score, *over) = (options.score(empty, moves_left), moves_left == 0);
        }
    }

    #[inline(always)]
    pub fn observe<S: Simd>(&self, simd: S, rows: &mut [[i16; OBSERVED]]) {
        let mut observed = [[0; GAMES]; CELLS];
        for row in 0..WIDTH {
            let gates = u8x32::load_array_ref(simd, &self.gates[row]);
            for column in 0..WIDTH {
                let at = row * WIDTH + column;
                let tiles = u8x32::load_array_ref(simd, &self.cells[at]).min(OBSERVED_EMPTY);
                let is_gate = gates.simd_eq(column as u8);
                is_gate.select(tiles + FIRST_GATE, tiles).store_array(&mut observed[at]);
            }
        }
        let (eights, last_four) = observed.as_chunks_mut::<8>();
        for cells in &mut *eights {
            transpose::<S, 8>(simd, cells);
        }
        transpose::<S, 4>(simd, last_four);

        for (game, (row, &moves_left)) in rows.iter_mut().zip(&self.moves_left).enumerate() {
            for (nth, cells) in eights.iter().enumerate() {
                widen::<8>(cells, game, &mut row[8 * nth..]);
            }
            widen::<4>(last_four, game, &mut row[CELLS - 4..]);
            row[CELLS] = moves_left.cast_signed();
        }
    }
}

/// Shuffles `N` cells, a power of two, until those of each game lie side by side.
#[inline(always)]
pub(super) fn transpose<S: Simd, const N: usize>(simd: S, cells: &mut [[u8; GAMES]]) {
    for round in 1..=N.ilog2() {
        let apart = N >> round;
        for pair in 0..N / 2 {
            let at = pair + (pair & !(apart - 1));
            let upper = u8x32::load_array_ref(simd, &cells[at + apart]);
            let (lower, upper) = u8x32::load_array_ref(simd, &cells[at]).interleave(upper);
            lower.store_array(&mut cells[at]);
            upper.store_array(&mut cells[at + apart]);
        }
    }
}

/// Copies one game's `N` transposed cells.
#[inline(always)]
fn widen<const N: usize>(cells: &[[u8; GAMES]], game: usize, out: &mut [i16]) {
    let bytes = &cells.as_flattened()[N * game..][..N];
    for at in 0..N {
        out[at] = bytes[at].into();
    }
}

/// Lines after their swipes. `gate` is how far along each its gate is.
#[inline(always)]
fn turned<S: Simd>(line: [u8x32<S>; WIDTH], gate: u8x32<S>, codes: u8x32<S>) -> [u8x32<S>; WIDTH] {
    let is_forward = (codes & 1).simd_eq(1);
    let (mut moved, mut hopper, mut gate_byte) = (line, codes, codes);
    for at in 0..WIDTH {
        moved[at] = is_forward.select(line[(at + WIDTH - 1) % WIDTH], line[(at + 1) % WIDTH]);
        hopper = gate.simd_eq(at as u8).select(moved[at], hopper);
        gate_byte = gate.simd_eq(at as u8).select(line[at], gate_byte);
    }

    let (is_gap, is_twin) = (hopper.simd_eq(EMPTY), hopper.simd_eq(gate_byte));
    let landed = is_gap.select(gate_byte, is_twin.select(hopper | EMPTY, hopper ^ SHAPE_BIT));
    let new_gate = (is_gap | is_twin).select(gate_byte, gate_byte ^ SHAPE_BIT);
    for (at, byte) in moved.iter_mut().enumerate() {
        // The gate's byte was moved along with the others, to just where the hopper lands.
        let follows_gate = |steps: usize| gate.simd_eq(((at + WIDTH - steps) % WIDTH) as u8);
        let is_landing = is_forward.select(follows_gate(1), follows_gate(WIDTH - 1));
        *byte = follows_gate(0).select(new_gate, is_landing.select(landed, *byte));
    }
    moved
}
