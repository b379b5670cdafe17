//! The first pass over a replay: it checks the msgpack, and finds each known key's value.

use super::msgpack::{Damage, Reader, Token};
use super::{MAX_DEPTH, ReplayError, hints};
use crate::wording::counted;

/// The keys of a replay, in the order in which they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Format,
    Version,
    Game,
    Rules,
    Seed,
    Board,
    MoveLimit,
    Crossing,
    Moves,
    Score,
    Times,
    Checks,
    Player,
    Ticket,
    Meta,
}

impl Key {
    pub const ALL: [(Self, &str); 15] = [
        (Self::Format, "format"),
        (Self::Version, "version"),
        (Self::Game, "game"),
        (Self::Rules, "rules"),
        (Self::Seed, "seed"),
        (Self::Board, "board"),
        (Self::MoveLimit, "move_limit"),
        (Self::Crossing, "crossing"),
        (Self::Moves, "moves"),
        (Self::Score, "score"),
        (Self::Times, "times"),
        (Self::Checks, "checks"),
        (Self::Player, "player"),
        (Self::Ticket, "ticket"),
        (Self::Meta, "meta"),
    ];
    const OTHER_SPELLINGS: [(Self, &str); 2] =
        [(Self::MoveLimit, "moveLimit"), (Self::MoveLimit, "move-limit")];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The key of this name, in any case or spelling that the reader accepts.
    #[inline(always)]
    pub fn from_name(name: &[u8]) -> Option<Self> {
        for (key, known) in Self::ALL {
            if name == known.as_bytes() {
                return Some(key);
            }
        }
        Self::from_other_spelling(name)
    }

    fn from_other_spelling(name: &[u8]) -> Option<Self> {
        let mut spellings = Self::ALL.iter().chain(&Self::OTHER_SPELLINGS);
        spellings
            .find(|(_, known)| name.eq_ignore_ascii_case(known.as_bytes()))
            .map(|&(key, _)| key)
    }

    /// Whether it is one game's option, and so an unknown key to the other.
    pub(super) fn is_option(self) -> bool {
        matches!(self, Self::MoveLimit | Self::Crossing)
    }

    const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// A replay's map, whose msgpack is known to be sound and whose keys are text.
#[derive(Default)]
pub(super) struct Fields<'a> {
    map: &'a [u8],
    /// The bytes of each key's value.
    values: [&'a [u8]; Key::ALL.len()],
    /// Sets of keys.
    seen: u16,
    repeated: u16,
    has_unknown: bool,
}

impl<'a> Fields<'a> {
    #[inline(always)]
    pub fn scan(&mut self, bytes: &'a [u8]) -> Result<(), ReplayError> {
        self.map = bytes;
        match self.find_values() {
            Some(()) => self.check_once(!(Key::MoveLimit.bit() | Key::Crossing.bit())),
            None => Err(diagnose(bytes)),
        }
    }

    #[inline(always)]
    fn find_values(&mut self) -> Option<()> {
        let mut reader = Reader::new(self.map);
        let Token::Map(entries) = reader.token() else { return None };
        for _ in 0..entries {
            let name = reader.token().bytes()?;
            let value = reader.value(1).ok()?;
            if let Some(key) = Key::from_name(name) {
                self.repeated |= self.seen & key.bit();
                self.seen |= key.bit();
                self.values[key as usize] = value;
            } else {
                std::str::from_utf8(name).ok()?;
                self.has_unknown = true;
            }
        }
        reader.rest().is_empty().then_some(())
    }

    /// Two readers could take different values from a key that comes twice.
    #[inline]
    fn check_once(&self, keys: u16) -> Result<(), ReplayError> {
        match Key::ALL.get((self.repeated & keys).trailing_zeros() as usize) {
            None => Ok(()),
            Some((_, name)) => Err(ReplayError::malformed(format!("the key {name} comes twice"))),
        }
    }

    #[inline]
    pub fn check_option(&self, option: Key) -> Result<(), ReplayError> {
        self.check_once(option.bit())
    }

    /// The first token of a key's value, and a reader for any others. `nil` counts as absent.
    #[inline(always)]
    pub fn open(&self, key: Key) -> Option<(Token<'a>, Reader<'a>)> {
        let mut reader = Reader::new(self.bytes(key));
        match reader.token() {
            Token::Nil | Token::Missing => None,
            first => Some((first, reader)),
        }
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Token<'a>> {
        self.open(key).map(|(first, _)| first)
    }

    #[inline(always)]
    pub fn bytes(&self, key: Key) -> &'a [u8] {
        self.values[key as usize]
    }

    #[inline]
    pub fn has(&self, key: Key) -> bool {
        self.seen & key.bit() != 0
    }

    /// The keys that mean nothing to the game with this option, and their values.
    #[inline]
    pub fn unknown(&self, option: Key) -> Vec<(String, Vec<u8>)> {
        let is_foreign = |key: Key| key.is_option() && key != option;
        if !self.has_unknown && !Key::ALL.iter().any(|&(key, _)| is_foreign(key) && self.has(key)) {
            return Vec::new();
        }
        entries(self.map)
            .filter(|(name, _)| Key::from_name(name.as_bytes()).is_none_or(is_foreign))
            .map(|(name, value)| (name.to_owned(), value.to_vec()))
            .collect()
    }
}

/// The names and values of a sound map whose keys are text.
pub(super) fn entries(map: &[u8]) -> impl Iterator<Item = (&str, &[u8])> {
    let mut reader = Reader::new(map);
    let count = reader.token().contents() / 2;
    (0..count).map_while(move |_| Some((reader.token().text()?, reader.value(1).ok()?)))
}

/// Why these bytes are not one sound map with text keys. Damage anywhere comes before the rest.
#[cold]
fn diagnose(bytes: &[u8]) -> ReplayError {
    let mut reader = Reader::new(bytes);
    let outcome = reader.value(0);
    let read = bytes.len() - reader.rest().len();
    let cause = match outcome {
        Err(Damage::TooDeep) => return too_deep(),
        Err(Damage::CutShort) if bytes.is_empty() => "the replay is empty".to_owned(),
        Err(Damage::CutShort) => {
            format!("the replay is cut short: it ends after {}", counted(bytes.len(), "byte"))
        }
        Err(Damage::InvalidByte) => format!("byte {} is c1, which msgpack never uses", read - 1),
        Ok(_) if read < bytes.len() => {
            let extra = counted(bytes.len() - read, "byte");
            format!("the replay ends at byte {read}, and has {extra} left over")
        }
        Ok(_) => shape_fault(bytes),
    };
    ReplayError::malformed(hints::other_encoding(bytes).map_or(cause, str::to_owned))
}

fn shape_fault(sound: &[u8]) -> String {
    let mut reader = Reader::new(sound);
    let top = reader.token();
    let Token::Map(entries) = top else { return format!("a replay is a map, not {top}") };
    let keys = (0..entries).map_while(|_| {
        let key = Reader::new(reader.value(1).ok()?).token();
        reader.value(1).ok().map(|_| key)
    });
    match keys.into_iter().find(|key| key.text().is_none()).unwrap_or(Token::Missing) {
        Token::Int(_) => hints::INTEGER_KEYS.to_owned(),
        key => format!("a replay's keys are text, not {key}"),
    }
}

pub(super) fn too_deep() -> ReplayError {
    ReplayError::too_large(format!("arrays and maps nest more than {MAX_DEPTH} deep"))
}
