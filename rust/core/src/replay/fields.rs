//! The first pass over a replay: it checks the msgpack, and finds each known key's value.

use super::hints;
use super::verdict::ReplayError;
use crate::msgpack::{Damage, MAX_DEPTH, Reader, Token};
use crate::wording::{counted, named_enum};

named_enum! {
    /// The keys of every replay, in the order in which they are written. A game's options come
    /// after `board`.
    pub enum Key {
        Format = "format",
        Version = "version",
        Game = "game",
        Rules = "rules",
        Seed = "seed",
        Board = "board",
        Moves = "moves",
        Score = "score",
        Times = "times",
        Checks = "checks",
        Player = "player",
        Ticket = "ticket",
        Meta = "meta",
    }
}

impl Key {
    /// The key of this name, in any case.
    #[inline(always)]
    pub fn from_name(name: &[u8]) -> Option<Self> {
        if let Some(key) = Self::named(name) {
            return Some(key);
        }
        let has_capital = name.iter().any(u8::is_ascii_uppercase);
        has_capital.then(|| Self::named(&name.to_ascii_lowercase())).flatten()
    }

    const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// A replay's map, whose msgpack is known to be sound and whose keys are text.
#[derive(Default)]
pub(super) struct Fields<'a> {
    /// The bytes of each key's value.
    values: [&'a [u8]; Key::ALL.len()],
    /// Sets of keys.
    seen: u16,
    repeated: u16,
    /// How many entries have some other name, and the rest of the map from the first of them.
    others: usize,
    from_first_other: &'a [u8],
}

impl<'a> Fields<'a> {
    #[inline(always)]
    pub fn scan(&mut self, bytes: &'a [u8]) -> Result<(), ReplayError> {
        let mut reader = Reader::new(bytes);
        let Token::Map(entries) = reader.token() else { return Err(diagnose(bytes)) };
        self.find_values(entries, reader).ok_or_else(|| diagnose(bytes))?;
        let repeated = Key::ALL.get(self.repeated.trailing_zeros() as usize);
        repeated.map_or(Ok(()), |key| Err(comes_twice(key.name())))
    }

    /// Scans the last entries of a map. Says whether they are sound, and are only [`Key`]s from
    /// `moves` on, once each.
    #[inline(always)]
    pub fn scan_after_puzzle(&mut self, entries: usize, bytes: &'a [u8]) -> bool {
        self.find_values(entries, Reader::new(bytes)).is_some()
            && (self.others, self.repeated, self.seen % Key::Moves.bit()) == (0, 0, 0)
    }

    #[inline(always)]
    fn find_values(&mut self, entries: usize, mut reader: Reader<'a>) -> Option<()> {
        for _ in 0..entries {
            let from_here = reader.rest();
            let name = reader.token().bytes()?;
            let value = reader.value(1).ok()?;
            if let Some(key) = Key::from_name(name) {
                self.repeated |= self.seen & key.bit();
                self.seen |= key.bit();
                self.values[key as usize] = value;
            } else {
                (name.is_ascii() || std::str::from_utf8(name).is_ok()).then_some(())?;
                if self.others == 0 {
                    self.from_first_other = from_here;
                }
                self.others += 1;
            }
        }
        reader.rest().is_empty().then_some(())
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

    /// The names and values of the entries that are no [`Key`]: options, and unknown keys.
    #[inline(always)]
    pub fn others(&self) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
        let mut reader = Reader::new(self.from_first_other);
        std::iter::from_fn(move || Some((reader.token().bytes()?, reader.value(1).ok()?)))
            .filter(|(name, _)| Key::from_name(name).is_none())
            .take(self.others)
    }
}

/// Two readers could take different values from a key that comes twice.
#[cold]
pub(super) fn comes_twice(key: &str) -> ReplayError {
    ReplayError::malformed(format!("the key {key} comes twice"))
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
    ReplayError::malformed(hints::other_encoding(bytes).unwrap_or(cause))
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
        Token::Nil => hints::NIL_KEY.to_owned(),
        key => format!("a replay's keys are text, not {key}"),
    }
}

pub(super) fn too_deep() -> ReplayError {
    ReplayError::too_large(format!("arrays and maps nest more than {MAX_DEPTH} deep"))
}
