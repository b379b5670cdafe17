//! The second pass: from the values of a sound map to a [`Replay`].
//!
//! The order of the checks here is the order of the verdicts.

use std::borrow::Cow;

use super::fields::{Fields, Key};
use super::msgpack::{Reader, Token};
use super::{Code, FORMAT, Reading, Replay, ReplayError, VERSION};
use crate::wording::counted;
use crate::{GameKind, GameOption, Moves, Puzzle, REVISION, Rules, Seed, with_rules};

const UP_TO_2_53: &str = "a whole number from 0 to 2^53 - 1";
const EMPTY_MAP: &[u8] = &[0x80];

#[inline]
pub(super) fn decode(bytes: &[u8]) -> Result<Replay<'_>, ReplayError> {
    let mut fields = Fields::default();
    fields.scan(bytes)?;
    with_rules!(read_header(&fields)?, P => read_body::<P>(&fields))
}

/// Checks the keys that say how to read the others.
#[inline(always)]
fn read_header(fields: &Fields<'_>) -> Result<GameKind, ReplayError> {
    let is_ours =
        |name: &&[u8]| *name == FORMAT.as_bytes() || name.eq_ignore_ascii_case(FORMAT.as_bytes());
    required(fields, Key::Format, "\"plurisnake-replay\"", |token| token.bytes().filter(is_ours))?;
    let version = required(fields, Key::Version, "a whole number", Token::whole)?;
    let kind = required(fields, Key::Game, "\"snake\" or \"wipeout\"", |token| {
        GameKind::from_name(token.bytes()?).map(Some).or_else(|| token.text().map(|_| None))
    })?;
    let rules = optional(fields, Key::Rules, "a whole number", Token::whole)?;

    match kind {
        _ if version != VERSION => Err(unsupported(fields, Key::Version, "version 1")),
        None => Err(unsupported(fields, Key::Game, "the games snake and wipeout")),
        _ if rules.is_some_and(|rules| rules != REVISION) => {
            Err(unsupported(fields, Key::Rules, "revision 1 of the rules"))
        }
        Some(kind) => Ok(kind),
    }
}

#[inline(always)]
fn read_body<'a, P: Rules>(fields: &Fields<'a>) -> Result<Replay<'a>, ReplayError> {
    let option_key = Key::from_name(P::Option::KEY.as_bytes()).expect("each option has a key");
    fields.check_option(option_key)?;
    let option = optional(fields, option_key, P::Option::EXPECTED, P::Option::from_token)?;
    let seed = optional(fields, Key::Seed, UP_TO_2_53, safe_integer)?.map(Seed::from_bits);
    let board = filled_text(fields, Key::Board)?;
    let origin = match (board, seed) {
        (Some(board), seed) => Origin::Board(board, seed),
        (None, Some(seed)) => Origin::Seed(seed),
        (None, None) => return Err(missing(fields, "seed or board")),
    };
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

    let reading = Reading {
        assumed_rules: fields.get(Key::Rules).is_none(),
        assumed_option: option.is_none(),
        rounded_key: None,
    };
    let unknown = fields.unknown(option_key);
    let puzzle = match origin {
        Origin::Seed(seed) => Puzzle::deal::<P>(seed, option.unwrap_or_default()),
        Origin::Board(board, seed) => {
            Puzzle::from_board::<P>(board, seed, option.unwrap_or_default())?
        }
    };
    Ok(Replay { puzzle, moves, score, times, checks, player, ticket, meta, unknown, reading })
}

enum Origin<'a> {
    Seed(Seed),
    Board(&'a str, Option<Seed>),
}

/// The moves, and what is wrong with the first that is too large. That verdict has to wait.
#[inline(always)]
fn read_moves<'a, P: Rules>(
    fields: &Fields<'a>,
) -> Result<(Moves<'a>, Option<String>), ReplayError> {
    let (count, reader) = match fields.open(Key::Moves) {
        Some((Token::Array(count), reader)) => (count, reader),
        Some((Token::Bin(codes), _)) if P::PACKS_TO_ONE_BYTE => {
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

fn read_move_bytes<P: Rules>(codes: &[u8]) -> Result<Moves<'_>, ReplayError> {
    Moves::borrow::<P>(codes, codes.len()).ok_or_else(|| {
        let faults = (1..).zip(codes).filter_map(|(number, &code)| {
            let packed = P::pack_code(Token::Int(code.into()), &mut Reader::new(&[]), &mut vec![]);
            packed.err().map(|error| format!("move {number}: {error}"))
        });
        ReplayError::malformed(faults.take(1).collect())
    })
}

fn repack_moves<P: Rules>(
    count: usize,
    mut reader: Reader<'_>,
) -> Result<(Moves<'static>, Option<String>), ReplayError> {
    let mut moves = Moves::default();
    for number in 1..=count {
        let pushed = moves.push_value::<P>(&mut reader);
        pushed.map_err(|error| ReplayError::malformed(format!("move {number}: {error}")))?;
    }
    let oversize = (1..).zip(moves.iter::<P>()).find_map(|(number, next)| {
        P::oversize(next).map(|cause| format!("move {number}: {cause}"))
    });
    Ok((moves, oversize))
}

/// Reads an array that has one item for each move, or none at all.
#[inline(always)]
fn read_column<T>(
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
            for number in 1..=items {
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
fn wrong(what: &str, expected: &str, found: Token<'_>) -> ReplayError {
    ReplayError::malformed(format!("{what} must be {expected}, not {found}"))
}

/// A missing key is often a misspelt one, so the message names those that were ignored.
#[cold]
fn missing(fields: &Fields<'_>, what: &str) -> ReplayError {
    let mut unknown = fields.unknown(Key::MoveLimit);
    unknown.retain(|(name, _)| Key::from_name(name.as_bytes()).is_none());
    let note = super::verify::ignored_keys(&unknown).map(|note| format!(" ({note})"));
    ReplayError::malformed(format!("the replay has no {what}{}", note.unwrap_or_default()))
}

#[cold]
fn unsupported(fields: &Fields<'_>, key: Key, known: &str) -> ReplayError {
    let (name, found) = (key.name(), fields.get(key).unwrap_or(Token::Nil));
    let message = format!("{name} is {found}, but this release knows only {known}");
    ReplayError::new(Code::Unsupported, message)
}
