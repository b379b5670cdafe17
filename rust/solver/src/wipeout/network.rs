//! The evaluation: how many more moves than tiles a board needs. That is its *waste*.
//!
//! Each gate looks at the board through the same 32 units. A unit adds up a weight for each tile,
//! clips the sum to 0..1 and squares it, and the waste is a weighted sum of all 192.

use std::sync::LazyLock;

use super::layout::{ARRANGEMENTS, GATES, Layout, TILE_FEATURES, Tile, Tiles};
use plurisnake_core::wipeout::{Swipe, TILES};

/// One move of waste.
pub const MOVE: i32 = 1024;
pub const UNITS: usize = 32;
const ALL_UNITS: usize = GATES * UNITS;

// The weights are rows of `UNITS`: one for each tile feature, then for each arrangement of gates,
// then the outputs for each count of tiles, then a bias for each count.
pub const ARRANGEMENT_ROWS: usize = TILE_FEATURES;
pub const OUTPUT_ROWS: usize = ARRANGEMENT_ROWS + ARRANGEMENTS;
pub const BIAS_ROWS: usize = OUTPUT_ROWS + TILES + 1;

// What 1.0 is in each kind of row.
pub const UNIT_SCALE: i16 = 256;
pub const OUTPUT_SCALE: i16 = 64;
pub const BIAS_SCALE: i16 = 256;
/// So that a clipped sum times an output fits 16 bits, and the total of all units 32.
pub const LARGEST_OUTPUT: i16 = i16::MAX / UNIT_SCALE;

/// The weights of the network, or of the policy, for any board.
pub struct Weights<const N: usize = UNITS>(pub Vec<[i16; N]>);

impl<const N: usize> Weights<N> {
    pub const ROWS: usize = BIAS_ROWS + (TILES + 1).div_ceil(N);

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let numbers: Vec<i16> =
            bytes.as_chunks().0.iter().map(|&n| i16::from_le_bytes(n)).collect();
        Self(numbers.as_chunks().0.to_vec())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    /// What is added to the output for a board with so many tiles.
    pub(super) fn bias(&self, count: usize) -> i32 {
        i32::from(self.0[BIAS_ROWS..].as_flattened()[count]) * MOVE / i32::from(BIAS_SCALE)
    }
}

impl Weights {
    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<Weights> =
            LazyLock::new(|| Weights::from_bytes(include_bytes!("weights.bin")));
        &FITTED
    }

    /// One row for each gate, side by side.
    fn gather(&self, row_of: impl Fn(usize) -> usize) -> Sums {
        let mut sums = Sums::ZERO;
        for (viewer, units) in sums.0.as_chunks_mut().0.iter_mut().enumerate() {
            *units = self.0[row_of(viewer)];
        }
        sums
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Sums(pub [i16; ALL_UNITS]);

impl Sums {
    pub const ZERO: Self = Self([0; ALL_UNITS]);

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for unit in 0..ALL_UNITS {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, other: &Self) {
        for unit in 0..ALL_UNITS {
            self.0[unit] = self.0[unit].wrapping_sub(other.0[unit]);
        }
    }
}

/// What the empty board and each tile add to the units' sums, on one layout.
pub(super) struct FirstLayer {
    empty_board: Sums,
    /// By slot, then by tile.
    inputs: Vec<Sums>,
}

impl FirstLayer {
    pub fn new(empty_board: Sums, input: impl Fn(usize, Tile) -> Sums) -> Self {
        let mut inputs = vec![Sums::ZERO; TILES * Tile::KINDS];
        for slot in 0..TILES {
            for tile in Tile::all() {
                inputs[slot * Tile::KINDS + usize::from(tile.0)] = input(slot, tile);
            }
        }
        Self { empty_board, inputs }
    }

    #[inline(always)]
    fn input(&self, slot: usize, tile: Tile) -> &Sums {
        &self.inputs[slot * Tile::KINDS + usize::from(tile.0)]
    }

    #[inline(always)]
    pub fn sums(&self, tiles: &Tiles) -> Sums {
        let mut sums = self.empty_board;
        for (slot, tile) in tiles.occupied() {
            sums.add(self.input(slot, tile));
        }
        sums
    }
}

/// The network for one layout.
pub struct Network {
    first_layer: FirstLayer,
    /// By the count of tiles.
    outputs: Vec<(Sums, i32)>,
}

impl Network {
    pub fn new(weights: &Weights, layout: &Layout) -> Self {
        let empty_board = weights.gather(|viewer| ARRANGEMENT_ROWS + layout.arrangements[viewer]);
        let input = |slot, tile| weights.gather(|viewer| layout.feature(viewer, slot, tile));
        let output = |count| (weights.gather(|_| OUTPUT_ROWS + count), weights.bias(count));
        Self {
            first_layer: FirstLayer::new(empty_board, input),
            outputs: (0..=TILES).map(output).collect(),
        }
    }

    #[inline(always)]
    pub fn waste(&self, tiles: &Tiles) -> i32 {
        let sums = self.first_layer.sums(tiles);
        self.output(tiles.count(), |unit| sums.0[unit])
    }

    /// Gives `visit` each swipe, with the count of tiles and the waste after it. A swipe
    /// changes few tiles, so its sums come from the board's for a fraction of the work.
    #[inline(always)]
    pub fn look_ahead(
        &self,
        layout: &Layout,
        tiles: &Tiles,
        mut visit: impl FnMut(Swipe, u8, i32),
    ) {
        let (mut sums, mut count) = (self.first_layer.empty_board, 0);
        let mut with_gate_flipped = [Sums::ZERO; GATES];
        for (slot, tile) in tiles.occupied() {
            count += 1;
            sums.add(self.input(slot, tile));
            with_gate_flipped[tile.colour()].subtract(self.input(slot, tile));
            with_gate_flipped[tile.colour()].add(self.input(slot, tile.flipped()));
        }
        for change in &mut with_gate_flipped {
            change.add(&sums);
        }

        for (swipe, ring) in Swipe::all().zip(&layout.rings) {
            let (gate, twin) = (ring.gate_colour, Tile::twin(ring.gate_colour));
            let mut before = ring.slots.map(|slot| tiles.get(slot));
            let (start, landed, count) = match before[4] {
                Tile::NONE => (&sums, twin, count + 1),
                hopper if hopper == twin => (&sums, Tile::NONE, count - 1),
                _ => {
                    before = before.map(|tile| tile.after_flip_of(gate));
                    (&with_gate_flipped[gate], before[4].flipped(), count)
                }
            };
            let after = [landed, before[0], before[1], before[2], before[3]];
            let (mut gone, mut come) = ([start; 5], [start; 5]);
            for (at, &slot) in ring.slots.iter().enumerate() {
                (gone[at], come[at]) = (self.input(slot, before[at]), self.input(slot, after[at]));
            }
            let sum = |unit: usize| {
                (0..5).fold(start.0[unit], |sum, at| {
                    sum.wrapping_sub(gone[at].0[unit]).wrapping_add(come[at].0[unit])
                })
            };
            visit(swipe, count, self.output(count, sum));
        }
    }

    #[inline(always)]
    fn input(&self, slot: usize, tile: Tile) -> &Sums {
        // All empty cells share one row of zeros, which so stays in the nearest cache.
        let slot = std::hint::select_unpredictable(tile == Tile::NONE, 0, slot);
        self.first_layer.input(slot, tile)
    }

    #[inline(always)]
    fn output(&self, count: u8, sum: impl Fn(usize) -> i16) -> i32 {
        const SCALE: i32 = UNIT_SCALE as i32 * UNIT_SCALE as i32 * OUTPUT_SCALE as i32;
        if count == 0 {
            return 0;
        }
        let (outputs, bias) = &self.outputs[usize::from(count)];
        let mut clipped = Sums::ZERO;
        for (unit, value) in clipped.0.iter_mut().enumerate() {
            *value = sum(unit).clamp(0, UNIT_SCALE);
        }
        // Written as products of two 16-bit numbers, which processors add in pairs.
        let mut total = 0;
        for unit in 0..ALL_UNITS {
            let (value, output) = (clipped.0[unit], outputs.0[unit]);
            total += i32::from(value.wrapping_mul(output)) * i32::from(value);
        }
        total / (SCALE / MOVE) + bias
    }
}
