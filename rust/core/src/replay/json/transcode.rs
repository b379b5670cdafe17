//! JSON to msgpack, in one pass.
//!
//! `serde_json`'s values would hide a key that comes twice, and refuse the half of an emoji that
//! JavaScript can leave in `meta`. It only unescapes strings here.

use std::fmt;

use serde::Deserializer as _;
use serde::de::Visitor;

use crate::msgpack::{MAX_DEPTH, Token, Writer};
use crate::replay::encoding::is_space;

pub enum Fault {
    Invalid,
    /// With so many bytes unread.
    TooDeep(usize),
}

/// Writes one JSON value that lies inside `depth` arrays and maps, and does not check its UTF-8.
/// If a number had to be rounded, gives the top-level key that it was under, which may be empty.
pub fn transcode(json: &[u8], depth: usize, out: &mut Writer) -> Result<Option<String>, Fault> {
    out.reserve(json.len());
    let mut parser = Parser { rest: json, out, key: b"\"\"", rounded_key: None };
    parser.value(depth)?;
    if parser.peek().is_some() {
        return Err(Fault::Invalid);
    }
    Ok(parser.rounded_key.and_then(unescape).map(|key| String::from_utf8_lossy(&key).into_owned()))
}

struct Parser<'a> {
    rest: &'a [u8],
    out: &'a mut Writer,
    /// The last top-level key, in its quotes.
    key: &'a [u8],
    rounded_key: Option<&'a [u8]>,
}

impl<'a> Parser<'a> {
    /// The next byte after any white space.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        while self.rest.first().is_some_and(|&byte| is_space(byte)) {
            self.rest = &self.rest[1..];
        }
        self.rest.first().copied()
    }

    #[inline(always)]
    fn eat(&mut self, mark: u8) -> bool {
        self.peek() == Some(mark) && self.rest.split_off_first().is_some()
    }

    #[inline(always)]
    fn value(&mut self, depth: usize) -> Result<(), Fault> {
        match self.peek().ok_or(Fault::Invalid)? {
            b'0'..=b'9' | b'-' => self.number(),
            b'"' => self.string().map(drop),
            b'[' | b'{' if depth >= MAX_DEPTH => Err(Fault::TooDeep(self.rest.len() - 1)),
            b'[' => self.array(depth + 1),
            b'{' => self.object(depth + 1),
            _ => self.word(),
        }
    }

    fn word(&mut self) -> Result<(), Fault> {
        for (word, token) in
            [("null", Token::Nil), ("true", Token::Bool(true)), ("false", Token::Bool(false))]
        {
            if let Some(rest) = self.rest.strip_prefix(word.as_bytes()) {
                self.rest = rest;
                self.out.token(token);
                return Ok(());
            }
        }
        Err(Fault::Invalid)
    }

    fn array(&mut self, depth: usize) -> Result<(), Fault> {
        self.rest = &self.rest[1..];
        let (header, mut items) = (self.out.open(), 0);
        while items > 0 && self.eat(b',') || items == 0 && self.peek() != Some(b']') {
            items += self.small_numbers() + 1;
            self.value(depth)?;
        }
        self.out.close_array(header, items);
        self.eat(b']').then_some(()).ok_or(Fault::Invalid)
    }

    /// Passes over numbers below 100, each with its comma, as moves are. A branch on their length
    /// would be mispredicted half of the time.
    #[inline(always)]
    fn small_numbers(&mut self) -> usize {
        let (mut rest, mut count) = (self.rest, 0);
        while let Some(&bytes) = rest.first_chunk::<3>() {
            let [first, second, ..] = bytes.map(|byte| byte.wrapping_sub(b'0'));
            let is_long = bytes[1] != b',';
            let is_odd = is_long & ((second >= 10) | (bytes[2] != b',') | (first == 0));
            if (first >= 10) | is_odd {
                let [b' ', after_space @ ..] = rest else { break };
                rest = after_space;
                continue;
            }
            let tens = u8::from(is_long);
            self.out.raw(&[first + tens * (first * 9).wrapping_add(second)]);
            rest = &rest[2 + usize::from(tens)..];
            count += 1;
        }
        self.rest = rest;
        count
    }

    fn object(&mut self, depth: usize) -> Result<(), Fault> {
        self.rest = &self.rest[1..];
        let (header, mut entries) = (self.out.open(), 0);
        while entries > 0 && self.eat(b',') || entries == 0 && self.peek() != Some(b'}') {
            let key = if self.peek() == Some(b'"') {
                self.string()?
            } else {
                return Err(Fault::Invalid);
            };
            if depth == 1 {
                self.key = key;
            }
            self.eat(b':').then_some(()).ok_or(Fault::Invalid)?;
            self.value(depth)?;
            entries += 1;
        }
        self.out.close_map(header, entries);
        self.eat(b'}').then_some(()).ok_or(Fault::Invalid)
    }

    /// Also gives the string as it stood, in its quotes.
    fn string(&mut self) -> Result<&'a [u8], Fault> {
        let (mut end, mut has_escape) = (1, false);
        loop {
            match *self.rest.get(end).ok_or(Fault::Invalid)? {
                b'"' => break,
                b'\\' => (end, has_escape) = (end + 2, true),
                ..b' ' => return Err(Fault::Invalid),
                _ => end += 1,
            }
        }
        let quoted;
        (quoted, self.rest) = self.rest.split_at(end + 1);
        match has_escape {
            true => self.out.token(Token::Str(&unescape(quoted).ok_or(Fault::Invalid)?)),
            false => self.out.token(Token::Str(&quoted[1..end])),
        }
        Ok(quoted)
    }

    #[inline(always)]
    fn number(&mut self) -> Result<(), Fault> {
        const DIGITS_THAT_FIT: usize = 18;
        let (mut number, mut digits) = (0_i64, 0);
        while let Some(digit @ 0..10) = self.rest.get(digits).map(|byte| byte.wrapping_sub(b'0')) {
            (number, digits) = (number.wrapping_mul(10).wrapping_add(digit.into()), digits + 1);
        }
        match self.rest.split_at(digits) {
            (_, [b'.' | b'e' | b'E', ..]) | ([] | [b'0', _, ..], _) => self.other_number(),
            _ if digits > DIGITS_THAT_FIT => self.other_number(),
            (_, rest) => {
                self.rest = rest;
                self.out.token(Token::Int(number));
                Ok(())
            }
        }
    }

    fn other_number(&mut self) -> Result<(), Fault> {
        let is_in_number = |byte: &&u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
        let text;
        (text, self.rest) = self.rest.split_at(self.rest.iter().take_while(is_in_number).count());
        serde_json::from_slice::<serde::de::IgnoredAny>(text).map_err(|_| Fault::Invalid)?;
        let text = String::from_utf8_lossy(text);
        let exact = text.parse().map(Token::Int).or_else(|_| text.parse().map(Token::Huge));
        let token = exact.unwrap_or_else(|_| {
            let float: f64 = text.parse().unwrap_or(f64::NAN);
            if !text.contains(['.', 'e', 'E']) || !float.is_finite() {
                self.rounded_key.get_or_insert(self.key);
            }
            Token::Float(float)
        });
        self.out.token(token);
        Ok(())
    }
}

/// The bytes of a JSON string, if it is valid. A lone surrogate makes them invalid UTF-8.
fn unescape(quoted: &[u8]) -> Option<Vec<u8>> {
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

    serde_json::Deserializer::from_slice(quoted).deserialize_bytes(Bytes).ok()
}
