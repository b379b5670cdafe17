//! The plain data that frames are made of.
//!
//! It is JSON's model, but its keys and constant parts are borrowed. So a frame takes a few
//! allocations where a `serde_json::Value` takes hundreds, and a host converts each constant once.

use std::fmt;
use std::ops::Index;

use serde::{Serialize, Serializer};

pub type Fields = Vec<(&'static str, Data)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Null,
    Flag(bool),
    Integer(u32),
    Float(f64),
    Word(&'static str),
    Text(String),
    List(Vec<Data>),
    Record(Fields),
    /// A record that is made once for all frames. It holds no list or record.
    Constant(&'static [(&'static str, Data)]),
}

/// `fields!(a: 1, b: "two")`.
macro_rules! fields {
    ($($key:ident: $value:expr),* $(,)?) => {
        vec![$((stringify!($key), $crate::data::Data::from($value))),*]
    };
}
pub(crate) use fields;

macro_rules! from {
    ($($kind:ty => $variant:ident),*) => {$(
        impl From<$kind> for Data {
            #[inline]
            fn from(value: $kind) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
from!(bool => Flag, u8 => Integer, u16 => Integer, u32 => Integer, f64 => Float);
from!(&'static str => Word, String => Text, Fields => Record);

/// An index, or a count of moves.
impl From<usize> for Data {
    #[inline]
    fn from(number: usize) -> Self {
        Self::Integer(number as u32)
    }
}

impl<T: Into<Data>> From<Option<T>> for Data {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}

impl<T: Into<Data>> FromIterator<T> for Data {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(T::into).collect())
    }
}

/// A record's field, or a null if it has none of that name.
impl Index<&str> for Data {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        let fields = match self {
            Self::Record(fields) => &fields[..],
            Self::Constant(fields) => fields,
            _ => &[],
        };
        fields.iter().find(|(own, _)| *own == key).map_or(&Self::Null, |(_, value)| value)
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let fields = match self {
            Self::Null => return out.serialize_none(),
            Self::Flag(flag) => return flag.serialize(out),
            Self::Integer(number) => return number.serialize(out),
            Self::Float(number) => return number.serialize(out),
            Self::Word(word) => return word.serialize(out),
            Self::Text(text) => return text.serialize(out),
            Self::List(items) => return items.serialize(out),
            Self::Record(fields) => &fields[..],
            Self::Constant(fields) => fields,
        };
        out.collect_map(fields.iter().map(|(key, value)| (key, value)))
    }
}

/// As JSON.
impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
