//! Links and slides as values and as text.

use std::fmt;

use super::geometry::{CELLS, Cell};
use crate::grid;
use crate::keyboard::plain_text;
use crate::notation::MoveError;
use crate::wording::{quoted, quoted_ascii};

/// The most steps that one slide may take.
pub const MAX_STEPS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Link = 0,
    Slide = 1,
}

impl Kind {
    const ALL: [Self; 2] = [Self::Link, Self::Slide];

    /// What stands between the cells in a move's text.
    fn joint(self) -> char {
        match self {
            Self::Link => '+',
            Self::Slide => '-',
        }
    }
}

/// A kind and some cells of the board. It need not be legal, or even have two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move<'a> {
    /// The kind, then the cells.
    pub(super) code: &'a [u8],
}

impl<'a> Move<'a> {
    /// Reads `[kind, cell, cell, …]`.
    #[inline]
    pub fn new(code: &'a [u8]) -> Option<Self> {
        let (&kind, cells) = code.split_first()?;
        let highest = cells.iter().fold(0, |highest, &cell| cell.max(highest));
        (kind <= Kind::Slide as u8 && usize::from(highest) < CELLS).then_some(Self { code })
    }

    /// The code of a move with these cells, for [`Move::new`].
    pub fn code_of(kind: Kind, cells: impl IntoIterator<Item = Cell>) -> Vec<u8> {
        std::iter::once(kind as u8).chain(cells.into_iter().map(|cell| cell.0)).collect()
    }

    /// The code of a move's text.
    pub fn parse(text: &str) -> Result<Vec<u8>, MoveError> {
        let text = &*plain_text(text);
        let read = |kind: Kind| {
            let cells: Option<Vec<Cell>> = text.split(kind.joint()).map(Cell::from_name).collect();
            cells.filter(|cells| cells.len() >= 2).map(|cells| Self::code_of(kind, cells))
        };
        Kind::ALL.into_iter().find_map(read).ok_or_else(|| {
            let stray = text.split(['+', '-']).find(|name| Cell::from_name(name).is_none());
            let cause = match stray {
                Some(name) if name != text => {
                    format!("{} is not a cell from a1 to g7", quoted(name))
                }
                _ => "a link looks like a1+b2+c2, and a slide like c2-d3-e3".to_owned(),
            };
            MoveError(format!("{} is not a move: {cause}", quoted_ascii(text)))
        })
    }

    pub fn code(self) -> &'a [u8] {
        self.code
    }

    #[inline]
    pub fn kind(self) -> Kind {
        if self.code[0] == Kind::Link as u8 { Kind::Link } else { Kind::Slide }
    }

    #[inline]
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + 'a {
        self.code[1..].iter().map(|&index| grid::Cell(index))
    }

    #[inline]
    pub(super) fn cell(self, at: usize) -> Cell {
        grid::Cell(self.code[at + 1])
    }
}

impl fmt::Display for Move<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut cells = self.cells();
        match cells.next() {
            None => f.write_str("no cells"),
            Some(first) => {
                write!(f, "{first}")?;
                cells.try_for_each(|cell| write!(f, "{}{cell}", self.kind().joint()))
            }
        }
    }
}
