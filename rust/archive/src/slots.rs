//! Shares keys out among tasks.

use std::io;
use std::path::Path;

use crate::files::SliceWriter;

const SLOT_BITS: u32 = 14;
/// Keys fall evenly into this many slots. A range of slots is one task's share.
pub const KEY_SLOTS: usize = 1 << SLOT_BITS;

pub fn slot_of(key: u64) -> usize {
    key as usize % KEY_SLOTS
}

/// Writes pairs by the slot of their first word, keeping their order in each.
pub fn write_by_slot(path: &Path, postings: &[[u64; 2]]) -> io::Result<()> {
    let slot_of = |&[key, _]: &[u64; 2]| slot_of(key);
    let mut next_place = vec![0; KEY_SLOTS];
    postings.iter().for_each(|posting| next_place[slot_of(posting)] += 1);
    next_place.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    let mut sorted = vec![[0; 2]; postings.len()];
    for posting in postings {
        let place = &mut next_place[slot_of(posting)];
        sorted[*place] = *posting;
        *place += 1;
    }

    let mut file = SliceWriter::create(path, KEY_SLOTS)?;
    let mut start = 0;
    for end in next_place {
        sorted[start..end].iter().try_for_each(|&posting| file.push(posting))?;
        file.end_slice();
        start = end;
    }
    file.finish()
}
