//! The encodings in which text is saved.

use std::borrow::Cow;

use super::verdict::ReplayError;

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
