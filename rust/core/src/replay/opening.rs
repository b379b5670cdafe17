//! The keys that name a puzzle, where they stand as our own writer puts them.
//!
//! Comparing bytes takes a third off the time of decoding. Any other replay is left to the full decoder.

use crate::deal::Seed;
use crate::games::{GameKind, Listed};
use crate::msgpack::{Reader, Token};
use crate::options::{OptionSet, Revision};
use crate::puzzle::Puzzle;
use crate::with_rules;

const UP_TO_GAME: &[u8] = b"\xa6format\xb1plurisnake-replay\xa7version\x01\xa4game";
/// The format, the version, the game, the rules and the seed.
const FIXED_ENTRIES: usize = 5;

pub(super) struct Opening<'a> {
    pub puzzle: Puzzle,
    /// How many entries of the map follow, and their bytes.
    pub entries: usize,
    pub rest: &'a [u8],
}

#[inline(always)]
pub(super) fn read<'a>(bytes: &'a [u8], known: Option<&Puzzle>) -> Option<Opening<'a>> {
    // A download is dearer than the time, so WebAssembly does without.
    if cfg!(target_family = "wasm") {
        return None;
    }
    let (&map @ 0x80..=0x8f, rest) = bytes.split_first()? else { return None };
    let rest = rest.strip_prefix(UP_TO_GAME)?;
    let mut reader = Reader::new(rest);
    let game = GameKind::from_name(reader.token().bytes()?)?;
    with_rules!(game, P => read_puzzle::<P>(reader.rest(), (map & 0x0f).into(), known))
}

#[inline(always)]
fn read_puzzle<'a, P: Listed>(
    rest: &'a [u8],
    entries: usize,
    known: Option<&Puzzle>,
) -> Option<Opening<'a>> {
    let (&revision, rest) = after(rest, "rules")?.split_first()?;
    let revision = Revision::new(revision.into())?;
    let mut reader = Reader::new(after(rest, "seed")?);
    let Token::Int(seed) = reader.token() else { return None };
    let (mut raw, mut entries) = (P::Options::default().raw(), entries.checked_sub(FIXED_ENTRIES)?);
    for (spec, raw) in P::Options::SPECS.iter().zip(&mut raw).filter(|it| it.0.since <= revision) {
        reader = Reader::new(after(reader.rest(), spec.key)?);
        (*raw, entries) = (spec.domain.raw(&reader.token().scalar())?, entries.checked_sub(1)?);
    }
    let (seed, options) = (Seed::new(seed.try_into().ok()?)?, OptionSet::from_raw(raw));
    let puzzle = Puzzle::dealt_beside::<P>(known, seed, options, revision);
    Some(Opening { puzzle, entries, rest: reader.rest() })
}

/// What follows this short text, if the bytes begin with it.
#[inline(always)]
fn after<'a>(bytes: &'a [u8], text: &str) -> Option<&'a [u8]> {
    bytes.strip_prefix(&[0xa0 | text.len() as u8])?.strip_prefix(text.as_bytes())
}
