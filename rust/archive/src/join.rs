//! Brings together the games that share a key.

use std::collections::hash_map::Entry;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashMapExt};

use crate::fields;
use crate::files::{self, SliceWriter};
use crate::games::{self, Id};
use crate::slots::write_by_slot;
use plurisnake_core::screen::ENTRIES_PER_KEY;

const KEYS_FILE: &str = "keys";
pub const LISTS_FILE: &str = "lists";
pub const HITS_FILE: &str = "hits";

/// The earliest games under a key. Unused places hold `Id::MAX`, which is later than any game.
pub type List = [Id; ENTRIES_PER_KEY];

/// Writes a segment's `[key, position of the game]` pairs.
pub fn write_keys(folder: &Path, postings: &[[u64; 2]]) -> io::Result<()> {
    write_by_slot(&folder.join(KEYS_FILE), postings)
}

#[derive(Clone, Copy)]
enum Holders {
    One(Id),
    Listed(usize),
}

/// Lists the games under each shared key of these slots, and notes for each segment which of its
/// games came under which list after the first. Gives the number of such hits.
///
/// Memory grows with the number of different keys, and not with how often one of them occurs.
pub fn join_keys(segments: &[PathBuf], slots: Range<usize>, out: &Path) -> io::Result<u64> {
    fields::join(segments, slots.clone(), out)?;
    let mut holders: HashMap<u64, Holders> = HashMap::new();
    let mut lists: Vec<List> = Vec::new();
    let mut hits = SliceWriter::create(&out.join(HITS_FILE), segments.len())?;
    let mut hit_count = 0;
    for (segment, folder) in segments.iter().enumerate() {
        let postings = files::read_slices(&folder.join(KEYS_FILE), slots.clone())?;
        for [key, position] in files::rows_of(&postings) {
            let game = games::id(segment, position);
            let list = match holders.entry(key) {
                Entry::Vacant(unseen) => {
                    unseen.insert(Holders::One(game));
                    continue;
                }
                Entry::Occupied(seen) => list_of(seen.into_mut(), &mut lists),
            };
            if let Some(free) = lists[list].iter_mut().find(|place| **place == Id::MAX) {
                *free = game;
            }
            hits.push([game, list as u64])?;
            hit_count += 1;
        }
        hits.end_slice();
    }
    hits.finish()?;

    let mut file = BufWriter::new(File::create(out.join(LISTS_FILE))?);
    files::put(&mut file, lists.into_iter().flatten())?;
    file.flush().map(|()| hit_count)
}

fn list_of(holders: &mut Holders, lists: &mut Vec<List>) -> usize {
    match *holders {
        Holders::Listed(list) => list,
        Holders::One(first) => {
            *holders = Holders::Listed(lists.len());
            lists.push(std::array::from_fn(|place| if place == 0 { first } else { Id::MAX }));
            lists.len() - 1
        }
    }
}
