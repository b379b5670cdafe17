//! Writing tokens, each in its shortest encoding.

use rmp::encode;

use super::read::Reader;
use super::token::Token;

#[inline(always)]
pub fn write(token: Token<'_>, out: &mut Vec<u8>) {
    // These fill a replay, and `rmp` makes three calls for each.
    match token {
        Token::Array(items @ ..16) => out.push(0x90 | items as u8),
        Token::Int(number @ 0..0x80) => out.push(number as u8),
        Token::Int(number @ 0x100..0x1_0000) => {
            out.extend([0xcd, (number >> 8) as u8, number as u8])
        }
        Token::Int(number @ 0x1_0000..0x1_0000_0000) => {
            let [a, b, c, d] = (number as u32).to_be_bytes();
            out.extend([0xce, a, b, c, d]);
        }
        _ => write_any(token, out),
    }
}

fn write_any(token: Token<'_>, out: &mut Vec<u8>) {
    // Writing to a vector cannot fail. A length over 32 bits is refused later, as too large.
    let _infallible = match token {
        Token::Nil | Token::Invalid | Token::Missing => encode::write_nil(out).is_ok(),
        Token::Bool(value) => encode::write_bool(out, value).is_ok(),
        Token::Int(number) => encode::write_sint(out, number).is_ok(),
        Token::Huge(number) => encode::write_uint(out, number).is_ok(),
        Token::Float(number) => encode::write_f64(out, number).is_ok(),
        Token::Str(bytes) => encode::write_str_len(out, bytes.len() as u32).is_ok(),
        Token::Bin(bytes) => encode::write_bin_len(out, bytes.len() as u32).is_ok(),
        Token::Ext(kind, bytes) => encode::write_ext_meta(out, bytes.len() as u32, kind).is_ok(),
        Token::Array(items) => encode::write_array_len(out, items as u32).is_ok(),
        Token::Map(entries) => encode::write_map_len(out, entries as u32).is_ok(),
    };
    if let Token::Str(bytes) | Token::Bin(bytes) | Token::Ext(_, bytes) = token {
        out.extend_from_slice(bytes);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Writer {
    bytes: Vec<u8>,
}

/// An array or a map whose length is not yet known.
pub struct OpenHeader {
    at: usize,
}

impl Writer {
    #[inline(always)]
    pub fn token(&mut self, token: Token<'_>) {
        write(token, &mut self.bytes);
    }

    pub fn text(&mut self, text: &str) {
        self.token(Token::Str(text.as_bytes()));
    }

    /// Writes a value again, in the shortest encodings.
    pub fn value(&mut self, msgpack: &[u8]) {
        let mut reader = Reader::new(msgpack);
        while !reader.rest().is_empty() {
            match reader.token() {
                Token::Missing => break,
                token => self.token(token),
            }
        }
    }

    /// Writes bytes that are msgpack already, as they are.
    #[inline(always)]
    pub fn raw(&mut self, msgpack: &[u8]) {
        self.bytes.extend_from_slice(msgpack);
    }

    pub fn reserve(&mut self, bytes: usize) {
        self.bytes.reserve(bytes);
    }

    /// Leaves room for a header of one byte, which is filled in, or widened, when it is closed.
    #[inline]
    pub fn open(&mut self) -> OpenHeader {
        self.raw(&[0]);
        OpenHeader { at: self.bytes.len() - 1 }
    }

    #[inline]
    pub fn close_array(&mut self, header: OpenHeader, items: usize) {
        match items {
            ..16 => self.bytes[header.at] = 0x90 | items as u8,
            _ => self.close(header, Token::Array(items)),
        }
    }

    pub fn close_map(&mut self, header: OpenHeader, entries: usize) {
        self.close(header, Token::Map(entries));
    }

    #[inline]
    fn close(&mut self, OpenHeader { at }: OpenHeader, token: Token<'_>) {
        let end = self.bytes.len();
        self.token(token);
        self.bytes[at] = self.bytes.remove(end);
        let length_bytes = self.bytes.len() - end;
        self.bytes[at + 1..].rotate_right(length_bytes);
    }

    /// Takes back all that has been written since [`Writer::written`] gave this.
    pub fn truncate(&mut self, written: usize) {
        self.bytes.truncate(written);
    }

    pub fn written(&self) -> usize {
        self.bytes.len()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}
