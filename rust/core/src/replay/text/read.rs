//! Text to msgpack.

use std::borrow::Cow;

use super::keys::is_known;
use super::lines::{is_move, plain_line, split_entry, trim, without_comment, words};
use crate::board_text::looks_like_row;
use crate::games::GameKind;
use crate::keyboard::plain_text;
use crate::moves::Moves;
use crate::msgpack::{Reader, Token, Writer};
use crate::options::Revision;
use crate::replay::encoding::{checked_utf8, lines, unmarked_utf8};
use crate::replay::fence;
use crate::replay::fields::Key;
use crate::replay::hints;
use crate::replay::json::Transcoder;
use crate::replay::value::{FORMAT, MAX_BYTES, Replay, VERSION};
use crate::replay::verdict::{Code, ReplayError};
use crate::with_rules;
use crate::wording::{quoted, quoted_ascii};

/// Reads a bare list of moves, as a person types it or a shell pipes it.
pub fn read_moves(game: GameKind, bytes: &[u8]) -> Result<Moves<'static>, ReplayError> {
    if bytes.len() > MAX_BYTES {
        let cause = "the moves take more than the 1 MiB that a replay may have";
        return Err(ReplayError::too_large(cause.to_owned()));
    }
    let utf8 = unmarked_utf8(bytes)?;
    let text = plain_text(checked_utf8(&utf8)?);
    let lines = (1..).zip(lines(&text));
    let words: Vec<_> = lines.flat_map(|(number, line)| moves_on(number, line)).collect();
    let mut packed = Writer::default();
    write_moves(&words, &mut packed);
    with_rules!(game, P => Moves::read::<P>(words.len(), &mut Reader::new(&packed.into_bytes())))
        .map_err(|error| ReplayError::malformed(error.0))
}

pub fn read(bytes: &[u8]) -> Result<Replay<'static>, ReplayError> {
    let utf8 = unmarked_utf8(bytes)?;
    if let Some(hint) = hints::other_text(bytes).or_else(|| hints::other_text(&utf8)) {
        return Err(ReplayError::malformed(hint.to_owned()));
    }
    let lines: Vec<_> = lines(checked_utf8(&utf8)?).map(|line| plain_line(trim(line))).collect();
    read_lines(&lines).map_err(|error| match error.code() {
        Code::Malformed => json_amid_text(&lines).unwrap_or(error),
        _ => error,
    })
}

fn read_lines(lines: &[Cow<'_, str>]) -> Result<Replay<'static>, ReplayError> {
    let revision = stated_revision(lines);
    refuse_repeated_key(lines, revision)?;
    let (transcoder, keys, rows, words) = Default::default();
    let mut page = Page { revision, transcoder, keys, rows, words };
    let header = page.transcoder.out.open();
    let read = (1..).zip(lines).try_for_each(|(number, line)| {
        page.read_line(number, line)
            .map_err(|error| ReplayError::new(error.code(), format!("line {number}: {error}")))
    });
    let is_foreign = page.is_foreign();
    page.write_implied_keys();
    page.transcoder.out.close_map(header, page.keys.len());

    let Page { transcoder, words, .. } = page;
    read.and_then(|()| transcoder.into_replay(None)).map_err(|error| {
        match lines.iter().find(|line| is_foreign && !line.is_empty()) {
            Some(first) => ReplayError::malformed(format!(
                "{}: it begins with {}",
                hints::NO_REPLAY,
                quoted(first)
            )),
            None => stray_word(&words, error),
        }
    })
}

/// JSON is read as text only if something comes before it, which explains any fault best.
fn json_amid_text(lines: &[Cow<'_, str>]) -> Option<ReplayError> {
    let opens_object = |line: &Cow<'_, str>| line.trim_start_matches(['[', ' ']).starts_with('{');
    let at = lines.iter().position(opens_object)?;
    let is_header = |line: &Cow<'_, str>| {
        let entry = split_entry(line, Revision::LATEST);
        entry.is_some_and(|(name, _)| is_known(&name, Revision::LATEST))
    };
    let before = Some(&lines[..at]).filter(|before| !before.iter().any(is_header))?;
    let (first, json) = (1 + before.iter().position(|line| !line.is_empty())?, at + 1);
    Some(ReplayError::malformed(format!(
        "line {first}: no title, comment or other text may come before the JSON on line {json}"
    )))
}

/// A key that comes again is most often the start of a second game.
fn refuse_repeated_key(lines: &[Cow<'_, str>], revision: Revision) -> Result<(), ReplayError> {
    let mut seen = Vec::new();
    for (number, line) in (1..).zip(lines) {
        let key = split_entry(line, revision).and_then(|(name, _)| Key::from_name(name.as_bytes()));
        let Some(key) = key.filter(|&key| key != Key::Moves) else { continue };
        if seen.contains(&key) {
            return Err(ReplayError::malformed(format!(
                "line {number}: the key {key} comes twice, but a text file holds one replay: put \
                each game in a file of its own"
            )));
        }
        seen.push(key);
    }
    Ok(())
}

/// It settles which keys are known, and so how their lines are read, wherever it stands.
fn stated_revision(lines: &[Cow<'_, str>]) -> Revision {
    let entries = lines.iter().filter_map(|line| split_entry(line, Revision::FIRST));
    let mut stated =
        entries.filter(|(name, _)| Key::from_name(name.as_bytes()) == Some(Key::Rules));
    let number = stated.next().and_then(|(_, value)| Token::Float(value.parse().ok()?).whole());
    number.and_then(Revision::new).unwrap_or(Revision::FIRST)
}

/// A line that is neither a key nor moves explains a fault better than what it leaves missing.
fn stray_word(words: &[(usize, &str)], error: ReplayError) -> ReplayError {
    let are_codes = are_codes(words);
    match (1..).zip(words).find(|(_, (_, word))| !are_codes && !is_move(word)) {
        Some((number, (line, word))) if error.code() == Code::Malformed => {
            ReplayError::malformed(format!(
                "line {line}: {} (move {number}) is neither a move, such as 3R or a1+b2, nor a \
                `key: value` line",
                quoted_ascii(word)
            ))
        }
        _ => error,
    }
}

/// Numbers among other moves are more likely a count than codes.
fn are_codes(words: &[(usize, &str)]) -> bool {
    words.iter().all(|(_, word)| word.parse::<u8>().is_ok())
}

fn write_moves(words: &[(usize, &str)], out: &mut Writer) {
    let all_codes = are_codes(words);
    for (_, word) in words {
        let code = word.parse().ok().filter(|_| all_codes).map(Token::Int);
        out.token(code.unwrap_or(Token::Str(word.as_bytes())));
    }
}

fn moves_on(number: usize, line: &str) -> impl Iterator<Item = (usize, &str)> {
    let line = if fence::is_line(line) { "" } else { line };
    words(without_comment(line)).map(move |word| (number, word))
}

struct Page<'a> {
    revision: Revision,
    transcoder: Transcoder,
    /// The keys so far, with `None` for each option or unknown key.
    keys: Vec<Option<Key>>,
    /// The lines of the board so far, unless it is given as JSON.
    rows: Vec<&'a str>,
    /// The moves so far, each with its line's number.
    words: Vec<(usize, &'a str)>,
}

impl<'a> Page<'a> {
    fn read_line(&mut self, number: usize, line: &'a str) -> Result<(), ReplayError> {
        match split_entry(line, self.revision) {
            Some((name, value)) => match Key::from_name(name.as_bytes()) {
                Some(Key::Moves) if !value.starts_with('[') => {
                    self.words.extend(moves_on(number, value))
                }
                Some(Key::Board) if !is_json_text(value) && value != "null" => {
                    self.rows.extend(Some(value).filter(|row| !row.is_empty()))
                }
                key => return self.read_entry(name, key, value),
            },
            None if looks_like_row(without_comment(line)) => self.rows.push(without_comment(line)),
            None => self.words.extend(moves_on(number, line)),
        }
        Ok(())
    }

    fn read_entry(
        &mut self,
        name: String,
        key: Option<Key>,
        value: &str,
    ) -> Result<(), ReplayError> {
        self.keys.push(key);
        self.transcoder.out.text(&name);
        self.transcoder.key = name;

        // A player may be called `true` or `1.50`.
        let is_text = matches!(key, Some(Key::Board | Key::Player | Key::Ticket));
        if !is_text || value.starts_with('"') || value == "null" {
            let needs_json = matches!(key, Some(Key::Moves | Key::Times | Key::Checks | Key::Meta));
            match self.transcoder.json(value.as_bytes(), 1) {
                Ok(()) => return Ok(()),
                Err(error) if error.code() == Code::TooLarge => return Err(error),
                Err(error) if needs_json && !value.is_empty() => {
                    let name = &self.transcoder.key;
                    return Err(ReplayError::malformed(format!("in {name}, {error}")));
                }
                Err(_) => {}
            }
        }
        let text = Token::Str(value.as_bytes());
        self.transcoder.out.token(match key {
            _ if value.is_empty() => Token::Nil,
            _ if !is_text && is_known(&self.transcoder.key, self.revision) => {
                typed_loosely(value).unwrap_or(text)
            }
            _ => text,
        });
        Ok(())
    }

    /// Whether nothing in the text belongs in a replay.
    fn is_foreign(&self) -> bool {
        self.keys.iter().all(Option::is_none)
            && self.rows.is_empty()
            && !self.words.iter().any(|(_, word)| is_move(word))
    }

    fn write_implied_keys(&mut self) {
        if !self.rows.is_empty() {
            self.begin(Key::Board, Token::Str(self.rows.join("/").as_bytes()));
        }
        let defaults =
            [(Key::Format, Token::Str(FORMAT.as_bytes())), (Key::Version, Token::Int(VERSION))];
        for (key, value) in defaults {
            if !self.keys.contains(&Some(key)) {
                self.begin(key, value);
            }
        }
        if self.words.is_empty() && self.keys.contains(&Some(Key::Moves)) {
            return;
        }
        self.begin(Key::Moves, Token::Array(self.words.len()));
        write_moves(&self.words, &mut self.transcoder.out);
    }

    fn begin(&mut self, key: Key, first: Token<'_>) {
        self.keys.push(Some(key));
        self.transcoder.out.text(key.name());
        self.transcoder.out.token(first);
    }
}

/// A spreadsheet's row of quoted cells only begins like a JSON string.
fn is_json_text(value: &str) -> bool {
    value.starts_with('"')
        && (serde_json::from_str::<String>(value).is_ok() || !looks_like_row(value))
}

/// What JSON refuses but people type: `True`, `007`, `+5`.
fn typed_loosely(value: &str) -> Option<Token<'static>> {
    let as_bool = value.to_ascii_lowercase().parse().map(Token::Bool);
    as_bool.ok().or_else(|| value.parse().ok().map(Token::Int))
}
