//! From the entries that share a game's keys to the one that it copies.

use std::cmp::Reverse;

use super::field::{Entry, Field};
use super::trace::{Overlap, SHORTEST_COPY, Trace};

/// A key holds only its earliest entries.
pub const ENTRIES_PER_KEY: usize = 16;
/// The most entries of other players that a game is compared with.
pub const MAX_CANDIDATES: usize = 16;
const MAX_OWN_CANDIDATES: usize = 4;

/// What a shared key is worth, divided among its entries. Every count up to 16 divides it.
const KEY_WORTH: u32 = 720_720;
/// One rare key or three crowded ones. Less than that is a popular opening.
const LEAST_WORTH: u32 = 3 * KEY_WORTH / ENTRIES_PER_KEY as u32;

/// The entries worth comparing, in order of arrival, given the earlier ones under each of a game's keys.
///
/// The first under a key goes before the rest. Its copies must not crowd it out, since by their
/// time its moves were no longer rare.
pub fn shortlist<'a>(
    postings: impl IntoIterator<Item = &'a [u64]>,
    mut is_own: impl FnMut(u64) -> bool,
) -> Vec<u64> {
    let mut shares = Vec::new();
    for entries in postings {
        let worth = KEY_WORTH / entries.len().clamp(1, ENTRIES_PER_KEY) as u32;
        let first = entries.iter().min();
        shares.extend(entries.iter().map(|entry| (*entry, Some(entry) == first, worth)));
    }
    shares.sort_unstable();
    let mut ranked: Vec<(Reverse<(bool, u32)>, u64)> = shares
        .chunk_by(|one, other| one.0 == other.0)
        .map(|shares| {
            let is_first = shares.iter().any(|share| share.1);
            (Reverse((is_first, shares.iter().map(|share| share.2).sum())), shares[0].0)
        })
        .filter(|&(Reverse((_, worth)), _)| worth >= LEAST_WORTH)
        .collect();
    ranked.sort_unstable();

    let mut room = [MAX_CANDIDATES, MAX_OWN_CANDIDATES];
    let mut chosen: Vec<u64> = ranked.into_iter().map(|(_, entry)| entry).collect();
    chosen.retain(|&entry| {
        let room = &mut room[usize::from(is_own(entry))];
        room.checked_sub(1).map(|left| *room = left).is_some()
    });
    chosen.sort_unstable();
    chosen
}

/// Which of the earlier games `game` most likely copies, and the bits: the earliest of equals.
///
/// They come in order of arrival. The player's own are exempt, and they also excuse a likeness to
/// whoever copied them.
pub fn find_source<'a>(
    field: &Field,
    game: &Entry<'_>,
    earlier: impl IntoIterator<Item = Entry<'a>>,
) -> Option<(u64, f32)> {
    let mut own: Vec<(&Trace, u32)> = Vec::new();
    let mut best: Option<(u64, f32)> = None;
    for other in earlier {
        if game.player.is_some() && other.player == game.player {
            own.push((other.trace, game.trace.overlap(other.trace).shared));
            continue;
        }
        let Overlap { shared, bits, .. } = field.overlap(game, &other);
        let explains_it = |&(original, shared_with_own): &(&Trace, u32)| {
            shared < shared_with_own + SHORTEST_COPY && other.trace.overlap(original).bits.is_some()
        };
        if bits > best.map(|(_, bits)| bits) && !own.iter().any(explains_it) {
            best = bits.map(|bits| (other.id, bits));
        }
    }
    best
}
