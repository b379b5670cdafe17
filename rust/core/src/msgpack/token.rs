//! The unit that is read and written.

use std::fmt;

use crate::scalar::Scalar;
use crate::wording::{counted, quoted};

/// A scalar, or the header of an array or a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Nil,
    Bool(bool),
    Int(i64),
    /// An integer over `i64::MAX`.
    Huge(u64),
    Float(f64),
    /// It need not be valid UTF-8.
    Str(&'a [u8]),
    Bin(&'a [u8]),
    Ext(i8, &'a [u8]),
    Array(usize),
    Map(usize),
    /// The byte `c1`, which msgpack never uses.
    Invalid,
    /// The bytes ended before the token did.
    Missing,
}

impl<'a> Token<'a> {
    /// An integer, or a float with a whole value. It saturates, far beyond any range of ours.
    #[inline]
    pub fn whole(self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(number),
            Self::Huge(_) => Some(i64::MAX),
            Self::Float(number) if number.fract() == 0.0 => Some(number as i64),
            _ => None,
        }
    }

    /// The bytes of a string, which may come as a `bin`.
    #[inline]
    pub fn bytes(self) -> Option<&'a [u8]> {
        match self {
            Self::Str(bytes) | Self::Bin(bytes) => Some(bytes),
            _ => None,
        }
    }

    pub fn text(self) -> Option<&'a str> {
        std::str::from_utf8(self.bytes()?).ok()
    }

    /// As an option would take it.
    #[inline(always)]
    pub fn scalar(self) -> Scalar<'a> {
        match self {
            Self::Bool(flag) => Scalar::Flag(flag),
            Self::Str(_) | Self::Bin(_) => Scalar::text(self.text()),
            _ => Scalar::number(self.whole()),
        }
    }

    /// How many values follow as its contents.
    #[inline]
    pub fn contents(self) -> usize {
        match self {
            Self::Array(items) => items,
            Self::Map(entries) => entries.saturating_mul(2),
            _ => 0,
        }
    }
}

impl<'a> From<&'a Scalar<'_>> for Token<'a> {
    fn from(scalar: &'a Scalar<'_>) -> Self {
        match scalar {
            Scalar::Null => Self::Nil,
            Scalar::Flag(flag) => Self::Bool(*flag),
            Scalar::Number(number) => Self::Int(*number),
            Scalar::Text(text) => Self::Str(text.as_bytes()),
        }
    }
}

/// Describes the value for a message.
impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Nil => f.write_str("nil"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(number) => write!(f, "{number}"),
            Self::Huge(number) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Str(_) => match self.text() {
                Some(text) => write!(f, "the text {}", quoted(text)),
                None => f.write_str("text that is not valid UTF-8"),
            },
            Self::Bin(bytes) => write!(f, "{} of binary data", counted(bytes.len(), "byte")),
            Self::Ext(kind, _) => write!(f, "a msgpack extension of type {kind}"),
            Self::Array(_) => f.write_str("an array"),
            Self::Map(_) => f.write_str("a map"),
            Self::Invalid => f.write_str("an invalid byte"),
            Self::Missing => f.write_str("nothing"),
        }
    }
}
