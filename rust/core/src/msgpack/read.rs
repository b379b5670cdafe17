//! Reading tokens. Nothing here allocates, whatever a header declares.

use super::token::Token;

/// How deep arrays and maps may nest. The top one is level 1.
pub const MAX_DEPTH: usize = 32;

/// Why a value cannot be read to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    CutShort,
    InvalidByte,
    TooDeep,
}

#[derive(Clone, Debug)]
pub struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    // A download is dearer than the calls, so WebAssembly has one copy.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn token(&mut self) -> Token<'a> {
        self.common_token().unwrap_or(Token::Missing)
    }

    /// The tokens that fill a canonical replay are inlined into each caller, where the branches
    /// become predictable.
    #[inline(always)]
    fn common_token(&mut self) -> Option<Token<'a>> {
        let marker = *self.rest.split_off_first()?;
        Some(if marker < 0x80 {
            Token::Int(marker.into())
        } else if marker & 0xe0 == 0xa0 {
            Token::Str(self.take(usize::from(marker & 0x1f))?)
        } else if marker == 0xce {
            Token::Int(u32::from_be_bytes(self.fixed()?).into())
        } else if marker == 0xcd {
            Token::Int(u16::from_be_bytes(self.fixed()?).into())
        } else if marker & 0xf0 == 0x90 {
            Token::Array(usize::from(marker & 0x0f))
        } else {
            self.other_token(marker)?
        })
    }

    /// Reads an integer of up to 32 bits, as times and checks are; or else nothing. A run of these
    /// is read several times as fast as one of tokens.
    #[inline(always)]
    pub fn unsigned(&mut self) -> Option<u32> {
        let number;
        (number, self.rest) = match *self.rest {
            [0xce, a, b, c, d, ref rest @ ..] => (u32::from_be_bytes([a, b, c, d]), rest),
            [0xcd, a, b, ref rest @ ..] => (u16::from_be_bytes([a, b]).into(), rest),
            [0xcc, a, ref rest @ ..] | [a @ ..0x80, ref rest @ ..] => (a.into(), rest),
            _ => return None,
        };
        Some(number)
    }

    fn other_token(&mut self, marker: u8) -> Option<Token<'a>> {
        Some(match marker {
            0x80..=0x8f => Token::Map(usize::from(marker & 0x0f)),
            0xc0 => Token::Nil,
            0xc2 | 0xc3 => Token::Bool(marker == 0xc3),
            0xc4..=0xc6 => Token::Bin(self.sized(marker - 0xc4)?),
            0xc7..=0xc9 => {
                let length = self.length(marker - 0xc7)?;
                self.extension(length)?
            }
            0xca => Token::Float(f32::from_be_bytes(self.fixed()?).into()),
            0xcb => Token::Float(f64::from_be_bytes(self.fixed()?)),
            0xcc => Token::Int(u8::from_be_bytes(self.fixed()?).into()),
            0xcf => {
                let number = u64::from_be_bytes(self.fixed()?);
                number.try_into().map_or(Token::Huge(number), Token::Int)
            }
            0xd0 => Token::Int(i8::from_be_bytes(self.fixed()?).into()),
            0xd1 => Token::Int(i16::from_be_bytes(self.fixed()?).into()),
            0xd2 => Token::Int(i32::from_be_bytes(self.fixed()?).into()),
            0xd3 => Token::Int(i64::from_be_bytes(self.fixed()?)),
            0xd4..=0xd8 => match self.extension(1 << (marker - 0xd4))? {
                // msgpackr writes JavaScript's `undefined` like this.
                Token::Ext(0, [0]) if marker == 0xd4 => Token::Nil,
                extension => extension,
            },
            0xd9..=0xdb => Token::Str(self.sized(marker - 0xd9)?),
            0xdc | 0xdd => Token::Array(self.length(marker - 0xdb)?),
            0xde | 0xdf => Token::Map(self.length(marker - 0xdd)?),
            0xe0..=0xff => Token::Int((marker as i8).into()),
            _ => Token::Invalid,
        })
    }

    #[inline(always)]
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..length)
    }

    #[inline(always)]
    fn fixed<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    /// A length of 1, 2 or 4 bytes, for a `size` of 0, 1 or 2.
    #[inline]
    fn length(&mut self, size: u8) -> Option<usize> {
        Some(self.take(1 << size)?.iter().fold(0, |length, &byte| length << 8 | usize::from(byte)))
    }

    fn sized(&mut self, size: u8) -> Option<&'a [u8]> {
        let length = self.length(size)?;
        self.take(length)
    }

    fn extension(&mut self, length: usize) -> Option<Token<'a>> {
        Some(Token::Ext(i8::from_be_bytes(self.fixed()?), self.take(length)?))
    }

    /// Passes over one value that lies inside `depth` arrays and maps, and gives its bytes.
    #[inline(always)]
    pub fn value(&mut self, depth: usize) -> Result<&'a [u8], Damage> {
        let start = self.rest;
        match self.sound_token()? {
            header @ (Token::Array(_) | Token::Map(_)) => {
                self.skip(header.contents(), depth + 1)?
            }
            _scalar => {}
        }
        Ok(&start[..start.len() - self.rest.len()])
    }

    fn skip(&mut self, values: usize, depth: usize) -> Result<(), Damage> {
        if depth > MAX_DEPTH {
            return Err(Damage::TooDeep);
        }
        // A local copy stays in registers.
        let mut reader = self.clone();
        // Rows are tried only where moves stand: a failure costs a pass over them.
        let is_plain = reader.skip_small_integers(values) || depth == 2 && reader.skip_rows(values);
        let outcome = match is_plain {
            true => Ok(()),
            false => {
                let numbers = reader.skip_unsigned(values);
                (numbers..values).try_for_each(|_| reader.value(depth).map(drop))
            }
        };
        *self = reader;
        outcome
    }

    /// Passes over as many [`Reader::unsigned`] as come first among `count` values.
    #[inline(always)]
    fn skip_unsigned(&mut self, count: usize) -> usize {
        let mut reader = self.clone();
        let skipped = (0..count).take_while(|_| reader.unsigned().is_some()).count();
        *self = reader;
        skipped
    }

    /// Passes over one value, however deep it nests.
    pub fn skip_unlimited(&mut self) -> Result<(), Damage> {
        let mut pending: usize = 1;
        while pending > 0 {
            let contents = self.sound_token()?.contents();
            pending -= 1;
            if contents > 0 && !self.skip_small_integers(contents) {
                pending = pending.saturating_add(contents);
            }
        }
        Ok(())
    }

    /// Passes over `count` values at once, if each is an integer of one byte, as moves are.
    #[inline(always)]
    fn skip_small_integers(&mut self, count: usize) -> bool {
        // `is_ascii` stops at the first other byte, so nested headers cannot make this quadratic.
        self.rest.get(..count).is_some_and(<[u8]>::is_ascii) && self.take(count).is_some()
    }

    /// Passes over `count` values at once, if each is an array of such integers.
    fn skip_rows(&mut self, count: usize) -> bool {
        measure_rows(self.rest, count, 0x80, |_| true)
            .and_then(|length| self.take(length))
            .is_some()
    }

    #[inline(always)]
    fn sound_token(&mut self) -> Result<Token<'a>, Damage> {
        match self.token() {
            Token::Missing => Err(Damage::CutShort),
            Token::Invalid => Err(Damage::InvalidByte),
            token => Ok(token),
        }
    }
}

/// Splits off an array's header, if it is in its shortest encoding, and gives the array's length.
#[inline(always)]
pub fn split_shortest_array_header(bytes: &mut &[u8]) -> Option<usize> {
    let marker = *bytes.split_off_first()?;
    if marker & 0xf0 == 0x90 {
        return Some(usize::from(marker & 0x0f));
    }
    let mut reader = Reader::new(bytes);
    let items = match marker {
        0xdc => reader.length(1).filter(|&items| items > 0x0f)?,
        0xdd => reader.length(2).filter(|&items| items > 0xffff)?,
        _ => return None,
    };
    *bytes = reader.rest;
    Some(items)
}

/// The length of `count` arrays in their shortest encoding, if each passes `check` and all their
/// items are integers under `limit`, which is at most 128.
///
/// A loop over each short row would be mispredicted each time. So one pass hops over the rows, and
/// another makes sure that the only bytes at or over the limit are in their headers.
#[inline(always)]
pub fn measure_rows(
    bytes: &[u8],
    count: usize,
    limit: u8,
    check: impl Fn(&[u8]) -> bool,
) -> Option<usize> {
    let count_high = |bytes: &[u8]| {
        let in_block = |block: &[u8]| block.iter().map(|&byte| u8::from(byte >= limit)).sum::<u8>();
        bytes.chunks(128).map(|block| usize::from(in_block(block))).sum::<usize>()
    };
    let (mut rest, mut high_in_headers) = (bytes, count);
    for _ in 0..count {
        let row = rest;
        let items = split_shortest_array_header(&mut rest)?;
        if items > 0x0f {
            high_in_headers += count_high(&row[1..row.len() - rest.len()]);
        }
        rest.split_off(..items).filter(|items| check(items))?;
    }
    let length = bytes.len() - rest.len();
    (count_high(&bytes[..length]) == high_in_headers).then_some(length)
}
