//! How a game's moves are written down.

use std::fmt::Display;

use crate::msgpack::{self, Token};

/// Why a value is no move at all, as against an illegal one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MoveError(pub(crate) String);

/// A game's moves as text and as *codes*. A code is a small number or a list of them, and a
/// *packed* move is its code in canonical msgpack.
pub trait Notation {
    /// Displays as the move's text.
    type Move<'a>: Copy + Display;

    /// In a game whose codes are lists, what a move has to be, in words.
    const LIST: Option<&str>;

    /// What the number at this place in a code has to be below, and that in words.
    fn code_item(at: usize) -> (u8, &'static str);

    fn code<'a>(next: &'a Self::Move<'_>) -> &'a [u8];
    fn from_code(code: &[u8]) -> Option<Self::Move<'_>>;

    /// Appends the code of a move's text.
    fn parse(text: &str, code: &mut Vec<u8>) -> Result<(), MoveError>;

    /// Adds a move's code to packed moves.
    #[inline]
    fn pack(code: &[u8], packed: &mut Vec<u8>) {
        if Self::LIST.is_some() {
            msgpack::write(Token::Array(code.len()), packed);
        }
        packed.extend_from_slice(code);
    }

    /// Splits the first move off packed ones.
    fn unpack<'a>(packed: &mut &'a [u8]) -> Option<Self::Move<'a>>;

    /// The length of the first `count` moves, if they are packed and of a size that replays allow.
    fn measure_packed(bytes: &[u8], count: usize) -> Option<usize>;

    /// Why a replay cannot hold this move, if it is too large for one.
    fn oversize(_next: Self::Move<'_>) -> Option<String> {
        None
    }
}
