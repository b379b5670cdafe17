//! A board as the network sees it.
//!
//! Lines wrap, so only a cell's place relative to a gate matters. So does only whether a tile has
//! the shape of its own gate, and not what that shape is.

use std::hint::select_unpredictable;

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

/// What lies in each slot, four bits to a slot. The slots are the cells without a gate.
///
/// Two boards of a layout are equal only if the same moves clear both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiles(pub u128);

impl Tiles {
    const BITS: usize = Tile::KINDS.ilog2() as usize;
    /// The slots in 64 bits. Shifts keep to one half, since WebAssembly has none of 128 bits.
    const HALF: usize = 64 / Self::BITS;
    /// The lowest bit of every slot.
    const ONES: u128 = u128::MAX / (Tile::KINDS as u128 - 1);

    #[inline(always)]
    pub fn get(self, slot: usize) -> Tile {
        let half = select_unpredictable(slot < Self::HALF, self.0 as u64, (self.0 >> 64) as u64);
        Tile((half >> (slot % Self::HALF * Self::BITS)) as u8 % Tile::KINDS as u8)
    }

    /// The bits of a board with nothing but this tile.
    #[inline(always)]
    fn only(slot: usize, tile: Tile) -> u128 {
        let half = u128::from(u64::from(tile.0) << (slot % Self::HALF * Self::BITS));
        select_unpredictable(slot < Self::HALF, half, half << 64)
    }

    /// The lowest bit of each slot whose colour bits are not all zero.
    #[inline(always)]
    fn coloured(bits: u128) -> [u64; 2] {
        let of_half = |half: u64| (half >> 1 | half >> 2 | half >> 3) & Self::ONES as u64;
        [of_half(bits as u64), of_half((bits >> 64) as u64)]
    }

    /// A bit for each tile. The two halves of the board are interleaved, to fit one register.
    #[inline(always)]
    fn marks(self) -> u64 {
        let [low, high] = Self::coloured(self.0);
        low | high << 1
    }

    #[inline(always)]
    pub fn count(self) -> u8 {
        self.marks().count_ones() as u8
    }

    /// The slots that hold a tile.
    #[inline(always)]
    pub fn occupied(self) -> impl Iterator<Item = (usize, Tile)> {
        let halves = [self.0 as u64, (self.0 >> 64) as u64];
        bits(self.marks()).map(move |mark| {
            let (half, nth) = (mark % 2, mark / Self::BITS);
            let tile = (halves[half] >> (nth * Self::BITS)) as u8 % Tile::KINDS as u8;
            (half * Self::HALF + nth, Tile(tile))
        })
    }

    /// What becomes of the board when the gate of this colour flips.
    #[inline(always)]
    fn after_flip_of(self, colour: usize) -> Self {
        let twins = u64::from(Tile::twin(colour).0) * Self::ONES as u64;
        let [low, high] = Self::coloured(self.0 ^ (u128::from(twins) << 64 | u128::from(twins)));
        Self(self.0 ^ Self::ONES ^ (u128::from(high) << 64 | u128::from(low)))
    }
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The slots that a swipe moves, in the order of [`plurisnake_core::wipeout::Lane::ring`].
#[derive(Clone, Copy)]
pub struct Ring {
    pub slots: [usize; 5],
    pub gate_colour: usize,
    /// The bits of all other slots.
    others: u128,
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
            .map(|lane| {
                let slots = lane.ring.map(|cell| cells.partition_point(|&other| other < cell));
                let own = slots.map(|slot| Tiles::only(slot, Tile(Tile::KINDS as u8 - 1)));
                Ring { slots, gate_colour: colour_at(lane.gate), others: !own.iter().sum::<u128>() }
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
        let tile = |cell: &Cell| tile_of[usize::from(bytes[cell.index()]) % Tile::KINDS];
        Tiles(self.cells.iter().enumerate().map(|(slot, cell)| Tiles::only(slot, tile(cell))).sum())
    }

    /// The board after a swipe. It has no branches, since no processor could predict them.
    #[inline(always)]
    pub fn after(&self, tiles: Tiles, swipe: Swipe) -> Tiles {
        let Ring { slots, gate_colour, others } = &self.rings[usize::from(swipe.code())];
        let (hopper, twin) = (tiles.get(slots[4]), Tile::twin(*gate_colour));
        let flips = (hopper != Tile::NONE) & (hopper != twin);
        let made_or_removed = Tile(hopper.0 ^ twin.0);
        let landed = select_unpredictable(flips, hopper.flipped(), made_or_removed);

        let mut moved = Tiles(tiles.0 & others | Tiles::only(slots[0], landed));
        for nth in 0..4 {
            moved.0 |= Tiles::only(slots[nth + 1], tiles.get(slots[nth]));
        }
        select_unpredictable(flips, moved.after_flip_of(*gate_colour), moved)
    }

    /// How many tiles each swipe leaves.
    #[inline(always)]
    pub fn counts_after(&self, tiles: Tiles) -> [u8; Swipe::COUNT as usize] {
        // Bytes are quicker to index than bits.
        let pairs = tiles.0.to_le_bytes();
        let mut counts = [tiles.count(); _];
        for (count, ring) in counts.iter_mut().zip(&self.rings) {
            let slot = ring.slots[4];
            let hopper = Tiles(pairs[slot / 2 % pairs.len()].into()).get(slot % 2);
            *count += u8::from(hopper == Tile::NONE);
            *count -= u8::from(hopper == Tile::twin(ring.gate_colour));
        }
        counts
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
