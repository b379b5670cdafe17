//! A segment's accepted games, kept so that any one can be fetched and traced again.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::files::{self, LazyFiles, WORD};
use crate::sketch::{Sketch, sketch};
use plurisnake_core::replay::Replay;
use plurisnake_core::screen::Reading;

const FILE: &str = "games";
const HEADER_WORDS: usize = 6;
const HEADER_BYTES: usize = HEADER_WORDS * WORD;
/// Enough for the head of most games. The file is padded, so that it can be read at the last too.
const FIRST_READ: usize = 512;

/// A game's segment, then where it begins in that segment's file. Ids follow the archive's order.
pub type Id = u64;

pub fn id(segment: usize, position: u64) -> Id {
    pair(segment as u32, position as u32)
}

pub fn segment_of(id: Id) -> usize {
    halves(id).0 as usize
}

fn pair(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn halves(word: u64) -> (u32, u32) {
    ((word >> 32) as u32, word as u32)
}

/// Where a replay was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Files are numbered within their partition.
    File {
        file: u32,
        index: u64,
        offset: u64,
    },
    Database {
        database: u32,
        entry: u64,
        player: u64,
    },
}

impl Origin {
    /// Whether both are in one database, whose server saw who sent what, and in which order.
    pub fn is_witnessed_with(self, other: Self) -> bool {
        matches!((self, other), (Self::Database { database, .. }, Self::Database { database: its, .. }) if database == its)
    }

    /// A name in a file proves nothing, so only a database's players own their games.
    pub fn owner(self) -> Option<u64> {
        match self {
            Self::Database { database, player, .. } => Some(u64::from(database) << 48 ^ player),
            Self::File { .. } => None,
        }
    }

    pub fn has_same_owner(self, other: Self) -> bool {
        self.owner().is_some() && self.owner() == other.owner()
    }

    pub fn entry(self) -> Option<u64> {
        match self {
            Self::Database { entry, .. } => Some(entry),
            Self::File { .. } => None,
        }
    }

    fn to_words(self) -> [u64; 3] {
        match self {
            Self::File { file, index, offset } => [pair(0, file), index, offset],
            Self::Database { database, entry, player } => [pair(1, database), entry, player],
        }
    }

    fn from_words([source, first, second]: [u64; 3]) -> Self {
        match halves(source) {
            (0, file) => Self::File { file, index: first, offset: second },
            (_, database) => Self::Database { database, entry: first, player: second },
        }
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    pub segment: usize,
    pub origin: Origin,
    pub replay: Replay<'static>,
}

/// What is stored ahead of a game's replay.
#[derive(Debug)]
pub struct Head {
    /// Its number among the segment's rows.
    pub row: u32,
    pub origin: Origin,
    pub puzzle_key: u64,
    pub sketch: Box<Sketch>,
    replay_bytes: usize,
}

/// `replay` is in msgpack.
pub fn append(out: &mut Vec<u8>, row: u32, origin: Origin, reading: &Reading, replay: &[u8]) {
    let sketch = sketch(reading);
    let sizes = [row.into(), reading.puzzle_key, pair(sketch.len() as u32, replay.len() as u32)];
    for word in sizes.into_iter().chain(origin.to_words()) {
        out.extend_from_slice(&word.to_le_bytes());
    }
    out.extend(sketch.as_flattened().iter().flat_map(|mark| mark.to_le_bytes()));
    out.extend_from_slice(replay);
}

pub fn write(folder: &Path, games: &[u8]) -> io::Result<()> {
    let mut file = File::create(folder.join(FILE))?;
    file.write_all(games)?;
    file.write_all(&[0; FIRST_READ])
}

/// The games of all segments.
pub struct Games<'a>(LazyFiles<'a>);

impl<'a> Games<'a> {
    pub fn new(segments: &'a [PathBuf]) -> Self {
        Self(LazyFiles::new(segments, FILE))
    }

    pub fn head(&mut self, id: Id) -> io::Result<Head> {
        let mut first = [0; FIRST_READ];
        self.read(id, 0, &mut first)?;
        let [row, puzzle_key, sizes, origin @ ..] =
            files::rows_of::<HEADER_WORDS>(&first).next().ok_or_else(files::damaged)?;
        let (moves, replay_bytes) = halves(sizes);
        let sketch_bytes = moves as usize * size_of::<[u16; 2]>();
        let sketch = match first[HEADER_BYTES..].get(..sketch_bytes) {
            Some(bytes) => sketch_in(bytes),
            None => sketch_in(&self.bytes(id, HEADER_BYTES, sketch_bytes)?),
        };
        let origin = Origin::from_words(origin);
        Ok(Head {
            row: row as u32,
            origin,
            puzzle_key,
            sketch,
            replay_bytes: replay_bytes as usize,
        })
    }

    pub fn get(&mut self, id: Id) -> io::Result<Game> {
        let Head { origin, sketch, replay_bytes, .. } = self.head(id)?;
        let bytes = self.bytes(id, HEADER_BYTES + size_of_val(&*sketch), replay_bytes)?;
        let replay = Replay::from_canonical(&bytes).map_err(|_| files::damaged())?;
        Ok(Game { segment: segment_of(id), origin, replay })
    }

    fn bytes(&mut self, id: Id, skipped: usize, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.read(id, skipped, &mut bytes).map(|()| bytes)
    }

    fn read(&mut self, id: Id, skipped: usize, into: &mut [u8]) -> io::Result<()> {
        let position = u64::from(halves(id).1) + skipped as u64;
        files::read_at(self.0.file(segment_of(id))?, position, into)
    }
}

fn sketch_in(bytes: &[u8]) -> Box<Sketch> {
    let marks = bytes.as_chunks().0.as_chunks().0;
    marks.iter().map(|marks| marks.map(u16::from_le_bytes)).collect()
}
