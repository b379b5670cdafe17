//! How moves are written down.

use std::borrow::Cow;
use std::fmt::Display;

use crate::replay::msgpack::{Reader, Token};

/// Room for most games, which spares a list its first few reallocations.
const USUAL_BYTES: usize = 512;

/// Why a value is no move at all, as against an illegal one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MoveError(pub(crate) String);

/// A game's moves as text and as msgpack. A *packed* move is one in its canonical msgpack.
pub trait Notation {
    /// Displays as the move's text.
    type Move<'a>: Copy + Display;

    /// Whether a packed move is a single byte, so that a `bin` can hold a list of them.
    const PACKS_TO_ONE_BYTE: bool;

    fn pack(next: Self::Move<'_>, out: &mut Vec<u8>);

    /// Splits the first move off bytes that [`Notation::pack`] wrote.
    fn unpack<'a>(packed: &mut &'a [u8]) -> Option<Self::Move<'a>>;

    /// The length of the first `count` moves, if they are packed and of a size that replays allow.
    fn measure_packed(bytes: &[u8], count: usize) -> Option<usize>;

    fn pack_text(text: &str, out: &mut Vec<u8>) -> Result<(), MoveError>;

    /// Packs a move that is not text, given its first token and a reader for any others.
    fn pack_code(
        first: Token<'_>,
        rest: &mut Reader<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), MoveError>;

    /// Why a replay cannot hold this move, if it is too large for one.
    fn oversize(_next: Self::Move<'_>) -> Option<String> {
        None
    }
}

/// The moves of one game, packed back to back.
///
/// A canonical replay lends its own bytes to this list, so verifying it copies nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves<'a> {
    packed: Cow<'a, [u8]>,
    count: usize,
}

impl<'a> Moves<'a> {
    /// Borrows the first `count` moves of `bytes`, if they are packed.
    #[inline]
    pub fn borrow<N: Notation>(bytes: &'a [u8], count: usize) -> Option<Self> {
        let length = N::measure_packed(bytes, count)?;
        Some(Self { packed: Cow::Borrowed(&bytes[..length]), count })
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn packed(&self) -> &[u8] {
        &self.packed
    }

    /// `N` must be the game whose moves these are.
    #[inline]
    pub fn iter<N: Notation>(&self) -> impl Iterator<Item = N::Move<'_>> {
        let mut rest = self.packed();
        std::iter::from_fn(move || N::unpack(&mut rest))
    }

    #[inline]
    pub fn push<N: Notation>(&mut self, next: N::Move<'_>) {
        let packed = self.packed.to_mut();
        if packed.capacity() == 0 {
            packed.reserve(USUAL_BYTES);
        }
        N::pack(next, packed);
        self.count += 1;
    }

    pub fn push_text<N: Notation>(&mut self, text: &str) -> Result<(), MoveError> {
        N::pack_text(text, self.packed.to_mut())?;
        self.count += 1;
        Ok(())
    }

    /// Adds the reader's next value, in any form that a replay may give a move.
    pub(crate) fn push_value<N: Notation>(&mut self, from: &mut Reader) -> Result<(), MoveError> {
        match from.token() {
            Token::Str(text) => return self.push_text::<N>(&String::from_utf8_lossy(text)),
            first => N::pack_code(first, from, self.packed.to_mut())?,
        }
        self.count += 1;
        Ok(())
    }

    /// Keeps the first `count` moves, which are packed in `length` bytes.
    pub(crate) fn truncate(&mut self, count: usize, length: usize) {
        self.packed.to_mut().truncate(length);
        self.count = count;
    }

    pub fn into_owned(self) -> Moves<'static> {
        Moves { packed: Cow::Owned(self.packed.into_owned()), count: self.count }
    }
}
