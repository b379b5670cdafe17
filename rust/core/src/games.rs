//! The list of the games. No other file of the core names both.

use crate::options::{OptionSet, OptionSpec};
use crate::rules::Rules;
use crate::{snake, wipeout};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameKind {
    Wipeout,
    Snake,
}

/// Something that has a type for each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PerGame<W, S> {
    Wipeout(W),
    Snake(S),
}

/// The [`PerGame`] of a generic type, over each game's `Position` or its `Controller`.
#[macro_export]
macro_rules! per_game {
    ($holder:ident<$part:ident>) => {
        $crate::PerGame<$holder<$crate::wipeout::$part>, $holder<$crate::snake::$part>>
    };
}

/// A start position of any game, with its options.
pub type Start = PerGame<wipeout::Position, snake::Position>;

/// Runs the expression with `$inner` bound to what a [`PerGame`] holds. After `make`, the result is
/// put into the same game's variant.
#[macro_export]
macro_rules! with_game {
    ($any:expr, $inner:ident => make $body:expr) => {
        match $any {
            $crate::PerGame::Wipeout($inner) => $crate::PerGame::Wipeout($body),
            $crate::PerGame::Snake($inner) => $crate::PerGame::Snake($body),
        }
    };
    ($any:expr, $inner:ident => $body:expr) => {
        match $any {
            $crate::PerGame::Wipeout($inner) => $body,
            $crate::PerGame::Snake($inner) => $body,
        }
    };
}

/// Runs the expression with `$position` naming the position type of a [`GameKind`]. After `make`,
/// the result is put into that game's variant of a [`PerGame`].
#[macro_export]
macro_rules! with_rules {
    ($kind:expr, $position:ident => make $body:expr) => {
        $crate::with_rules!(@ $kind, $position, $crate::PerGame::Wipeout($body), $crate::PerGame::Snake($body))
    };
    ($kind:expr, $position:ident => $body:expr) => {
        $crate::with_rules!(@ $kind, $position, $body, $body)
    };
    (@ $kind:expr, $position:ident, $wipeout:expr, $snake:expr) => {
        match $kind {
            $crate::GameKind::Wipeout => {
                type $position = $crate::wipeout::Position;
                $wipeout
            }
            $crate::GameKind::Snake => {
                type $position = $crate::snake::Position;
                $snake
            }
        }
    };
}

impl<W, S> PerGame<W, S> {
    #[inline]
    pub fn kind(&self) -> GameKind {
        match self {
            Self::Wipeout(_) => GameKind::Wipeout,
            Self::Snake(_) => GameKind::Snake,
        }
    }
}

/// A game's place in the list.
pub trait Listed: Rules {
    const KIND: GameKind;

    fn into_start(self) -> Start;
    fn from_start(start: &Start) -> Option<&Self>;
}

macro_rules! list {
    ($variant:ident: $position:ty) => {
        impl Listed for $position {
            const KIND: GameKind = GameKind::$variant;

            #[inline]
            fn into_start(self) -> Start {
                PerGame::$variant(self)
            }

            fn from_start(start: &Start) -> Option<&Self> {
                if let PerGame::$variant(position) = start { Some(position) } else { None }
            }
        }
    };
}
list!(Wipeout: wipeout::Position);
list!(Snake: snake::Position);

impl GameKind {
    pub const ALL: [Self; 2] = [Self::Wipeout, Self::Snake];

    /// The game of this name or title, in any case.
    #[inline(always)]
    pub fn from_name(name: &[u8]) -> Option<Self> {
        for kind in Self::ALL {
            if with_rules!(kind, P => name == P::NAME.as_bytes()) {
                return Some(kind);
            }
        }
        Self::titled(name)
    }

    /// `Tile Wipeout`, `tile-wipeout` and `TileWipeout` are one title.
    #[cold]
    fn titled(title: &[u8]) -> Option<Self> {
        fn letters(text: &[u8]) -> impl Iterator<Item = u8> {
            text.iter().filter(|byte| !b" -_".contains(byte)).map(u8::to_ascii_lowercase)
        }
        Self::ALL.into_iter().find(|kind| {
            title.eq_ignore_ascii_case(kind.name().as_bytes())
                || letters(kind.title().as_bytes()).eq(letters(title))
        })
    }

    pub fn name(self) -> &'static str {
        with_rules!(self, P => P::NAME)
    }

    pub fn title(self) -> &'static str {
        with_rules!(self, P => P::TITLE)
    }

    /// Its options in every revision.
    pub fn options(self) -> &'static [OptionSpec] {
        with_rules!(self, P => <P as Rules>::Options::SPECS)
    }

    /// The options of all the games.
    pub fn all_options() -> impl Iterator<Item = &'static OptionSpec> {
        Self::ALL.into_iter().flat_map(Self::options)
    }
}
