//! Which cells touch, and in which direction. A direction is a bit of a link mask.

use crate::grid;

pub const WIDTH: u8 = 7;
pub type Cell = grid::Cell<WIDTH>;
pub const CELLS: usize = Cell::COUNT;

/// Rows down and columns right for each direction: north, then clockwise.
const COMPASS: [(i8, i8); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// One step from a cell to another.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Step {
    /// Zero when the cells are not adjacent.
    pub direction: u8,
    /// A diagonal step passes between two cells. This is one of them…
    pub flank: Cell,
    /// …and this is the direction from it to the other, or zero for a straight step.
    pub across: u8,
}

#[inline]
pub(super) fn step(from: Cell, to: Cell) -> Step {
    STEPS[from.index()][to.index()]
}

/// The set of cells that touch this one by a side or a corner.
#[inline]
pub fn neighbours(cell: Cell) -> u64 {
    NEIGHBOURS[cell.index()]
}

/// The cells that touch this one by a corner. It stands in itself for those off the board.
#[inline]
pub(super) fn corners(cell: Cell) -> [Cell; 4] {
    static CORNERS: [[Cell; 4]; CELLS] = {
        let (mut corners, mut at) = ([[grid::Cell(0); 4]; CELLS], 0);
        while at < CELLS * 4 {
            let (cell, (down, right)): (Cell, _) =
                (grid::Cell((at / 4) as u8), COMPASS[at % 4 * 2 + 1]);
            let row = cell.row().wrapping_add_signed(down);
            let column = cell.column().wrapping_add_signed(right);
            let is_on_board = row < WIDTH && column < WIDTH;
            corners[at / 4][at % 4] =
                if is_on_board { grid::Cell(row * WIDTH + column) } else { cell };
            at += 1;
        }
        corners
    };
    CORNERS[cell.index()]
}

/// The neighbour in a direction, which must not lead off the board.
#[inline]
pub(super) fn towards(cell: Cell, direction: u8) -> Cell {
    const OFFSETS: [i8; 8] = {
        let mut offsets = [0; 8];
        let mut at = 0;
        while at < 8 {
            offsets[at] = COMPASS[at].0 * WIDTH as i8 + COMPASS[at].1;
            at += 1;
        }
        offsets
    };
    grid::Cell(cell.0.wrapping_add_signed(OFFSETS[direction.trailing_zeros() as usize % 8]))
}

#[inline]
pub(super) const fn reverse(direction: u8) -> u8 {
    direction.rotate_left(4)
}

const fn direction_of(down: i8, right: i8) -> u8 {
    let mut at = 0;
    while at < COMPASS.len() {
        if COMPASS[at].0 == down && COMPASS[at].1 == right {
            return 1 << at;
        }
        at += 1;
    }
    0
}

const fn plan_step(from: Cell, to: Cell) -> Step {
    let down = to.row() as i8 - from.row() as i8;
    let right = to.column() as i8 - from.column() as i8;
    Step {
        direction: direction_of(down, right),
        flank: grid::Cell(from.row() * WIDTH + to.column()),
        across: if down != 0 && right != 0 { direction_of(down, -right) } else { 0 },
    }
}

static STEPS: [[Step; CELLS]; CELLS] = {
    let mut steps = [[plan_step(grid::Cell(0), grid::Cell(0)); CELLS]; CELLS];
    let mut at = 0;
    while at < CELLS * CELLS {
        let (from, to) = (at / CELLS, at % CELLS);
        steps[from][to] = plan_step(grid::Cell(from as u8), grid::Cell(to as u8));
        at += 1;
    }
    steps
};

static NEIGHBOURS: [u64; CELLS] = {
    let mut sets = [0; CELLS];
    let mut at = 0;
    while at < CELLS * CELLS {
        let (from, to) = (at / CELLS, at % CELLS);
        sets[from] |= ((STEPS[from][to].direction != 0) as u64) << to;
        at += 1;
    }
    sets
};

const BOARD: u64 = (1 << CELLS) - 1;
const FIRST_COLUMN: u64 = BOARD / ((1 << WIDTH) - 1);
const LAST_COLUMN: u64 = FIRST_COLUMN << (WIDTH - 1);

/// The cells to the right of a set's, and those to the left.
#[inline(always)]
fn beside(cells: u64) -> (u64, u64) {
    ((cells & !LAST_COLUMN) << 1, (cells & !FIRST_COLUMN) >> 1)
}

/// The cells that touch a cell of the set and come after it.
#[inline(always)]
pub fn later_neighbours(cells: u64) -> u64 {
    let (right, left) = beside(cells);
    (right | (left | cells | right) << WIDTH) & BOARD
}

/// The cells that touch a cell of the set.
#[inline(always)]
pub fn around(cells: u64) -> u64 {
    let (right, left) = beside(cells);
    later_neighbours(cells) | left | (left | cells | right) >> WIDTH
}

/// The cells that touch a cell of the set by a side.
#[inline(always)]
pub(super) fn alongside(cells: u64) -> u64 {
    let (right, left) = beside(cells);
    (right | left | cells << WIDTH | cells >> WIDTH) & BOARD
}

/// The set of cells whose byte is `wanted`. Both must be under 128. It compares eight at a time.
#[inline(always)]
pub(super) fn cells_with(bytes: &[u8; CELLS], wanted: u8) -> u64 {
    const ONES: u64 = u64::MAX / 0xff;
    const GATHER_HIGH_BITS: u64 = 0x0002_0408_1020_4081;
    let (words, _) = bytes.as_chunks::<8>();
    words.iter().rfold(u64::from(bytes[CELLS - 1] == wanted), |set, &word| {
        let differences = u64::from_le_bytes(word) ^ (ONES * u64::from(wanted));
        let same = (ONES * 0x80 - differences) & (ONES * 0x80);
        set << 8 | same.wrapping_mul(GATHER_HIGH_BITS) >> 56
    })
}
