//! Chooses a game's index keys.
//!
//! A move's *past* is the earlier moves that it depends on. Unlike its place in the list, that
//! survives reordering. Keys are taken at several depths of past: shallow ones outlive another
//! ending, and deep ones are rare even among players who open alike.

/// Grows whenever the same game would get other keys, since an index must then be built again.
pub const KEYS_VERSION: u32 = 1;
pub const MAX_KEYS: usize = 24;

/// The moves that a move depends on, itself included. Later ones than fit get no key.
pub(super) type Past = u128;
pub(super) const KEYED_MOVES: usize = Past::BITS as usize;

/// Keeps the lowest hash that it is offered in each band of depths. Two games that were offered
/// the same, in whatever order, keep the same.
pub(super) struct Bands<const EDGES: usize> {
    edges: [u32; EDGES],
    lowest: [u64; EDGES],
}

impl<const EDGES: usize> Bands<EDGES> {
    /// A band runs from one edge up to the next.
    pub fn new(edges: [u32; EDGES]) -> Self {
        Self { edges, lowest: [u64::MAX; EDGES] }
    }

    #[inline]
    pub fn offer(&mut self, depth: u32, hash: u64) {
        let passed = self.edges.iter().filter(|&&edge| edge <= depth).count();
        // Slot 0 takes what is too shallow or too deep.
        let slot = &mut self.lowest[passed % EDGES];
        *slot = hash.min(*slot);
    }

    pub fn keys(self) -> impl Iterator<Item = u64> {
        self.lowest.into_iter().skip(1).filter(|&hash| hash != u64::MAX)
    }
}
