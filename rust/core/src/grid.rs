//! Cells and colours, which both games share.

use std::fmt;

/// A cell of a square board that is `WIDTH` cells wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell<const WIDTH: u8>(pub(crate) u8);

impl<const WIDTH: u8> Cell<WIDTH> {
    pub const COUNT: usize = (WIDTH * WIDTH) as usize;

    pub fn new(index: u8) -> Option<Self> {
        (usize::from(index) < Self::COUNT).then_some(Self(index))
    }

    /// Reads a name such as `c2`, in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[letter, digit] = name.as_bytes() else { return None };
        let column = letter.to_ascii_lowercase().wrapping_sub(b'a');
        let row = digit.wrapping_sub(b'1');
        (column < WIDTH && row < WIDTH).then(|| Self(row * WIDTH + column))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..WIDTH * WIDTH).map(Self)
    }

    /// The cells of a set that has one bit for each.
    pub fn each_in(mut set: u64) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let lowest = Self::new(set.trailing_zeros() as u8)?;
            set &= set - 1;
            Some(lowest)
        })
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn row(self) -> u8 {
        self.0 / WIDTH
    }

    pub const fn column(self) -> u8 {
        self.0 % WIDTH
    }

    /// The set that holds this cell alone.
    pub const fn bit(self) -> u64 {
        1 << self.0
    }
}

impl<const WIDTH: u8> fmt::Display for Cell<WIDTH> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column()), self.row() + 1)
    }
}

/// One of the seven colours. Tile Wipeout uses the first six.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub(crate) u8);

impl Colour {
    const NAMES: [&str; 7] = ["red", "orange", "yellow", "green", "teal", "blue", "purple"];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::NAMES.len() as u8).map(Self)
    }

    pub fn from_letter(letter: u8) -> Option<Self> {
        Self::all().find(|colour| colour.letter() == char::from(letter.to_ascii_lowercase()))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    pub fn letter(self) -> char {
        char::from(self.name().as_bytes()[0])
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
