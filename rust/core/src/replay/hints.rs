//! What to tell someone whose encoder did not write a map of names.

use super::encoding::Encoding;
use super::fence;
use crate::msgpack::{Reader, Token};

pub(super) const ARRAY: &str = "the replay is an array, not a map with named keys: in C# use \
    [MessagePackObject(keyAsPropertyName: true)], in Rust rmp_serde::to_vec_named, and elsewhere \
    the setting that writes a struct as a map; an array of many replays is for JSON files only";

pub(super) const INTEGER_KEYS: &str = "the replay has integer keys, not names: set the encoder to \
    write string keys (in Swift, give CodingKeys String values; in C#, use [Key(\"name\")])";

pub(super) const NIL_KEY: &str = "the replay has a nil key, under which PHP writes an object's \
    class: encode an array, not an object, as in msgpack_pack((array) $replay)";

pub(super) const UTF16_WITHOUT_BOM: &str = "the replay looks like UTF-16 or UTF-32 text without a UTF-16 byte order mark: save it as UTF-8";

pub(super) const NO_REPLAY: &str = "the file holds nothing like a replay";

const FENCE: &str = "the replay is in a Markdown code fence: take off its first and last lines";
const RECORDS: &str = "the replay uses msgpackr's record extension: pack with useRecords: false";
const LZ4: &str = "the replay is compressed by MessagePack-CSharp's LZ4: serialize it with \
    MessagePackCompression.None";
const GZIP: &str = "the replay is gzipped: unpack it first";
const ZIP: &str = "this is a zip archive, not a replay: unpack it first";
const BASE64: &str = "the replay looks like Base64: decode it first, and give the raw bytes";
const HEX: &str = "the replay looks like hexadecimal: decode it first, and give the raw bytes";
const TEXT: &str = "this looks like the text form, which is read from files and by \
    Replay.from_text: only msgpack and JSON are taken here";

/// Fewer letters and digits than this may well be a word.
const SHORTEST_ENCODED: usize = 24;
pub(super) const SHOWN_BYTES: usize = 24;

/// Says what bytes that are no msgpack map seem to be, where that helps more than their first fault.
pub(super) fn other_encoding(bytes: &[u8]) -> Option<String> {
    let mut reader = Reader::new(bytes);
    let first = reader.token();
    let is_one_value = reader.rest().is_empty();
    let known = match (first, reader.token()) {
        (Token::Ext(0x72, _), _) => Some(RECORDS),
        (Token::Ext(98 | 99, _), _) | (Token::Array(_), Token::Ext(98, _)) => Some(LZ4),
        (Token::Array(_), _) => Some(ARRAY),
        (Token::Map(_), _) => return None,
        _ if bytes.starts_with(&[0x1f, 0x8b]) => Some(GZIP),
        _ if bytes.starts_with(b"PK\x03\x04") => Some(ZIP),
        _ if fence::length(bytes.trim_ascii_start().iter().copied()).is_some() => Some(FENCE),
        _ => other_text(bytes).or_else(|| opens_like_text(bytes).then_some(TEXT)),
    };
    let unknown = || format!("the replay is neither msgpack nor JSON: {}", opening(bytes));
    known.map(str::to_owned).or_else(|| (!is_one_value).then(unknown))
}

/// Shows how bytes begin, which tells a person what wrapped or compressed them.
pub(super) fn opening(bytes: &[u8]) -> String {
    let start = &bytes[..bytes.len().min(SHOWN_BYTES)];
    let more = if start.len() < bytes.len() { "…" } else { "" };
    format!("it begins with \"{}{more}\"", start.escape_ascii())
}

/// The same, for the encodings that are themselves text.
pub(super) fn other_text(bytes: &[u8]) -> Option<&'static str> {
    let symbols = || bytes.iter().filter(|byte| !matches!(byte, b'\r' | b'\n' | b'"'));
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/-_=".contains(byte);
    match bytes {
        _ if is_unmarked_wide_text(bytes) => Some(UTF16_WITHOUT_BOM),
        _ if symbols().count() < SHORTEST_ENCODED => None,
        _ if symbols().all(u8::is_ascii_hexdigit) => Some(HEX),
        _ if symbols().all(is_base64) => Some(BASE64),
        _ => None,
    }
}

pub(super) fn is_unmarked_wide_text(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [1..0x80, 0, 0..0x80, 0, ..] | [0, 1..0x80, 0, 1..0x80, ..] | [0xff, 0xfe, 0, 0, ..]
    )
}

/// Whether the bytes begin with a comment or a `key:`.
pub(super) fn opens_like_text(bytes: &[u8]) -> bool {
    let start = bytes[Encoding::detect(bytes).1..].trim_ascii_start();
    let is_in_key = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_- \t\"".contains(byte);
    let key = start.iter().take_while(is_in_key).count();
    start.starts_with(b"#") || key > 0 && start.get(key) == Some(&b':')
}
