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

/// The set of cells that a link of these `snakes` cuts off from a cell. A diagonal link that passes
/// one of its corners has an end just above it or just below it.
#[inline(always)]
pub(super) fn cut_off(cell: Cell, snakes: u64, links: &[u8; CELLS]) -> u64 {
    let (above, below) = (cell.bit() >> WIDTH & snakes, cell.bit() << WIDTH & snakes);
    let links_above = links[cell.index().saturating_sub(WIDTH.into())];
    let links_below = links[(cell.index() + usize::from(WIDTH)).min(CELLS - 1)];
    let beyond = |end: u64, links: u8, down: i8| {
        let has = |right| u64::from(links & direction_of(down, right) != 0);
        ((end << 1) * has(1)) | ((end >> 1) * has(-1))
    };
    beyond(above, links_above, 1) | beyond(below, links_below, -1)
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

#[inline(always)]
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

/// For each of a colour's three bits, the set of cells in whose colour it is 1.
#[inline(always)]
pub(super) fn bit_planes(colours: &[u8; CELLS]) -> [u64; 3] {
    const ONES: u64 = u64::MAX / 0xff;
    const GATHER_LOW_BITS: u64 = 0x0102_0408_1020_4080;
    let mut planes = [0; 3];
    for (bit, plane) in planes.iter_mut().enumerate() {
        *plane = u64::from(colours[CELLS - 1] >> bit & 1);
        for &word in colours.as_chunks::<8>().0.iter().rev() {
            let bits = u64::from_le_bytes(word) >> bit & ONES;
            *plane = *plane << 8 | bits.wrapping_mul(GATHER_LOW_BITS) >> 56;
        }
    }
    planes
}

/// The cells of a set that touch another of its cells with the same colour.
#[inline(always)]
pub(super) fn paired(cells: u64, colours: &[u8; CELLS]) -> u64 {
    // East, south-west, south and south-east, each with the cells that have no such neighbour.
    const WAYS: [(u8, u64); 4] =
        [(1, LAST_COLUMN), (WIDTH - 1, FIRST_COLUMN), (WIDTH, 0), (WIDTH + 1, LAST_COLUMN)];
    let ([low, middle, high], mut paired) = (bit_planes(colours), 0);
    for (shift, edge) in WAYS {
        let differs = (low ^ low >> shift) | (middle ^ middle >> shift) | (high ^ high >> shift);
        let firsts = cells & cells >> shift & !(edge | differs);
        paired |= firsts | firsts << shift;
    }
    paired
}
