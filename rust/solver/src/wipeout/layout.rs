//! A board as the network sees it.
//!
//! Lines wrap, so only a cell's place relative to a gate matters. So does only whether a tile has
//! the shape of its own gate, and not what that shape is.

use plurisnake_core::Rules;
use plurisnake_core::wipeout::{Cell, Position, Swipe, TILES, WIDTH};

pub const GATES: usize = WIDTH as usize;
/// The ways to turn and mirror a board. Each gives the network a different view of the same game.
pub const ORIENTATIONS: u64 = 8;
/// The ways that the other five gates can stand around one.
pub const ARRANGEMENTS: usize = 120;
/// A tile's place, its own gate's place, and whether their shapes differ.
pub const TILE_FEATURES: usize = Cell::COUNT * Cell::COUNT * 2;

/// What lies in a cell: 0 for nothing, else (colour + 1) × 2, plus 1 if its gate has the other shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(pub u8);

impl Tile {
    pub const NONE: Self = Self(0);
    /// Every tile is below this.
    pub const KINDS: usize = 16;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..GATES).flat_map(|colour| [Self::twin(colour), Self::twin(colour).flipped()])
    }

    /// The tile that this colour's gate removes.
    #[inline]
    pub fn twin(colour: usize) -> Self {
        Self((colour as u8 + 1) * 2)
    }

    #[inline]
    pub fn colour(self) -> usize {
        usize::from(self.0 / 2 - 1)
    }

    #[inline]
    pub fn flipped(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// What becomes of it when the gate of this colour flips.
    #[inline]
    pub fn after_flip_of(self, colour: usize) -> Self {
        Self(self.0 ^ u8::from(self.0 & !1 == Self::twin(colour).0))
    }
}

/// What lies in each slot. The slots are the cells without a gate.
pub struct Tiles(pub [Tile; TILES]);

impl Tiles {
    /// The slots that hold a tile.
    #[inline(always)]
    pub fn occupied(&self) -> impl Iterator<Item = (usize, Tile)> {
        let bits = self.0.iter().zip(0..).map(|(&tile, at)| u64::from(tile != Tile::NONE) << at);
        Cell::each_in(bits.sum()).map(|slot| (slot.index(), self.0[slot.index()]))
    }

    /// Equal for two boards of a layout only if the same moves clear both.
    pub fn key(&self) -> u128 {
        let pack = |half: &[Tile]| half.iter().fold(0, |key, tile| key << 4 | u64::from(tile.0));
        let (high, low) = self.0.split_at(TILES / 2);
        u128::from(pack(high)) << 64 | u128::from(pack(low))
    }
}

/// The slots that a swipe moves, in the order of [`plurisnake_core::wipeout::Lane::ring`].
#[derive(Clone, Copy)]
pub struct Ring {
    pub slots: [usize; 5],
    pub gate_colour: usize,
}

/// All that stays the same throughout a game.
pub struct Layout {
    /// By colour.
    gates: [Cell; GATES],
    cells: [Cell; TILES],
    pub rings: [Ring; Swipe::COUNT as usize],
    /// Where each cell is, seen from each gate.
    places: [[u8; Cell::COUNT]; GATES],
    /// How each gate sees the others stand, as a number below `ARRANGEMENTS`.
    pub arrangements: [usize; GATES],
}

impl Layout {
    pub fn new(position: &Position, orientation: u64) -> Self {
        let colour_at = |gate| position.piece(gate).expect("a gate is a piece").colour.index();
        let mut gates = position.gates();
        gates.sort_unstable_by_key(|&gate| colour_at(gate));
        let cells: Vec<Cell> = Cell::all().filter(|cell| !gates.contains(cell)).collect();
        let rings: Vec<Ring> = Swipe::all()
            .map(|swipe| position.lane(swipe))
            .map(|lane| Ring {
                slots: lane.ring.map(|cell| cells.partition_point(|&other| other < cell)),
                gate_colour: colour_at(lane.gate),
            })
            .collect();
        let board: Vec<Cell> = Cell::all().collect();
        let seen_from = |gate| std::array::from_fn(|at| place(board[at], gate, orientation));
        let places: [[u8; Cell::COUNT]; GATES] = gates.map(seen_from);
        Self {
            gates,
            cells: std::array::from_fn(|slot| cells[slot]),
            rings: std::array::from_fn(|code| rings[code]),
            places,
            arrangements: places.map(|seen| arrangement(gates.map(|gate| seen[gate.index()]))),
        }
    }

    #[inline(always)]
    pub fn tiles(&self, position: &Position) -> Tiles {
        let bytes = position.position_bytes();
        // Indexed by a position byte's low bits, where those of an empty cell are past every tile's.
        let mut tile_of = [Tile::NONE; Tile::KINDS];
        for (colour, gate) in self.gates.iter().enumerate() {
            let gate = usize::from(bytes[gate.index()]) % Tile::KINDS;
            (tile_of[gate], tile_of[gate ^ 1]) = (Tile::twin(colour), Tile::twin(colour).flipped());
        }
        let mut tiles = [Tile::NONE; TILES];
        for (tile, cell) in tiles.iter_mut().zip(&self.cells) {
            *tile = tile_of[usize::from(bytes[cell.index()]) % Tile::KINDS];
        }
        Tiles(tiles)
    }

    /// What the gate of colour `viewer` sees of a tile, as a number below `TILE_FEATURES`.
    #[inline]
    pub fn feature(&self, viewer: usize, slot: usize, tile: Tile) -> usize {
        let place = |cell: Cell| usize::from(self.places[viewer][cell.index()]);
        let (here, home) = (place(self.cells[slot]), place(self.gates[tile.colour()]));
        (here * Cell::COUNT + home) * 2 + usize::from(tile.0 & 1)
    }
}

/// Numbers the arrangement of gates in these places, one of which is a1.
fn arrangement(mut places: [u8; GATES]) -> usize {
    places.sort_unstable();
    // The Lehmer code of their columns, row by row.
    let columns = places.map(|place| place % WIDTH);
    (1..GATES).fold(0, |code, row| {
        let smaller = columns[row + 1..].iter().filter(|&&later| later < columns[row]);
        code * (GATES - row) + smaller.count()
    })
}

/// The index that `cell` would have if the board were oriented so, and rolled to put `gate` at a1.
fn place(cell: Cell, gate: Cell, orientation: u64) -> u8 {
    let [mirror_rows, mirror_columns, transpose] = [1, 2, 4].map(|bit| orientation & bit != 0);
    let offset = |to: u8, from: u8, mirror| {
        if mirror { (WIDTH + from - to) % WIDTH } else { (WIDTH + to - from) % WIDTH }
    };
    let down = offset(cell.row(), gate.row(), mirror_rows);
    let right = offset(cell.column(), gate.column(), mirror_columns);
    if transpose { right * WIDTH + down } else { down * WIDTH + right }
}
