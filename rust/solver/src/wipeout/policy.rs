//! The policy: a rough guess at how each swipe changes a board's waste.
//!
//! Each swipe looks at the board through the same 8 units, from its gate and turned so that it goes
//! to the right. All 24 guesses together cost as much as the network's opinion of one board, so the
//! search asks the network only about the swipes that the policy likes. That buys a beam five times
//! as wide, and a par about 0.3 moves shorter.

use std::sync::LazyLock;

use plurisnake_core::wipeout::{Position, Swipe, TILES};

use super::layout::{Layout, Tile, Tiles};
use super::network::{
    ARRANGEMENT_ROWS, FirstLayer, MOVE, OUTPUT_ROWS, OUTPUT_SCALE, Sums, UNIT_SCALE, Weights,
};

pub const UNITS: usize = 8;
const SWIPES: usize = Swipe::COUNT as usize;

pub fn fitted() -> &'static Weights<UNITS> {
    static FITTED: LazyLock<Weights<UNITS>> =
        LazyLock::new(|| Weights::from_bytes(include_bytes!("policy.bin")));
    &FITTED
}

/// A board as each swipe sees it.
pub struct Views([Layout; 4]);

impl Views {
    pub fn new(position: &Position) -> Self {
        // The orientations in which left, right, up and down lead to the right.
        Self([2, 0, 5, 4].map(|orientation| Layout::new(position, orientation)))
    }

    /// The layout that a swipe looks through, and the colour of the gate that it looks from.
    #[inline]
    pub fn of(&self, swipe: Swipe) -> (&Layout, usize) {
        let layout = &self.0[usize::from(!swipe.is_row()) * 2 + usize::from(swipe.is_forward())];
        (layout, layout.rings[usize::from(swipe.code())].gate_colour)
    }
}

/// The policy for one layout. Its sums lie unit by unit, each with a place for every swipe.
pub struct Policy {
    first_layer: FirstLayer,
    /// By the count of tiles.
    outputs: Vec<(Sums, i16)>,
}

impl Policy {
    pub fn new(weights: &Weights<UNITS>, views: &Views) -> Self {
        let gather = |row_of: &dyn Fn(&Layout, usize) -> usize| {
            let mut sums = Sums::ZERO;
            for (at, (layout, gate)) in Swipe::all().map(|swipe| views.of(swipe)).enumerate() {
                for (unit, &weight) in weights.0[row_of(layout, gate)].iter().enumerate() {
                    sums.0[unit * SWIPES + at] = weight;
                }
            }
            sums
        };
        let empty_board = gather(&|layout, gate| ARRANGEMENT_ROWS + layout.arrangements[gate]);
        let input = |slot, tile: Tile| gather(&|layout, gate| layout.feature(gate, slot, tile));
        let output = |count| (gather(&|_, _| OUTPUT_ROWS + count), weights.bias(count) as i16);
        Self {
            first_layer: FirstLayer::new(empty_board, input),
            outputs: (0..=TILES).map(output).collect(),
        }
    }

    /// What each swipe adds to the waste.
    #[inline(always)]
    pub fn guesses(&self, tiles: &Tiles) -> [i16; SWIPES] {
        // With this factor, the high half of a unit's 32-bit product is in the scale of `MOVE`.
        const LIFT: i16 =
            (MOVE * (1 << 16) / (UNIT_SCALE as i32).pow(2) / OUTPUT_SCALE as i32) as i16;
        let (outputs, bias) = &self.outputs[usize::from(tiles.count())];
        let mut terms = self.first_layer.sums(tiles);
        for (at, term) in terms.0.iter_mut().enumerate() {
            let value = (*term).clamp(0, UNIT_SCALE);
            let (weighted, lifted) = (value.wrapping_mul(outputs.0[at]), value.wrapping_mul(LIFT));
            *term = ((i32::from(weighted) * i32::from(lifted)) >> 16) as i16;
        }
        let mut guesses = [*bias; SWIPES];
        for unit in terms.0.as_chunks::<SWIPES>().0 {
            for swipe in 0..SWIPES {
                guesses[swipe] = guesses[swipe].wrapping_add(unit[swipe]);
            }
        }
        guesses
    }
}
