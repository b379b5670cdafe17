//! Tile Wipeout's options, and the score, which is all that they bear on after the deal.

use super::swipe::TILES;
use crate::options::{Domain, OptionType, options};

options! {
    /// the moves allowed
    move_limit: MoveLimit = MoveLimit::default(), since 1, readings [];
    /// how the score's fraction is rounded
    rounding: Rounding = Rounding::Nearest, since 2, readings [Rounding::Nearest, Rounding::Down];
    /// round the percentage before it is multiplied by 1000
    whole_percent: bool = false, since 2, readings [false, true];
}

/// The score of an empty board with no move left.
pub const FULL_MARKS: u32 = 100_000;

impl Options {
    /// The score of a board with so many empty cells: their percentage times 1000, plus the moves left.
    #[inline(always)]
    pub fn score(self, empty: u8, moves_left: u16) -> u32 {
        let half = if self.rounding == Rounding::Nearest { TILES as u32 / 2 } else { 0 };
        let unit = if self.whole_percent { FULL_MARKS / 100 } else { 1 };
        let units = if self.whole_percent { 100 } else { FULL_MARKS };
        (u32::from(empty) * units + half) / TILES as u32 * unit + u32::from(moves_left)
    }
}

/// How many swipes a puzzle allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveLimit(u16);

impl MoveLimit {
    pub const MAX: u16 = 1000;

    pub fn new(moves: u16) -> Option<Self> {
        (1..=Self::MAX).contains(&moves).then_some(Self(moves))
    }

    pub fn get(self) -> u16 {
        self.0
    }
}

impl Default for MoveLimit {
    fn default() -> Self {
        Self(100)
    }
}

impl OptionType for MoveLimit {
    const DOMAIN: Domain = Domain::Number { least: 1, most: Self::MAX };

    #[inline]
    fn from_raw(raw: u16) -> Self {
        Self(raw.clamp(1, Self::MAX))
    }

    fn raw(self) -> u16 {
        self.0
    }
}

impl From<MoveLimit> for Options {
    fn from(move_limit: MoveLimit) -> Self {
        Self { move_limit, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    Nearest,
    Down,
}

impl OptionType for Rounding {
    const DOMAIN: Domain = Domain::Choice(&["nearest", "down"]);

    #[inline]
    fn from_raw(raw: u16) -> Self {
        if raw == Self::Down as u16 { Self::Down } else { Self::Nearest }
    }

    fn raw(self) -> u16 {
        self as u16
    }
}
