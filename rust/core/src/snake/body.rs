//! The cells of one snake, in one register.

use std::fmt;

use super::geometry::{CELLS, Cell};
use crate::grid;

/// A chain of cells with a head and a tail. A colour has seven circles, so seven is the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Body {
    /// A byte for each cell, with the head's lowest.
    chain: u64,
    /// The same cells as a set.
    set: u64,
    length: u8,
}

impl Body {
    /// The body with a new head in front of the old one.
    #[inline]
    pub fn grown(self, head: Cell) -> Self {
        let chain = self.chain << 8 | u64::from(head.0);
        Self { chain, set: self.set | head.bit(), length: self.length + 1 }
    }

    /// The body with a new tail behind the old one.
    #[inline]
    pub(super) fn trailed(self, tail: Cell) -> Self {
        let chain = self.chain | u64::from(tail.0) << (8 * self.length);
        Self { chain, set: self.set | tail.bit(), length: self.length + 1 }
    }

    /// The body after its head has stepped to `cell`.
    #[inline]
    fn stepped(self, cell: Cell) -> Self {
        let chain = (self.chain << 8 | u64::from(cell.0)) & ((1 << (8 * self.length)) - 1);
        Self { chain, set: self.set ^ self.tail().bit() ^ cell.bit(), length: self.length }
    }

    #[inline]
    pub fn head(self) -> Cell {
        grid::Cell(self.chain as u8)
    }

    #[inline]
    pub fn tail(self) -> Cell {
        grid::Cell((self.chain >> (8 * (self.length - 1))) as u8)
    }

    #[inline]
    pub fn set(self) -> u64 {
        self.set
    }

    pub fn length(self) -> u8 {
        self.length
    }

    /// Numbers its cells from 1 at the head, in a plane of zeros that has a spare place at its end.
    #[inline(always)]
    pub(super) fn number(self, plane: &mut [i16; CELLS + 1]) {
        // A loop of a fixed length is never mispredicted. Past the tail it writes to the spare.
        let padded = self.chain | u64::from_le_bytes([CELLS as u8; 8]) << (8 * self.length);
        for (number, cell) in (1..=7).zip(padded.to_le_bytes()) {
            plane[usize::from(cell)] = number;
        }
    }

    /// From the head to the tail.
    #[inline]
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.length).map(move |at| grid::Cell((self.chain >> (8 * at)) as u8))
    }
}

/// Written as the link that would make it.
impl fmt::Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.head())?;
        self.cells().skip(1).try_for_each(|cell| write!(f, "+{cell}"))
    }
}

/// A snake in the course of a slide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slider {
    pub(super) body: Body,
    /// The set of cells under all other snakes.
    pub(super) others: u64,
    /// The set of cells that it has lain on since the slide began.
    pub(super) covered: u64,
}

impl Slider {
    #[inline]
    pub fn body(self) -> Body {
        self.body
    }

    /// The snake after its head has stepped to `cell`.
    #[inline]
    pub fn stepped(self, cell: Cell) -> Self {
        Self { body: self.body.stepped(cell), covered: self.covered | cell.bit(), ..self }
    }

    /// A head alone at `cell`, among the same other snakes. Nothing of its own is ever in its way.
    #[inline]
    pub fn bare_head(self, cell: Cell) -> Self {
        Self { body: Body::default().grown(cell), covered: 0, ..self }
    }
}
