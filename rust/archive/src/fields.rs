//! Gathers each puzzle's first games, by which its copies are weighed.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use plurisnake_core::screen::FIELD_SIZE;

use crate::files;
use crate::games::{self, Id};
use crate::slots::{KEY_SLOTS, slot_of, write_by_slot};

/// In a segment's folder and in a join's.
const FILE: &str = "fields";

/// The first `FIELD_SIZE` games of each puzzle, as `[the puzzle's key, the game]`.
#[derive(Default)]
pub struct FirstGames {
    counts: HashMap<u64, usize>,
    rows: Vec<[u64; 2]>,
}

impl FirstGames {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn add(&mut self, puzzle: u64, game: u64) {
        let count = self.counts.entry(puzzle).or_default();
        if *count < FIELD_SIZE {
            *count += 1;
            self.rows.push([puzzle, game]);
        }
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        write_by_slot(&folder.join(FILE), &self.rows)
    }
}

/// Merges the segments' first games, for the puzzles in these slots.
pub fn join(segments: &[PathBuf], slots: Range<usize>, out: &Path) -> io::Result<()> {
    let mut first = FirstGames::default();
    for (segment, folder) in segments.iter().enumerate() {
        let bytes = files::read_slices(&folder.join(FILE), slots.clone())?;
        for [puzzle, position] in files::rows_of(&bytes) {
            first.add(puzzle, games::id(segment, position));
        }
    }
    first.write(out)
}

/// A puzzle's first games in the whole archive. The joins have equal shares of the slots.
pub fn members(joins: &[PathBuf], puzzle: u64) -> io::Result<Vec<Id>> {
    let slot = slot_of(puzzle);
    let folder = &joins[((slot + 1) * joins.len() - 1) / KEY_SLOTS];
    let bytes = files::read_slices(&folder.join(FILE), slot..slot + 1)?;
    Ok(files::rows_of(&bytes).filter_map(|[its, game]| (its == puzzle).then_some(game)).collect())
}
