//! The 24 swipes, and the cells that each one moves.

use std::fmt;
use std::str::FromStr;

use crate::grid;
use crate::keyboard::plain_text;
use crate::notation::MoveError;
use crate::wording::quoted_ascii;

pub const WIDTH: u8 = 6;
pub type Cell = grid::Cell<WIDTH>;
pub const CELLS: usize = Cell::COUNT;
/// How many cells are not gates.
pub const TILES: usize = CELLS - WIDTH as usize;
/// Six rows, then six columns.
pub(super) const LINES: usize = 2 * WIDTH as usize;

/// A line and a direction. Its code is line × 2, plus 1 for right or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Swipe(pub(super) u8);

impl Swipe {
    pub const COUNT: u8 = 2 * LINES as u8;

    #[inline]
    pub fn new(code: u8) -> Option<Self> {
        (code < Self::COUNT).then_some(Self(code))
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self)
    }

    pub const fn code(self) -> u8 {
        self.0
    }

    pub const fn line(self) -> usize {
        (self.0 / 2) as usize
    }

    pub const fn is_row(self) -> bool {
        self.line() < WIDTH as usize
    }

    /// Whether it goes right or down.
    pub const fn is_forward(self) -> bool {
        self.0 % 2 == 1
    }

    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// The cell that lies `along` its line, from the left or the top.
    pub const fn cell(self, along: u8) -> Cell {
        let across = self.line() as u8 % WIDTH;
        grid::Cell(if self.is_row() { across * WIDTH + along } else { along * WIDTH + across })
    }
}

impl fmt::Display for Swipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let direction = usize::from(self.is_forward());
        match self.line() as u8 {
            row if self.is_row() => write!(f, "{}{}", row + 1, ['L', 'R'][direction]),
            line => write!(f, "{}{}", char::from(b'a' + line - WIDTH), ['U', 'D'][direction]),
        }
    }
}

impl FromStr for Swipe {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let text = &*plain_text(text);
        let lower_case = <[u8; 2]>::try_from(text.as_bytes())
            .map(|letters| letters.map(|letter| letter.to_ascii_lowercase()));
        match lower_case {
            Ok([row @ b'1'..=b'6', way @ (b'l' | b'r')]) => {
                Ok(Self((row - b'1') * 2 + u8::from(way == b'r')))
            }
            Ok([column @ b'a'..=b'f', way @ (b'u' | b'd')]) => {
                Ok(Self((column - b'a' + WIDTH) * 2 + u8::from(way == b'd')))
            }
            _ => Err(MoveError(format!(
                "{} is not a swipe, which is a row 1 to 6 with L or R, or a column a to f with U or D",
                quoted_ascii(text)
            ))),
        }
    }
}

/// A line as one swipe sees it.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub struct Lane {
    /// What lies in each of these cells moves to the next. The last hops the gate, to the first.
    pub ring: [Cell; 5],
    pub gate: Cell,
}

impl Lane {
    /// The lane of a swipe whose gate is `gate` cells along the line.
    #[inline]
    pub const fn of(swipe: Swipe, gate: u8) -> &'static Self {
        &LANES[swipe.0 as usize][gate as usize]
    }

    const fn new(swipe: Swipe, gate: u8) -> Self {
        let mut lane = Self { ring: [swipe.cell(gate); 5], gate: swipe.cell(gate) };
        let mut past_gate = 1;
        while past_gate < WIDTH {
            let along =
                if swipe.is_forward() { gate + past_gate } else { gate + WIDTH - past_gate };
            lane.ring[past_gate as usize - 1] = swipe.cell(along % WIDTH);
            past_gate += 1;
        }
        lane
    }
}

static LANES: [[Lane; WIDTH as usize]; Swipe::COUNT as usize] = {
    let mut lanes = [[Lane::new(Swipe(0), 0); WIDTH as usize]; Swipe::COUNT as usize];
    let mut at = 0;
    while at < Swipe::COUNT * WIDTH {
        let (code, gate) = (at / WIDTH, at % WIDTH);
        lanes[code as usize][gate as usize] = Lane::new(Swipe(code), gate);
        at += 1;
    }
    lanes
};
