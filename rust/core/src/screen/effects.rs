//! What each game tells screening of its moves.

use crate::games::Listed;
use crate::moves::Moves;

/// Grows whenever the same game would get other keys, since an index must then be built again.
pub const KEYS_VERSION: u32 = 3;
pub const MAX_KEYS: usize = 24;

/// Each effect is described in this many ways, and a disguise must spoil all of them to hide it.
pub const VIEWS: usize = 2;

/// What one move did, or a few that amount to one.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    /// A hash for each way of describing it.
    pub views: [u64; VIEWS],
    /// How many moves it counts for.
    pub moves: u8,
    /// The numbers of the first and the last move that went into it.
    pub numbers: [u16; 2],
    /// What it is worth as evidence when two games share it, and no other line made it.
    pub bits: f32,
}

/// A game as screening sees it.
#[derive(Debug)]
pub struct Reading {
    pub effects: Vec<Effect>,
    /// Equal for two games that are the same from start to end.
    pub whole: u64,
    /// Not yet tied to the puzzle.
    pub keys: Vec<u64>,
    pub score: u32,
    pub is_cleared: bool,
}

/// What differs between the games.
pub trait Screened: Listed {
    /// Reads the moves played from this start, up to the first illegal one.
    fn read(&self, moves: &Moves<'_>) -> Reading;
}

/// Folds a value into a hash. Keys are stored, so this may change only with [`KEYS_VERSION`].
#[inline]
pub const fn mix(hash: u64, value: u64) -> u64 {
    const ODD: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xBF58_476D_1CE4_E5B9];
    let product = (hash.wrapping_mul(ODD[0]) ^ value ^ ODD[1]) as u128 * ODD[1] as u128;
    (product >> 64) as u64 ^ product as u64
}
