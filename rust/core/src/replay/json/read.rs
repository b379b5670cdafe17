//! JSON to msgpack.
//!
//! `serde_json` checks the syntax and unescapes strings. Its values are not used: they would hide a
//! key that comes twice, and refuse the half of an emoji that JavaScript can leave in `meta`.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{IgnoredAny, Visitor};

use crate::games::GameKind;
use crate::moves::Moves;
use crate::msgpack::{MAX_DEPTH, Reader, Token, Writer};
use crate::replay::encoding::{checked_utf8, is_space, unmarked_utf8};
use crate::replay::fields::too_deep;
use crate::replay::value::{MAX_BYTES, Replay};
use crate::replay::verdict::ReplayError;
use crate::replay::{decode, hints};
use crate::wording::quoted;

pub fn read(bytes: &[u8]) -> Result<Replay<'static>, ReplayError> {
    if hints::other_text(bytes) == Some(hints::UTF16_WITHOUT_BOM) {
        return Err(ReplayError::malformed(hints::UTF16_WITHOUT_BOM.to_owned()));
    }
    let mut transcoder = Transcoder::default();
    transcoder.json(&unmarked_utf8(bytes)?, 0)?;
    transcoder.into_replay()
}

/// One move, in any form that a JSON replay may give it.
pub fn read_move(game: GameKind, json: &[u8]) -> Result<Moves<'static>, ReplayError> {
    let mut moves = Moves::new(game);
    let pushed = moves.push_value(&mut Reader::new(&to_msgpack(json)?));
    pushed.map(|()| moves).map_err(|error| ReplayError::malformed(error.0))
}

/// One value in UTF-8, within a replay's limits.
pub fn to_msgpack(json: &[u8]) -> Result<Vec<u8>, ReplayError> {
    if json.len() > MAX_BYTES {
        return Err(ReplayError::too_large("the JSON is over 1 MiB".to_owned()));
    }
    let mut transcoder = Transcoder::default();
    transcoder.json(json, 0)?;
    Ok(transcoder.out.into_bytes())
}

#[derive(Default)]
pub struct Transcoder {
    pub out: Writer,
    /// The top-level key that is being written.
    pub key: String,
    rounded_key: Option<String>,
}

impl Transcoder {
    /// Writes one JSON value that lies inside `depth` arrays and maps, or nothing if it is invalid.
    pub fn json(&mut self, json: &[u8], depth: usize) -> Result<(), ReplayError> {
        // Only a fault before the first level too many comes first.
        let too_deep_at = find_excess_depth(json, depth);
        let text = checked_utf8(&json[..too_deep_at.map_or(json.len(), |at| at + 1)])?;
        match serde_json::from_str::<IgnoredAny>(text) {
            Err(error) if error.is_eof() && too_deep_at.is_some() => Err(too_deep()),
            Err(error) => Err(invalid(text, &error)),
            Ok(_) => {
                let mut lexemes = Lexemes { rest: json };
                lexemes.next().inspect(|first| self.value(first, &mut lexemes, depth));
                Ok(())
            }
        }
    }

    pub fn into_replay(self) -> Result<Replay<'static>, ReplayError> {
        let mut replay = decode::decode(&self.out.into_bytes())?.into_owned();
        replay.reading.rounded_key = self.rounded_key;
        Ok(replay)
    }

    fn value(&mut self, first: &[u8], rest: &mut Lexemes<'_>, depth: usize) {
        match first {
            b"[" | b"{" => {
                let header = self.out.open();
                let mut values = 0;
                while let Some(next) = rest.next().filter(|&next| !matches!(next, b"]" | b"}")) {
                    if depth == 0 && values % 2 == 0 {
                        self.key = String::from_utf8_lossy(&unescape(next)).into_owned();
                    }
                    self.value(next, rest, depth + 1);
                    values += 1;
                }
                match first {
                    b"[" => self.out.close_array(header, values),
                    _ => self.out.close_map(header, values / 2),
                }
            }
            b"null" => self.out.token(Token::Nil),
            b"true" | b"false" => self.out.token(Token::Bool(first == b"true")),
            [b'"', ..] => self.out.token(Token::Str(&unescape(first))),
            number => self.number(&String::from_utf8_lossy(number)),
        }
    }

    fn number(&mut self, digits: &str) {
        let exact = digits.parse().map(Token::Int).or_else(|_| digits.parse().map(Token::Huge));
        let token = exact.unwrap_or_else(|_| {
            let float: f64 = digits.parse().unwrap_or(f64::NAN);
            let is_integer = !digits.contains(['.', 'e', 'E']);
            if is_integer || !float.is_finite() {
                self.rounded_key.get_or_insert_with(|| self.key.clone());
            }
            Token::Float(float)
        });
        self.out.token(token);
    }
}

/// A line and a column say little about one long line, so the text there is shown too.
#[cold]
fn invalid(text: &str, error: &serde_json::Error) -> ReplayError {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let start = (0..error.column().max(1)).rfind(|&at| line.is_char_boundary(at)).unwrap_or(0);
    let found = match line[start..].trim_end() {
        rest if rest.is_empty() || error.is_eof() => String::new(),
        rest => format!(", where it has {}", quoted(rest)),
    };
    ReplayError::malformed(format!("the JSON is invalid: {error}{found}"))
}

/// The offset of the first bracket that nests too deep.
fn find_excess_depth(json: &[u8], mut depth: usize) -> Option<usize> {
    let mut lexemes = Lexemes { rest: json };
    while depth <= MAX_DEPTH {
        match lexemes.next()? {
            b"[" | b"{" => depth += 1,
            b"]" | b"}" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Some(json.len() - lexemes.rest.len() - 1)
}

/// The brackets, strings and other scalars of JSON, without the commas and colons.
struct Lexemes<'a> {
    rest: &'a [u8],
}

impl<'a> Iterator for Lexemes<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let is_gap = |byte: u8| is_space(byte) || byte == b',' || byte == b':';
        let is_mark = |byte: u8| matches!(byte, b'[' | b']' | b'{' | b'}' | b'"');
        let rest = &self.rest[self.rest.iter().position(|&byte| !is_gap(byte))?..];
        let length = match rest[0] {
            b'"' => {
                let mut escaped = true;
                let closing = rest.iter().position(|&byte| {
                    let closes = byte == b'"' && !escaped;
                    escaped = byte == b'\\' && !escaped;
                    closes
                });
                closing.map(|at| at + 1)
            }
            bracket if is_mark(bracket) => Some(1),
            _ => rest.iter().position(|&byte| is_gap(byte) || is_mark(byte)),
        };
        let lexeme;
        (lexeme, self.rest) = rest.split_at(length.unwrap_or(rest.len()));
        Some(lexeme)
    }
}

/// The bytes of a valid JSON string. A lone surrogate makes them invalid UTF-8.
fn unescape(string: &[u8]) -> Vec<u8> {
    struct Bytes;

    impl Visitor<'_> for Bytes {
        type Value = Vec<u8>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a string")
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
            Ok(bytes.to_vec())
        }
    }

    serde_json::Deserializer::from_slice(string).deserialize_bytes(Bytes).unwrap_or_default()
}
