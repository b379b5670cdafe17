//! Revisions of the rules, and how a game describes its options.
//!
//! A game declares each option once, with [`options!`]. Replays, constructors, commands, routes and
//! messages are all made from that declaration.

use std::fmt::{self, Debug};
use std::hash::Hash;

use serde_json::{Value, json};

use crate::scalar::Scalar;
use crate::wording::listed;

/// A revision of the rules. Each has the options of the one before, and more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Revision(pub(crate) u8);

impl Revision {
    /// What a replay without a `rules` key is played under.
    pub const FIRST: Self = Self(1);
    pub const LATEST: Self = Self(2);

    pub fn new(number: i64) -> Option<Self> {
        u8::try_from(number).ok().map(Self).filter(|it| (Self::FIRST..=Self::LATEST).contains(it))
    }

    pub fn get(self) -> i64 {
        self.0.into()
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// The values that an option can take. Each is held as a small number, its *raw* value.
#[derive(Clone, Copy, Debug)]
pub enum Domain {
    Flag,
    Number {
        least: u16,
        most: u16,
    },
    /// The raw value is a place in the list.
    Choice(&'static [&'static str]),
}

impl Domain {
    #[inline(always)]
    pub fn raw(self, value: &Scalar<'_>) -> Option<u16> {
        match (self, value) {
            (Self::Flag, &Scalar::Flag(flag)) => Some(flag.into()),
            (Self::Number { least, most }, &Scalar::Number(number)) => {
                number.try_into().ok().filter(|number| (least..=most).contains(number))
            }
            (Self::Choice(names), Scalar::Text(text)) => {
                (0..).zip(names).find(|(_, name)| text.eq_ignore_ascii_case(name)).map(|it| it.0)
            }
            _ => None,
        }
    }

    pub fn value(self, raw: u16) -> Scalar<'static> {
        match self {
            Self::Flag => Scalar::Flag(raw != 0),
            Self::Number { .. } => Scalar::Number(raw.into()),
            Self::Choice(names) => Scalar::Text(names[usize::from(raw)].into()),
        }
    }

    /// As a JSON Schema.
    pub fn schema(self) -> Value {
        match self {
            Self::Flag => json!({ "type": "boolean" }),
            Self::Number { least, most } => {
                json!({ "type": "integer", "minimum": least, "maximum": most })
            }
            Self::Choice(names) => json!({ "type": "string", "enum": names }),
        }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag => f.write_str("true or false"),
            Self::Number { least, most } => write!(f, "a whole number from {least} to {most}"),
            Self::Choice(names) => {
                f.write_str(&listed(names.iter().map(|it| format!("{it:?}")), "or"))
            }
        }
    }
}

/// What is known of one option.
#[derive(Debug)]
pub struct OptionSpec {
    /// Its key in a replay.
    pub key: &'static str,
    pub help: &'static str,
    /// The first revision that has it. Earlier ones play at its default.
    pub since: Revision,
    pub domain: Domain,
    /// The raw values that an app might take for the rule, the strictest first.
    pub readings: &'static [u16],
}

impl OptionSpec {
    /// Whether it reads the rules one way or another. If not it only sets a puzzle up, as its board
    /// does: it is never inferred, and is not in a state.
    pub fn is_a_reading(&self) -> bool {
        !self.readings.is_empty()
    }

    /// Whether this is its key in any case, with `_`, `-` or nothing between the words.
    #[inline]
    pub fn is_named(&self, name: &[u8]) -> bool {
        name == self.key.as_bytes() || self.is_spelt(name)
    }

    fn is_spelt(&self, mut name: &[u8]) -> bool {
        let matches = |letter: u8| match name {
            [b'_' | b'-', rest @ ..] if letter == b'_' => (name = rest, true).1,
            [first, rest @ ..] if first.eq_ignore_ascii_case(&letter) => (name = rest, true).1,
            _ => letter == b'_',
        };
        self.key.bytes().all(matches) && name.is_empty()
    }
}

/// The type of an option's field.
pub trait OptionType: Copy {
    const DOMAIN: Domain;

    fn from_raw(raw: u16) -> Self;
    fn raw(self) -> u16;
}

impl OptionType for bool {
    const DOMAIN: Domain = Domain::Flag;

    #[inline]
    fn from_raw(raw: u16) -> Self {
        raw != 0
    }

    fn raw(self) -> u16 {
        self.into()
    }
}

/// The raw values of a game's options, in the order of its specs. It has room to spare.
pub type Raw = [u16; 8];

/// All of one game's options. [`options!`] implements it.
pub trait OptionSet: Copy + Default + Eq + Hash + Debug + Send + Sync {
    const SPECS: &[OptionSpec];

    fn from_raw(raw: Raw) -> Self;
    fn raw(self) -> Raw;

    /// These options under every combination of readings, the strictest first.
    fn readings(self) -> Vec<Self> {
        let mut ranked = vec![(0, self.raw())];
        for (at, spec) in Self::SPECS.iter().enumerate().filter(|it| it.1.is_a_reading()) {
            let branch = |(looseness, mut raw): (usize, Raw)| {
                spec.readings.iter().enumerate().map(move |(rank, &reading)| {
                    raw[at] = reading;
                    (looseness + rank, raw)
                })
            };
            ranked = ranked.into_iter().flat_map(branch).collect();
        }
        ranked.sort_by_key(|&(looseness, _)| looseness);
        ranked.into_iter().map(|(_, raw)| Self::from_raw(raw)).collect()
    }

    /// The options in which `other` differs from these, with its values.
    fn changes(self, other: Self) -> Vec<(&'static OptionSpec, Scalar<'static>)> {
        let all = Self::SPECS.iter().zip(self.raw().into_iter().zip(other.raw()));
        let changed = all.filter(|(_, (ours, theirs))| ours != theirs);
        changed.map(|(spec, (_, raw))| (spec, spec.domain.value(raw))).collect()
    }

    /// The fewest changes of reading that make something `work`, in words: `loops true`.
    #[cold]
    #[inline(never)]
    fn remedy(self, works: &dyn Fn(Self) -> bool) -> Option<String> {
        let working = self.readings().into_iter().filter(|&other| other != self && works(other));
        let changes = working.map(|other| self.changes(other)).min_by_key(Vec::len)?;
        let revision = changes.iter().map(|(spec, _)| spec.since).max()?;
        let changes =
            listed(changes.iter().map(|(it, value)| format!("{} {value}", it.key)), "and");
        Some(if revision == Revision::FIRST {
            changes
        } else {
            format!("{changes}, under rules {revision}")
        })
    }
}

/// Declares a game's `Options`. An option's doc comment is its help, and its name is its key.
macro_rules! options {
    ($(
        #[doc = $help:literal]
        $key:ident: $kind:ty = $default:expr, since $since:literal, readings [$($reading:expr),*];
    )+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Options {
            $(#[doc = $help] pub $key: $kind,)+
        }

        impl Default for Options {
            #[inline]
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        impl $crate::options::OptionSet for Options {
            const SPECS: &[$crate::options::OptionSpec] = &[$($crate::options::OptionSpec {
                key: stringify!($key),
                help: $help.trim_ascii(),
                since: $crate::options::Revision($since),
                domain: <$kind as $crate::options::OptionType>::DOMAIN,
                readings: &[$($reading as u16),*],
            },)+];

            #[inline]
            fn from_raw(raw: $crate::options::Raw) -> Self {
                let [$($key,)+ ..] = raw;
                Self { $($key: $crate::options::OptionType::from_raw($key),)+ }
            }

            #[inline]
            fn raw(self) -> $crate::options::Raw {
                let own = [$($crate::options::OptionType::raw(self.$key),)+];
                std::array::from_fn(|at| own.get(at).copied().unwrap_or(0))
            }
        }
    };
}
pub(crate) use options;
