//! Finds copies by what their moves do, however the moves are spelt or ordered.
//!
//! A game is read into *effects* that no cheap disguise changes. Two games are compared by the
//! effects that they share ([`Trace::overlap`]), each weighed by how rare it was in the [`Field`].
//! So that not every pair need be compared, each game also has a few [keys](Trace::keys), each of
//! which stands for several of its early effects.

mod effects;
mod field;
mod pace;
mod search;
mod snake;
mod trace;
mod wipeout;

pub use effects::{KEYS_VERSION, MAX_KEYS};
pub use field::{Entry, FIELD_SIZE, Field};
pub use pace::Pace;
pub use search::{ENTRIES_PER_KEY, MAX_CANDIDATES, find_source, shortlist};
pub use trace::{COPY_BITS, Overlap, Trace};
