//! Work that is shared among threads where there are any. The results are the same without.

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// Maps each piece of so many items, with its number, in order.
pub fn map_pieces<T: Sync, U: Send>(
    items: &[T],
    size: usize,
    work: impl Fn((usize, &[T])) -> U + Send + Sync,
) -> Vec<U> {
    #[cfg(feature = "threads")]
    let pieces = items.par_chunks(size);
    #[cfg(not(feature = "threads"))]
    let pieces = items.chunks(size);
    pieces.enumerate().map(work).collect()
}
