//! Telling the three forms of a replay, and the encodings of text, apart by their content.

use std::borrow::Cow;

use super::{ReplayError, hints};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Msgpack,
    Json,
    Text,
}

/// How much of a file, after any white space, settles its form.
pub(super) const TELLING_BYTES: usize = 512;

impl Form {
    /// The form of one replay, where only msgpack and JSON are taken.
    #[inline]
    pub fn of_value(bytes: &[u8]) -> Self {
        match bytes {
            [0x80..=0x8f | 0xde | 0xdf, ..] => Self::Msgpack,
            _ if opens_like_json(bytes) => Self::Json,
            _ => Self::Msgpack,
        }
    }

    /// The form of a file that begins with these bytes.
    pub fn of_file(head: &[u8]) -> Self {
        let (_, mark) = Encoding::detect(head);
        let start = head.trim_ascii_start();
        let start = &start[..start.len().min(TELLING_BYTES)];
        let is_typed = |byte: &u8| !byte.is_ascii_control() || b"\t\n\x0c\r\x1b".contains(byte);
        let is_printable = start.iter().all(is_typed)
            && start
                .utf8_chunks()
                .next()
                .is_some_and(|chunk| chunk.valid().len() + 3 >= start.len())
            && start.first().is_some_and(|&first| !(0x80..0xc2).contains(&first));
        if hints::other_text(start) == Some(hints::UTF16_WITHOUT_BOM) {
            Self::Text
        } else if opens_like_json(head) {
            Self::Json
        } else if mark > 0 || is_printable || opens_like_text(start) {
            Self::Text
        } else {
            Self::Msgpack
        }
    }
}

fn opens_like_json(bytes: &[u8]) -> bool {
    let (encoding, mark) = Encoding::detect(bytes);
    matches!(encoding.symbols(&bytes[mark..]).find(|&symbol| !is_space(symbol)), Some(b'{' | b'['))
}

/// Whether the bytes begin with a comment or a `key:`.
pub(super) fn opens_like_text(bytes: &[u8]) -> bool {
    let start = bytes[Encoding::detect(bytes).1..].trim_ascii_start();
    let is_in_key = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_- \t\"".contains(byte);
    let key = start.iter().take_while(is_in_key).count();
    start.starts_with(b"#") || key > 0 && start.get(key) == Some(&b':')
}

/// White space, as JSON has it.
#[inline]
pub(super) fn is_space(symbol: u8) -> bool {
    matches!(symbol, b' ' | b'\t' | b'\n' | b'\r')
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Encoding {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// The encoding, and the length of the byte order mark that names it.
    pub fn detect(bytes: &[u8]) -> (Self, usize) {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => (Self::Utf8, 3),
            [0xff, 0xfe, ..] => (Self::Utf16Little, 2),
            [0xfe, 0xff, ..] => (Self::Utf16Big, 2),
            _ => (Self::Utf8, 0),
        }
    }

    /// The bytes in one code unit.
    pub fn width(self) -> usize {
        if self == Self::Utf8 { 1 } else { 2 }
    }

    fn units(self, bytes: &[u8]) -> impl Iterator<Item = u16> + Clone {
        bytes.chunks_exact(self.width()).map(move |unit| match self {
            Self::Utf8 => unit[0].into(),
            Self::Utf16Little => u16::from_le_bytes([unit[0], unit[1]]),
            Self::Utf16Big => u16::from_be_bytes([unit[0], unit[1]]),
        })
    }

    /// A byte for each code unit, which is enough to follow JSON's punctuation.
    pub fn symbols(self, bytes: &[u8]) -> impl Iterator<Item = u8> + Clone {
        self.units(bytes).map(|unit| unit.min(0xff) as u8)
    }

    /// UTF-8 is passed on unchecked, so that its reader can say where it goes wrong.
    pub fn to_utf8(self, bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReplayError> {
        if self == Self::Utf8 {
            return Ok(Cow::Borrowed(bytes));
        }
        char::decode_utf16(self.units(bytes))
            .collect::<Result<String, _>>()
            .ok()
            .filter(|_| bytes.len().is_multiple_of(2))
            .map(|text| Cow::Owned(text.into_bytes()))
            .ok_or_else(|| ReplayError::malformed("the text is not valid UTF-16".to_owned()))
    }
}

/// The text in UTF-8, without its byte order mark.
pub(super) fn unmarked_utf8(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReplayError> {
    let (encoding, mark) = Encoding::detect(bytes);
    encoding.to_utf8(&bytes[mark..])
}

pub(super) fn checked_utf8(bytes: &[u8]) -> Result<&str, ReplayError> {
    std::str::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]) + ".";
        let line = lines(&before).count();
        ReplayError::malformed(format!("line {line} is not valid UTF-8: save the file as UTF-8"))
    })
}

/// Lines end with LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}
