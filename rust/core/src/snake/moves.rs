//! Links and slides as values, as text and as msgpack.

use std::fmt;

use super::{CELLS, Cell, Position};
use crate::replay::msgpack::{self, Reader, Token};
use crate::wording::quoted;
use crate::{MoveError, Notation};

/// The most steps that one slide may take.
pub const MAX_STEPS: usize = 4096;
/// The most items that a move in a replay may have: a kind, a head and the steps.
const MAX_ITEMS: usize = MAX_STEPS + 2;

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

    #[inline]
    pub fn from_token(kind: Token<'_>) -> Result<Self, MoveError> {
        Self::ALL.into_iter().find(|&known| kind.whole() == Some(known as i64)).ok_or_else(|| {
            MoveError(format!("a move begins with 0 for a link or 1 for a slide, not {kind}"))
        })
    }
}

/// Reads a cell's index, or says what is wrong with it.
#[inline]
pub fn read_cell(index: Token<'_>) -> Result<Cell, MoveError> {
    let cell = index.whole().and_then(|index| Cell::new(index.try_into().ok()?));
    cell.ok_or_else(|| MoveError(format!("a cell is a whole number from 0 to 48, not {index}")))
}

/// A kind and some cells of the board. It need not be legal, or even have two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move<'a> {
    /// The kind, then the cells.
    code: &'a [u8],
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
            MoveError(format!("{} is not a move: {cause}", quoted(text)))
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
        self.code[1..].iter().map(|&index| crate::Cell(index))
    }

    #[inline]
    pub(super) fn cell(self, at: usize) -> Cell {
        crate::Cell(self.code[at + 1])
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

impl Notation for Position {
    type Move<'a> = Move<'a>;

    const PACKS_TO_ONE_BYTE: bool = false;

    #[inline]
    fn pack(next: Move<'_>, out: &mut Vec<u8>) {
        msgpack::write(Token::Array(next.code.len()), out);
        out.extend_from_slice(next.code);
    }

    #[inline]
    fn unpack<'a>(packed: &mut &'a [u8]) -> Option<Move<'a>> {
        let items = msgpack::split_shortest_array_header(packed)?;
        packed.split_off(..items).map(|code| Move { code })
    }

    #[inline]
    fn measure_packed(bytes: &[u8], count: usize) -> Option<usize> {
        let is_move = |code: &[u8]| code.len() <= MAX_ITEMS && matches!(code, [0 | 1, ..]);
        msgpack::measure_rows(bytes, count, CELLS as u8, is_move)
    }

    fn pack_text(text: &str, out: &mut Vec<u8>) -> Result<(), MoveError> {
        Move::parse(text).map(|code| Self::pack(Move { code: &code }, out))
    }

    fn pack_code(first: Token<'_>, rest: &mut Reader, out: &mut Vec<u8>) -> Result<(), MoveError> {
        match first {
            Token::Array(items) => pack_items((0..items).map(|_| rest.token()), out),
            Token::Bin(code) => pack_items(code.iter().map(|&item| Token::Int(item.into())), out),
            Token::Map(0) => pack_items(std::iter::empty(), out),
            other => Err(MoveError(format!(
                "a move is an array such as [0, 3, 4] or text such as d1+e1, not {other}"
            ))),
        }
    }

    fn oversize(next: Move<'_>) -> Option<String> {
        let items = next.code.len();
        (items > MAX_ITEMS).then(|| {
            format!("it has {items} items, but a slide of {MAX_STEPS} steps has only {MAX_ITEMS}")
        })
    }
}

fn pack_items<'a>(
    mut items: impl ExactSizeIterator<Item = Token<'a>>,
    out: &mut Vec<u8>,
) -> Result<(), MoveError> {
    msgpack::write(Token::Array(items.len()), out);
    let kind = items.next().ok_or_else(|| MoveError("the move is empty".to_owned()))?;
    out.push(Kind::from_token(kind)? as u8);
    items.try_for_each(|index| read_cell(index).map(|cell| out.push(cell.0)))
}
