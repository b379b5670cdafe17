//! The board, and what a swipe does to it.

use super::options::Options;
use super::swipe::{CELLS, Cell, LINES, Lane, Swipe, TILES, WIDTH};
use crate::cpu::vectorised;
use crate::deal::{Draws, Seed, coin_tosses, shuffled};
use crate::grid::{self, Colour};

pub(super) const COLOURS: usize = WIDTH as usize;
pub(super) const TILES_OF_A_COLOUR: usize = TILES / COLOURS;

/// The position byte of an empty cell. Any other is colour × 2 + shape.
pub const EMPTY: u8 = 255;
pub(super) const SHAPE_BIT: u8 = 1;

/// A tile or a gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub colour: Colour,
    pub is_circle: bool,
    pub is_gate: bool,
}

impl Piece {
    pub fn shape(self) -> &'static str {
        if self.is_circle { "circle" } else { "square" }
    }

    pub(super) fn byte(self) -> u8 {
        self.colour.0 * 2 + u8::from(self.is_circle)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The position bytes.
    pub(super) cells: [u8; CELLS],
    /// How far along each line its gate is: a column for each row, then a row for each column.
    pub(super) gates: [u8; LINES],
    pub(super) moves_left: u16,
    pub(super) options: Options,
}

impl Position {
    pub(super) fn dealt(seed: Seed, options: Options) -> Self {
        const SHUFFLING: usize = 2 * (COLOURS - 1) + TILES - 1;
        static DRAWS: Draws<{ SHUFFLING + 1 }> = Draws::for_shuffles(&[COLOURS, COLOURS, TILES]);
        vectorised(
            #[inline(always)]
            || Self::from_draws(&DRAWS.draw(seed), coin_tosses::<SHUFFLING, CELLS>(seed), options),
        )
    }

    #[inline(always)]
    fn from_draws(mut draws: &[u32], shapes: [u32; CELLS], options: Options) -> Self {
        let gate_columns = shuffled::<COLOURS, 1>(&mut draws);
        let gate_colours = shuffled::<COLOURS, 1>(&mut draws);
        let tiles = shuffled::<TILES, TILES_OF_A_COLOUR>(&mut draws);

        let mut cells = shapes.map(|shape| shape as u8);
        for (at, row) in cells.as_chunks_mut::<COLOURS>().0.iter_mut().enumerate() {
            let gate = usize::from(gate_columns[at]);
            for (nth, &colour) in tiles.as_chunks::<TILES_OF_A_COLOUR>().0[at].iter().enumerate() {
                row[nth + usize::from(nth >= gate)] += colour * 2;
            }
            row[gate] += gate_colours[at] * 2;
        }
        Self::new(cells, gate_columns, options.move_limit.get(), options)
    }

    /// `gate_columns` must hold each column once.
    #[inline]
    pub(super) fn new(
        cells: [u8; CELLS],
        gate_columns: [u8; COLOURS],
        moves_left: u16,
        options: Options,
    ) -> Self {
        let mut gates = [0; LINES];
        for (row, column) in (0..).zip(gate_columns) {
            gates[usize::from(row)] = column;
            gates[usize::from(WIDTH + column)] = row;
        }
        Self { cells, gates, moves_left, options }
    }

    /// Moves the line along. This is the whole of a swipe but for the move that it costs.
    ///
    /// ```
    /// # use plurisnake_core::{Rules, wipeout::Position};
    /// # let rest = "/.. [os] .. .. .. ../.. .. [ys] .. .. ../.. .. .. [gs] .. ../\
    /// #     .. .. .. .. [ts] ../.. .. .. .. .. [bs]";
    /// # let top_row_after = |row: &str, swipe: &str| {
    /// #     let board = format!("{row}{rest}");
    /// #     let mut position = Position::from_board(&board, 1, Default::default()).unwrap();
    /// #     position.turn(swipe.parse().unwrap());
    /// #     position.board_text().replace(rest, "")
    /// # };
    /// // The gate's twin vanishes, any other tile flips with the gate, and a gap makes a twin.
    /// assert_eq!(top_row_after("[rs] rs oc yc gc tc", "1L"), "[rs] oc yc gc tc ..");
    /// assert_eq!(top_row_after("[rs] bs oc yc gc tc", "1L"), "[rc] oc yc gc tc bc");
    /// assert_eq!(top_row_after("[rs] .. oc yc gc tc", "1L"), "[rs] oc yc gc tc rs");
    /// ```
    #[inline(always)]
    pub fn turn(&mut self, swipe: Swipe) {
        let lane = self.lane(swipe);
        turn_lane(&mut self.cells, lane, |_, _, _| ());
    }

    /// The cells that a swipe moves.
    #[inline]
    pub fn lane(&self, swipe: Swipe) -> &'static Lane {
        Lane::of(swipe, self.gates[swipe.line()])
    }

    pub fn moves_left(&self) -> u16 {
        self.moves_left
    }

    #[inline(always)]
    pub fn empty(&self) -> u8 {
        self.cells.iter().map(|&byte| u8::from(byte == EMPTY)).sum()
    }

    /// The gates, from the top row down.
    pub fn gates(&self) -> [Cell; COLOURS] {
        std::array::from_fn(|row| grid::Cell(row as u8 * WIDTH + self.gates[row]))
    }

    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        let byte = self.cells[cell.index()];
        (byte != EMPTY).then(|| Piece {
            colour: Colour(byte / 2),
            is_circle: byte & SHAPE_BIT != 0,
            is_gate: self.gates[usize::from(cell.row())] == cell.column(),
        })
    }
}

/// What lands when `hopper` passes `gate`, and what the gate becomes.
const fn hop(hopper: u8, gate: u8) -> [u8; 2] {
    match hopper {
        EMPTY => [gate, gate],
        twin if twin == gate => [EMPTY, gate],
        other => [other ^ SHAPE_BIT, gate ^ SHAPE_BIT],
    }
}

/// [`hop`] by the low halves of its two bytes, since no processor can predict its branches.
static HOPS: [[u8; 2]; 256] = {
    let mut hops = [[0; 2]; 256];
    let mut pair = 0;
    while pair < hops.len() {
        let (hopper, gate) = (pair as u8 / 16, pair as u8 % 16);
        hops[pair] = hop(if hopper == EMPTY % 16 { EMPTY } else { hopper }, gate);
        pair += 1;
    }
    hops
};

/// Tells `changed` of each cell of the lane, with what it held and what it holds.
#[inline(always)]
pub(super) fn turn_lane<const N: usize>(
    cells: &mut [u8; N],
    lane: &Lane,
    mut changed: impl FnMut(usize, u8, u8),
) {
    let (ring, gate) = (lane.ring.each_ref().map(|cell| cell.index()), lane.gate.index());
    let before @ [first, second, third, fourth, hopper] = ring.map(|at| cells[at]);
    let [landed, turned] = HOPS[usize::from(hopper << 4 | cells[gate])];
    changed(gate, cells[gate], turned);
    for (nth, moved) in [landed, first, second, third, fourth].into_iter().enumerate() {
        changed(ring[nth], before[nth], moved);
        cells[ring[nth]] = moved;
    }
    cells[gate] = turned;
}
