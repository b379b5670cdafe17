//! The canonical writer: the same replay always gives the same bytes.

use super::fields::{self, Key};
use super::value::{FORMAT, Replay, VERSION};
use super::verdict::ReplayError;
use super::{decode, json};
use crate::moves::Moves;
use crate::msgpack::{Reader, Token, Writer};
use crate::options::Revision;
use crate::puzzle::Puzzle;
use crate::wording::{quoted, shortened};

/// Why a replay cannot be written in some form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(String);

impl WriteError {
    pub(super) fn cannot_hold(form: &str, key: &str, value: &str) -> Self {
        Self(format!("{form} cannot hold the key {}, which has {value}", quoted(key)))
    }

    pub(super) fn too_many_keys(form: &str, count: usize) -> Self {
        Self(format!(
            "{form} cannot hold the replay's {count} unknown keys: it would be over 1 MiB"
        ))
    }
}

impl Replay<'_> {
    /// The canonical msgpack, even if it is too large to be read. Equal replays have equal bytes.
    pub fn canonical(&self) -> Vec<u8> {
        self.entries().into_map()
    }

    /// Reads what [`Replay::canonical`] wrote.
    pub fn from_canonical(bytes: &[u8]) -> Result<Replay<'static>, ReplayError> {
        decode::decode(bytes, None).map(Replay::into_owned)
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
        self.puzzle.keys().for_each(|(name, value)| entries.set_named(name, (&value).into()));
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
    /// The keys of a JSON object. What they hold is judged when a puzzle or a replay is made.
    ///
    /// ```
    /// use plurisnake_core::replay::{Changes, Replay};
    ///
    /// let puzzle = Changes::from_json(br#"{"game": "wipeout", "seed": 7.0}"#)?.into_puzzle()?;
    /// let game = Replay::from(puzzle).changed(Changes::from_json(br#"{"moves": ["3R", 0]}"#)?)?;
    /// assert_eq!(game.moves().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_json(object: &[u8]) -> Result<Self, ReplayError> {
        let map = json::to_msgpack(object)?;
        let entries = fields::entries(&map).map(|(name, value)| (name.to_owned(), value.to_vec()));
        let changes = Self(entries.collect());
        let cause = match Reader::new(&map).token() {
            Token::Map(count) if count == changes.0.len() => return Ok(changes),
            Token::Map(_) => "a key is not valid Unicode".to_owned(),
            other => format!("the keys must be in a JSON object, not {other}"),
        };
        Err(ReplayError::malformed(cause))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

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
        self.set_named(key.name(), value);
    }

    pub fn set_named(&mut self, name: &str, value: Token<'_>) {
        self.put(name, |out| out.token(value));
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

    /// The puzzle that these keys name. Unlike a replay, they may have no key that means nothing,
    /// and without `rules` they take the lowest revision that can express their options.
    pub fn into_puzzle(mut self) -> Result<Puzzle, ReplayError> {
        let rules = self.take(Key::Rules);
        let asked = rules.as_deref().map_or(Token::Nil, |value| Reader::new(value).token());
        let revision = asked.whole().and_then(Revision::new);
        // Every option is read. What is no revision is left in, for the decoder to refuse.
        let is_sound = revision.is_some() || asked == Token::Nil;
        self.set(Key::Rules, if is_sound { Token::Int(Revision::LATEST.get()) } else { asked });
        self.0.extend(Self::header().0);
        self.set(Key::Moves, Token::Array(0));
        let bytes = self.into_map();
        let replay = Replay::from_bytes(&bytes).map_err(about_a_puzzle)?;
        let puzzle = match replay.unknown.first() {
            None => replay.puzzle.under(revision),
            Some((name, _)) => {
                let (game, name) = (replay.puzzle.kind().title(), shortened(name));
                Err(format!("{game} has no option {}", name.escape_debug()))
            }
        };
        puzzle.map_err(ReplayError::malformed)
    }

    /// Removes a key, and gives its value.
    fn take(&mut self, key: Key) -> Option<Vec<u8>> {
        let at =
            self.0.iter().position(|(name, _)| Key::from_name(name.as_bytes()) == Some(key))?;
        Some(self.0.remove(at).1)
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

/// A puzzle is decoded as a replay with no moves, which whoever gave it knows nothing of.
fn about_a_puzzle(error: ReplayError) -> ReplayError {
    match error.to_string().strip_prefix("the replay ") {
        Some(fault) => ReplayError::new(error.code(), format!("the puzzle {fault}")),
        None => error,
    }
}
