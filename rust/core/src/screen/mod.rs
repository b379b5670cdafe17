//! Finds copies by what their moves do, however the moves are spelt or ordered.
//!
//! A game is read into [`Effect`]s that no cheap disguise changes. Two games are compared by the
//! effects that they share ([`Trace::overlap`]). So that not every pair need be compared, each game
//! also has a few [keys](Trace::keys), which stand for a move together with what led up to it.

pub mod archive;
mod keys;
mod search;
mod snake;
mod trace;
mod wipeout;

pub use keys::{KEYS_VERSION, MAX_KEYS};
pub use search::{ENTRIES_PER_KEY, MAX_CANDIDATES, find_source, shortlist};
pub use trace::{Overlap, Trace, keys_of};

use crate::{Moves, Rules};

/// Each effect is described in this many ways, and a disguise must spoil all of them to hide it.
const VIEWS: usize = 2;

/// What one move did, or a few that amount to one.
#[derive(Clone, Copy, Debug)]
struct Effect {
    /// A hash for each way of describing it.
    views: [u64; VIEWS],
    /// How many moves it counts for.
    moves: u8,
    /// False for a move that most players make in any case.
    is_telling: bool,
}

/// A game as screening sees it.
#[derive(Debug, Default)]
struct Reading {
    effects: Vec<Effect>,
    /// Equal for two games that are the same from start to end.
    whole: u64,
    /// Not yet tied to the puzzle.
    keys: Vec<u64>,
    score: u32,
    is_cleared: bool,
}

/// What differs between the games.
trait Screened: Rules {
    /// The fewest telling moves that a copy shares with its source.
    const LEAST_SHARED: u32;

    /// Reads the moves played from this start, up to the first illegal one.
    fn read(&self, moves: &Moves<'_>) -> Reading;
}

/// Folds a value into a hash. Keys are stored, so this may change only with [`KEYS_VERSION`].
#[inline]
fn mix(hash: u64, value: u64) -> u64 {
    const ODD: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xBF58_476D_1CE4_E5B9];
    let product = u128::from(hash.wrapping_mul(ODD[0]) ^ value ^ ODD[1]) * u128::from(ODD[1]);
    (product >> 64) as u64 ^ product as u64
}

#[inline]
fn hash_bytes(bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    let last = rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    words.iter().fold(mix(0, last), |hash, &word| mix(hash, u64::from_le_bytes(word)))
}
