//! Telling the three forms of a replay apart by their content.

use super::encoding::{Encoding, is_space};
use super::fence;
use super::hints::{self, opens_like_text};

// As one byte beside a pointer it leaves padding, whose copies cost `verify_many` 3%.
#[repr(usize)]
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
        if hints::is_unmarked_wide_text(start) {
            Self::Text
        } else if opens_like_json(head) || opens_like_fenced_json(head) {
            Self::Json
        } else if mark > 0 || is_printable || opens_like_text(start) {
            Self::Text
        } else {
            Self::Msgpack
        }
    }
}

fn opens_like_fenced_json(bytes: &[u8]) -> bool {
    let (encoding, mark) = Encoding::detect(bytes);
    let start = encoding.symbols(&bytes[mark..]).skip_while(|&at| is_space(at)).take(TELLING_BYTES);
    let first =
        fence::length(start.clone()).and_then(|it| start.skip(it).find(|&at| !is_space(at)));
    matches!(first, Some(b'{' | b'['))
}

fn opens_like_json(bytes: &[u8]) -> bool {
    let (encoding, mark) = Encoding::detect(bytes);
    matches!(encoding.symbols(&bytes[mark..]).find(|&symbol| !is_space(symbol)), Some(b'{' | b'['))
}
