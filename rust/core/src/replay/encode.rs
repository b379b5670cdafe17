//! The canonical writer: the same replay always gives the same bytes.

use super::msgpack::{Token, Writer};
use super::{FORMAT, Key, MAX_BYTES, Replay, ReplayError, VERSION, decode, fields, json, text};
use crate::wording::quoted;
use crate::{Moves, Puzzle, REVISION};

/// Why a replay cannot be written in some form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(String);

impl WriteError {
    pub(super) fn cannot_hold(form: &str, key: &str, value: &str) -> Self {
        Self(format!("{form} cannot hold the key {}, which has {value}", quoted(key)))
    }
}

impl Replay<'_> {
    pub fn to_bytes(&self) -> Result<Vec<u8>, WriteError> {
        self.write_as("msgpack", Ok)
    }

    /// One line, without a line break.
    pub fn to_json(&self) -> Result<String, WriteError> {
        self.write_as("JSON", |canonical| json::write(&canonical))
    }

    pub fn to_text(&self) -> Result<String, WriteError> {
        self.write_as("text", |canonical| text::write(self, &canonical))
    }

    /// Fails rather than lose a value, or write what would get another verdict.
    fn write_as<T: AsRef<[u8]>>(
        &self,
        form: &str,
        write: impl FnOnce(Vec<u8>) -> Result<T, WriteError>,
    ) -> Result<T, WriteError> {
        if let Some(key) = &self.reading.rounded_key {
            return Err(WriteError::cannot_hold(form, key, "a number beyond 64 bits"));
        }
        let written = write(self.canonical())?;
        if written.as_ref().len() <= MAX_BYTES {
            return Ok(written);
        }
        let canonical = self.canonical();
        let largest = fields::entries(&canonical).max_by_key(|(_, value)| value.len());
        let key = largest.map_or("", |(key, _)| key);
        Err(WriteError::cannot_hold(form, key, "so much that the replay would be over 1 MiB"))
    }

    /// The canonical msgpack, even if it is too large to be read. Equal replays have equal bytes.
    pub fn canonical(&self) -> Vec<u8> {
        self.entries().into_map()
    }

    /// Reads what [`Replay::canonical`] wrote.
    pub fn from_canonical(bytes: &[u8]) -> Result<Replay<'static>, ReplayError> {
        decode::decode(bytes).map(Replay::into_owned)
    }

    /// A copy in which some keys have other values. The decoder judges them like any others.
    pub fn changed(&self, changes: Changes) -> Result<Replay<'static>, ReplayError> {
        let mut entries = self.entries();
        entries.0.retain(|(name, _)| changes.0.iter().all(|(changed, _)| name != changed));
        entries.0.extend(changes.0);
        Replay::from_bytes(&entries.into_map()).map(Replay::into_owned)
    }

    fn entries(&self) -> Changes {
        let mut entries = Changes::header();
        entries.set_puzzle(&self.puzzle);
        entries.set_moves(&self.moves);
        if let Some(score) = self.score {
            entries.set(Key::Score, Token::Int(score as i64));
        }
        if let Some(times) = self.times() {
            entries.set_array(Key::Times, times.iter().map(|&time| Token::Int(time as i64)));
        }
        if let Some(checks) = self.checks() {
            entries.set_array(Key::Checks, checks.iter().map(|&check| Token::Int(check.into())));
        }
        for (key, text) in [(Key::Player, self.player()), (Key::Ticket, self.ticket())] {
            text.inspect(|text| entries.set(key, Token::Str(text.as_bytes())));
        }
        let meta = self.meta.as_deref().map(|meta| (Key::Meta.name(), meta));
        let unknown = self.unknown.iter().map(|(name, value)| (name.as_str(), &value[..]));
        for (name, value) in meta.into_iter().chain(unknown) {
            entries.put(name, |out| out.value(value));
        }
        entries
    }
}

/// Keys with their values in msgpack, from which a replay or a puzzle is made.
#[derive(Clone, Debug, Default)]
pub struct Changes(Vec<(String, Vec<u8>)>);

impl Changes {
    fn header() -> Self {
        let mut entries = Self::default();
        entries.set(Key::Format, Token::Str(FORMAT.as_bytes()));
        entries.set(Key::Version, Token::Int(VERSION));
        entries
    }

    fn put(&mut self, name: &str, write: impl FnOnce(&mut Writer)) {
        let mut value = Writer::default();
        write(&mut value);
        self.0.push((name.to_owned(), value.into_bytes()));
    }

    pub fn set(&mut self, key: Key, value: Token<'_>) {
        self.put(key.name(), |out| out.token(value));
    }

    pub fn set_msgpack(&mut self, key: Key, value: &[u8]) {
        self.put(key.name(), |out| out.raw(value));
    }

    pub fn set_array<'a>(&mut self, key: Key, items: impl ExactSizeIterator<Item = Token<'a>>) {
        self.put(key.name(), |out| {
            out.token(Token::Array(items.len()));
            items.for_each(|item| out.token(item));
        });
    }

    pub fn set_moves(&mut self, moves: &Moves<'_>) {
        self.put(Key::Moves.name(), |out| {
            out.token(Token::Array(moves.len()));
            out.raw(moves.packed());
        });
    }

    pub fn set_puzzle(&mut self, puzzle: &Puzzle) {
        self.set(Key::Game, Token::Str(puzzle.kind().name().as_bytes()));
        self.set(Key::Rules, Token::Int(REVISION));
        puzzle.seed().inspect(|seed| self.set(Key::Seed, Token::Int(seed.get() as i64)));
        puzzle.given_board().inspect(|board| self.set(Key::Board, Token::Str(board.as_bytes())));
        let (name, option) = puzzle.option();
        self.put(name, |out| out.token(option));
    }

    /// The puzzle that these keys name.
    pub fn into_puzzle(mut self) -> Result<Puzzle, ReplayError> {
        self.0.extend(Self::header().0);
        self.set_moves(&Moves::default());
        let bytes = self.into_map();
        let replay = Replay::from_bytes(&bytes)?;
        match replay.unknown.first() {
            None => Ok(replay.puzzle),
            Some((name, _)) => {
                let game = replay.puzzle.kind().title();
                Err(ReplayError::malformed(format!("{game} has no option {name}")))
            }
        }
    }

    fn into_map(self) -> Vec<u8> {
        let mut out = Writer::default();
        out.token(Token::Map(self.0.len()));
        for (name, value) in self.0 {
            out.text(&name);
            out.raw(&value);
        }
        out.into_bytes()
    }
}

impl From<Puzzle> for Replay<'static> {
    /// A replay without moves or a claim.
    fn from(puzzle: Puzzle) -> Self {
        Self::new(puzzle, Moves::default(), None)
    }
}
