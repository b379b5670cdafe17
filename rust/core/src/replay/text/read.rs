//! Text to msgpack.

use super::keys::is_known;
use crate::games::GameKind;
use crate::moves::Moves;
use crate::msgpack::{Reader, Token, Writer};
use crate::options::Revision;
use crate::replay::encoding::{checked_utf8, lines, unmarked_utf8};
use crate::replay::fields::Key;
use crate::replay::hints;
use crate::replay::json::Transcoder;
use crate::replay::value::{FORMAT, MAX_BYTES, Replay, VERSION};
use crate::replay::verdict::{Code, ReplayError};
use crate::with_rules;
use crate::wording::quoted;

/// Reads a bare list of moves, as a person types it or a shell pipes it.
pub fn read_moves(game: GameKind, bytes: &[u8]) -> Result<Moves<'static>, ReplayError> {
    if bytes.len() > MAX_BYTES {
        let cause = "the moves take more than the 1 MiB that a replay may have";
        return Err(ReplayError::too_large(cause.to_owned()));
    }
    let utf8 = unmarked_utf8(bytes)?;
    let lines = (1..).zip(lines(checked_utf8(&utf8)?));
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
    let text = checked_utf8(&utf8)?;
    let (transcoder, keys, words) = Default::default();
    let mut page = Page { revision: stated_revision(text), transcoder, keys, words };
    let header = page.transcoder.out.open();
    let read = (1..).zip(lines(text)).try_for_each(|(number, line)| {
        page.read_line(number, trim(line))
            .map_err(|error| ReplayError::new(error.code(), format!("line {number}: {error}")))
    });
    page.write_implied_keys();
    page.transcoder.out.close_map(header, page.keys.len());

    let Page { transcoder, words, .. } = page;
    read.and_then(|()| transcoder.into_replay()).map_err(|error| stray_word(&words, error))
}

/// It settles which keys are known, and so how their lines are read, wherever it stands.
fn stated_revision(text: &str) -> Revision {
    let entries = lines(text).filter_map(|line| split_entry(trim(line), Revision::FIRST));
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
                quoted(word)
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
    words(without_comment(line)).map(move |word| (number, word))
}

struct Page<'a> {
    revision: Revision,
    transcoder: Transcoder,
    /// The keys so far, with `None` for each option or unknown key.
    keys: Vec<Option<Key>>,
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
                key => return self.read_entry(name, key, value),
            },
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

        // A board begins with `[` when a1 is a gate, and a player may be called `true` or `1.50`.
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

    fn write_implied_keys(&mut self) {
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

/// The key and the value of a `key: value` line. A key may be a JSON string.
fn split_entry(line: &str, revision: Revision) -> Option<(String, &str)> {
    let mut strings = serde_json::Deserializer::from_str(line).into_iter::<String>();
    if line.starts_with('"')
        && let Some(Ok(name)) = strings.next()
    {
        return Some((name, trim(trim(&line[strings.byte_offset()..]).strip_prefix(':')?)));
    }
    let (name, value) = line.split_once(':').filter(|(name, _)| !name.contains('#'))?;
    let joined = name.split(is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    let is_known = is_known(&joined, revision);
    // Moves would be lost in an unknown key, as in `1: 3R`, so such a line is left to fail as moves.
    let listed = without_comment(value);
    let hides_moves = words(listed).next().is_some() && words(listed).all(is_move)
        || words(name).count() > 1 && words(name).any(is_move);
    let name = if is_known { joined } else { trim(name).to_owned() };
    (is_known || !hides_moves).then(|| (name, trim(value)))
}

fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(moves, _comment)| moves)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |symbol| is_blank(symbol) || symbol == ',' || symbol == ';';
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// What JSON refuses but people type: `True`, `007`, `+5`.
fn typed_loosely(value: &str) -> Option<Token<'static>> {
    let as_bool = value.to_ascii_lowercase().parse().map(Token::Bool);
    as_bool.ok().or_else(|| value.parse().ok().map(Token::Int))
}

fn is_move(word: &str) -> bool {
    GameKind::ALL.into_iter().any(|game| Moves::new(game).push_text(word).is_ok())
}

/// White space, and the invisible marks that editors and pasting leave: a byte order mark, a
/// zero-width space, and the Ctrl-Z that ends a DOS file.
fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}
