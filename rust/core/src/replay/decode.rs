//! The second pass: from the values of a sound map to a [`Replay`].
//!
//! The order of the checks here is the order of the verdicts.

use std::borrow::Cow;
use std::fmt::Display;

use super::fields::{Fields, Key, comes_twice};
use super::notes::{bracketed, ignored_keys};
use super::opening::{self, Opening};
use super::value::{FORMAT, Reading, Replay, VERSION};
use super::verdict::{Code, ReplayError};
use crate::deal::Seed;
use crate::games::{GameKind, Listed};
use crate::moves::{Moves, read_code_item};
use crate::msgpack::{Reader, Token};
use crate::options::{OptionSet, Revision};
use crate::puzzle::Puzzle;
use crate::with_rules;
use crate::wording::{counted, listed};

const UP_TO_2_53: &str = "a whole number from 0 to 2^53 - 1";
const EMPTY_MAP: &[u8] = &[0x80];

#[inline(always)]
pub(super) fn decode<'a>(
    bytes: &'a [u8],
    known: Option<&Puzzle>,
) -> Result<Replay<'a>, ReplayError> {
    let mut fields = Fields::default();
    if let Some(Opening { puzzle, entries, rest }) = opening::read(bytes, known)
        && fields.scan_after_puzzle(entries, rest)
    {
        return with_rules!(puzzle.kind(), P => {
            read_game::<P>(&fields, Vec::new(), Reading::default(), || Ok(puzzle))
        });
    }
    decode_any(bytes, known)
}

#[inline(never)]
fn decode_any<'a>(bytes: &'a [u8], known: Option<&Puzzle>) -> Result<Replay<'a>, ReplayError> {
    let mut fields = Fields::default();
    fields.scan(bytes)?;
    let (game, revision) = read_header(&fields)?;
    with_rules!(game, P => read_body::<P>(&fields, revision, known))
}

/// Checks the keys that say how to read the others.
#[inline(always)]
fn read_header(fields: &Fields<'_>) -> Result<(GameKind, Revision), ReplayError> {
    let is_ours =
        |name: &&[u8]| *name == FORMAT.as_bytes() || name.eq_ignore_ascii_case(FORMAT.as_bytes());
    required(fields, Key::Format, "\"plurisnake-replay\"", |token| token.bytes().filter(is_ours))?;
    let version = required(fields, Key::Version, "a whole number", Token::whole)?;
    let kind = required(fields, Key::Game, "the name of a game", |token| {
        GameKind::from_name(token.bytes()?).map(Some).or_else(|| token.text().map(|_| None))
    })?;
    let rules = optional(fields, Key::Rules, "a whole number", Token::whole)?;

    match (kind, rules.map_or(Some(Revision::FIRST), Revision::new)) {
        _ if version != VERSION => Err(unsupported(fields, Key::Version, "version 1")),
        (None, _) => {
            let games = listed(GameKind::ALL.map(|game| game.name().to_owned()), "and");
            Err(unsupported(fields, Key::Game, &format!("the games {games}")))
        }
        (_, None) => {
            let known = format!("revisions 1 to {} of the rules", Revision::LATEST);
            Err(unsupported(fields, Key::Rules, &known))
        }
        (Some(kind), Some(revision)) => Ok((kind, revision)),
    }
}

/// The entries that are no [`Key`].
struct Others<O> {
    options: O,
    /// A bit for each option that was given a value.
    named: u8,
    unknown: Vec<(String, Vec<u8>)>,
}

#[inline(always)]
fn read_others<O: OptionSet>(
    fields: &Fields<'_>,
    revision: Revision,
) -> Result<Others<O>, ReplayError> {
    let (mut raw, mut seen, mut named, mut unknown) = (O::default().raw(), 0_u8, 0, Vec::new());
    for (name, value) in fields.others() {
        let Some(at) = O::SPECS.iter().position(|it| it.since <= revision && it.is_named(name))
        else {
            unknown.push((String::from_utf8_lossy(name).into_owned(), value.to_vec()));
            continue;
        };
        let (spec, token) = (&O::SPECS[at], Reader::new(value).token());
        if seen >> at & 1 != 0 {
            return Err(comes_twice(spec.key));
        }
        seen |= 1 << at;
        if !matches!(token, Token::Nil) {
            let fault = || wrong(spec.key, spec.domain, token);
            raw[at] = spec.domain.raw(&token.scalar()).ok_or_else(fault)?;
            named |= 1 << at;
        }
    }
    Ok(Others { options: O::from_raw(raw), named, unknown })
}

#[inline(always)]
fn read_body<'a, P: Listed>(
    fields: &Fields<'a>,
    revision: Revision,
    known: Option<&Puzzle>,
) -> Result<Replay<'a>, ReplayError> {
    let Others { options, named, unknown } = read_others(fields, revision)?;
    let seed = optional(fields, Key::Seed, UP_TO_2_53, safe_integer)?.map(Seed::from_bits);
    let board = filled_text(fields, Key::Board)?;
    let origin = match (board, seed) {
        (Some(board), seed) => Origin::Board(board, seed),
        (None, Some(seed)) => Origin::Seed(seed),
        (None, None) => return Err(missing(fields, "seed or board")),
    };
    let reading = Reading {
        assumed_rules: fields.get(Key::Rules).is_none(),
        assumed_options: !named,
        rounded_key: None,
    };
    read_game::<P>(fields, unknown, reading, || match origin {
        Origin::Seed(seed) => Ok(Puzzle::dealt_beside::<P>(known, seed, options, revision)),
        Origin::Board(board, seed) => Ok(Puzzle::from_board::<P>(board, seed, options, revision)?),
    })
}

/// The keys from `moves` on. Their faults come before those of the `puzzle`'s board.
#[inline(always)]
pub(super) fn read_game<'a, P: Listed>(
    fields: &Fields<'a>,
    unknown: Vec<(String, Vec<u8>)>,
    reading: Reading,
    puzzle: impl FnOnce() -> Result<Puzzle, ReplayError>,
) -> Result<Replay<'a>, ReplayError> {
    let (moves, oversize) = read_moves::<P>(fields)?;
    let score = optional(fields, Key::Score, UP_TO_2_53, safe_integer)?;
    let times = read_column(fields, Key::Times, moves.len(), UP_TO_2_53, time)?;
    let checks = read_column(fields, Key::Checks, moves.len(), "a 32-bit CRC", check)?;
    let player = optional(fields, Key::Player, "text", display_name)?;
    let ticket = filled_text(fields, Key::Ticket)?.map(Cow::Borrowed);
    let meta = optional(fields, Key::Meta, "a map", |token| match token {
        Token::Map(_) => Some(Cow::Borrowed(fields.bytes(Key::Meta))),
        Token::Array(0) => Some(Cow::Borrowed(EMPTY_MAP)),
        _ => None,
    })?;
    if let Some(cause) = oversize {
        return Err(ReplayError::too_large(cause));
    }

    let puzzle = puzzle()?;
    Ok(Replay { puzzle, moves, score, times, checks, player, ticket, meta, unknown, reading })
}

enum Origin<'a> {
    Seed(Seed),
    Board(&'a str, Option<Seed>),
}

/// The moves, and what is wrong with the first that is too large. That verdict has to wait.
#[inline(always)]
fn read_moves<'a, P: Listed>(
    fields: &Fields<'a>,
) -> Result<(Moves<'a>, Option<String>), ReplayError> {
    let (count, reader) = match fields.open(Key::Moves) {
        Some((Token::Array(count), reader)) => (count, reader),
        Some((Token::Bin(codes), _)) if P::LIST.is_none() => {
            return read_move_bytes::<P>(codes).map(|moves| (moves, None));
        }
        Some((Token::Map(0), reader)) => (0, reader),
        None if fields.has(Key::Moves) => (0, Reader::new(&[])),
        None => return Err(missing(fields, Key::Moves.name())),
        Some((other, _)) => return Err(wrong(Key::Moves.name(), "an array", other)),
    };
    match Moves::borrow::<P>(reader.rest(), count) {
        Some(moves) => Ok((moves, None)),
        None => repack_moves::<P>(count, reader),
    }
}

fn read_move_bytes<P: Listed>(codes: &[u8]) -> Result<Moves<'_>, ReplayError> {
    Moves::borrow::<P>(codes, codes.len()).ok_or_else(|| {
        let faults = (1..).zip(codes).filter_map(|(number, &code)| {
            let read = read_code_item::<P>(0, Token::Int(code.into()));
            read.err().map(|error| format!("move {number}: {error}"))
        });
        ReplayError::malformed(faults.take(1).collect())
    })
}

fn repack_moves<P: Listed>(
    count: usize,
    mut reader: Reader<'_>,
) -> Result<(Moves<'static>, Option<String>), ReplayError> {
    let moves =
        Moves::read::<P>(count, &mut reader).map_err(|error| ReplayError::malformed(error.0))?;
    let oversize = (1..).zip(moves.iter::<P>()).find_map(|(number, next)| {
        P::oversize(next).map(|cause| format!("move {number}: {cause}"))
    });
    Ok((moves, oversize))
}

/// Reads an array that has one item for each move, or none at all. Any 32-bit number is an item.
#[inline(always)]
fn read_column<T: From<u32>>(
    fields: &Fields<'_>,
    key: Key,
    moves: usize,
    expected: &str,
    read: impl Fn(Token<'_>) -> Option<T>,
) -> Result<Vec<T>, ReplayError> {
    let name = key.name();
    match fields.open(key) {
        None | Some((Token::Array(0) | Token::Map(0), _)) => Ok(Vec::new()),
        Some((Token::Array(items), mut reader)) if items == moves => {
            let mut column = Vec::with_capacity(items);
            let mut quick = reader.clone();
            column.extend((0..items).map_while(|_| quick.unsigned().map(T::from)));
            reader = quick;
            for number in column.len() + 1..=items {
                let token = reader.token();
                let fault = || wrong(&format!("item {number} of {name}"), expected, token);
                column.push(read(token).ok_or_else(fault)?);
            }
            Ok(column)
        }
        Some((Token::Array(items), _)) => {
            let (items, moves) = (counted(items, "item"), counted(moves, "move"));
            Err(ReplayError::malformed(format!("{name} has {items} for {moves}")))
        }
        Some((other, _)) => Err(wrong(name, "an array", other)),
    }
}

#[inline(always)]
fn safe_integer(token: Token<'_>) -> Option<u64> {
    token.whole()?.try_into().ok().filter(|&number| number <= Seed::MAX)
}

#[inline(always)]
fn time(token: Token<'_>) -> Option<u64> {
    match token {
        Token::Float(time) if time >= 0.0 => safe_integer(Token::Float(time.trunc())),
        other => safe_integer(other),
    }
}

/// Languages without unsigned integers write half of all CRCs as negative numbers.
#[inline(always)]
fn check(token: Token<'_>) -> Option<u32> {
    let range = i64::from(i32::MIN)..=i64::from(u32::MAX);
    token.whole().filter(|number| range.contains(number)).map(|number| number as u32)
}

fn display_name(token: Token<'_>) -> Option<Cow<'_, str>> {
    match token {
        Token::Int(_) | Token::Huge(_) => Some(token.to_string().into()),
        Token::Float(number) => token.whole().map(|_| format!("{:.0}", number + 0.0).into()),
        other => other.text().map(Cow::Borrowed),
    }
}

/// A string, where an empty one counts as absent.
#[inline(always)]
fn filled_text<'a>(fields: &Fields<'a>, key: Key) -> Result<Option<&'a str>, ReplayError> {
    Ok(optional(fields, key, "text", Token::text)?.filter(|text| !text.is_empty()))
}

#[inline(always)]
fn optional<'a, T>(
    fields: &Fields<'a>,
    key: Key,
    expected: &str,
    read: impl FnOnce(Token<'a>) -> Option<T>,
) -> Result<Option<T>, ReplayError> {
    let Some(token) = fields.get(key) else { return Ok(None) };
    read(token).map(Some).ok_or_else(|| wrong(key.name(), expected, token))
}

#[inline(always)]
fn required<'a, T>(
    fields: &Fields<'a>,
    key: Key,
    expected: &str,
    read: impl FnOnce(Token<'a>) -> Option<T>,
) -> Result<T, ReplayError> {
    optional(fields, key, expected, read)?.ok_or_else(|| missing(fields, key.name()))
}

#[cold]
fn wrong(what: &str, expected: impl Display, found: Token<'_>) -> ReplayError {
    ReplayError::malformed(format!("{what} must be {expected}, not {found}"))
}

/// A missing key is often a misspelt one, so the message names those that were ignored.
#[cold]
fn missing(fields: &Fields<'_>, what: &str) -> ReplayError {
    let is_option = |name| GameKind::all_options().any(|spec| spec.is_named(name));
    let unknown = fields.others().filter(|&(name, _)| !is_option(name));
    let note = bracketed(ignored_keys(unknown.filter_map(|(name, _)| str::from_utf8(name).ok())));
    ReplayError::malformed(format!("the replay has no {what}{note}"))
}

#[cold]
fn unsupported(fields: &Fields<'_>, key: Key, known: &str) -> ReplayError {
    let (name, found) = (key.name(), fields.get(key).unwrap_or(Token::Nil));
    let message = format!("{name} is {found}, but this release knows only {known}");
    ReplayError::new(Code::Unsupported, message)
}
