//! A segment's accepted games, kept so that any one can be fetched and traced again.

use std::io::{self, Read};
use std::path::PathBuf;

use super::files::{self, Shelf, WORD};
use crate::replay::Replay;

pub const FILE: &str = "games";
const HEADER_WORDS: usize = 4;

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
    pub fn has_same_owner(self, other: Self) -> bool {
        self.is_witnessed_with(other) && self.to_words()[2] == other.to_words()[2]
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
    /// Its number among the segment's rows.
    pub row: u32,
    pub origin: Origin,
    pub replay: Replay<'static>,
}

/// `replay` is in msgpack.
pub fn append(out: &mut Vec<u8>, row: u32, origin: Origin, replay: &[u8]) {
    let header = [pair(row, replay.len() as u32)].into_iter().chain(origin.to_words());
    out.extend(header.flat_map(u64::to_le_bytes));
    out.extend_from_slice(replay);
}

/// The games of all segments.
pub struct Games<'a>(Shelf<'a>);

impl<'a> Games<'a> {
    pub fn new(segments: &'a [PathBuf]) -> Self {
        Self(Shelf::new(segments, FILE))
    }

    pub fn get(&mut self, id: Id) -> io::Result<Game> {
        let (segment, position) = (segment_of(id), halves(id).1);
        let file = self.0.file(segment)?;
        let mut header = [0; HEADER_WORDS * WORD];
        files::read_at(file, position.into(), &mut header)?;
        let [sizes, origin @ ..] =
            files::rows_of::<HEADER_WORDS>(&header).next().ok_or_else(files::damaged)?;
        let (row, length) = halves(sizes);
        let mut bytes = vec![0; length as usize];
        file.read_exact(&mut bytes)?;
        let replay = Replay::from_canonical(&bytes).map_err(|_| files::damaged())?;
        Ok(Game { segment, row, origin: Origin::from_words(origin), replay })
    }
}
