//! A puzzle of either game. This is the one file that lists the games.

use std::fmt;
use std::hash::{Hash, Hasher};

use sha2::{Digest as _, Sha256};

use crate::board_text::BoardError;
use crate::deal::Seed;
use crate::replay::msgpack::{Token, Writer};
use crate::rules::{GameOption, REVISION, Rules};
use crate::{snake, wipeout};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameKind {
    Wipeout,
    Snake,
}

/// Runs the expression with `$position` naming the position type of a [`GameKind`].
#[macro_export]
macro_rules! with_rules {
    ($kind:expr, $position:ident => $body:expr) => {
        match $kind {
            $crate::GameKind::Wipeout => {
                type $position = $crate::wipeout::Position;
                $body
            }
            $crate::GameKind::Snake => {
                type $position = $crate::snake::Position;
                $body
            }
        }
    };
}

impl GameKind {
    pub const ALL: [Self; 2] = [Self::Wipeout, Self::Snake];

    #[inline]
    pub fn from_name(name: &[u8]) -> Option<Self> {
        let find = |matches: fn(&[u8], &[u8]) -> bool| {
            Self::ALL.into_iter().find(|kind| matches(name, kind.name().as_bytes()))
        };
        find(<[u8]>::eq).or_else(|| find(<[u8]>::eq_ignore_ascii_case))
    }

    pub fn name(self) -> &'static str {
        with_rules!(self, P => P::NAME)
    }

    pub fn title(self) -> &'static str {
        with_rules!(self, P => P::TITLE)
    }
}

/// A start position of either game. It includes the game's option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    Wipeout(wipeout::Position),
    Snake(snake::Position),
}

/// Runs the expression with `$position` bound to the position in a [`Start`].
#[macro_export]
macro_rules! with_start {
    ($start:expr, $position:ident => $body:expr) => {
        match $start {
            $crate::Start::Wipeout($position) => $body,
            $crate::Start::Snake($position) => $body,
        }
    };
}

/// A game, its rules, its start board and its option.
///
/// Two puzzles are equal when those are, whether the board came from a seed or from text.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle {
    start: Start,
    seed: Option<Seed>,
    board_given: bool,
}

impl Puzzle {
    #[inline]
    pub fn deal<P: Rules>(seed: Seed, option: P::Option) -> Self {
        Self { start: P::deal(seed, option).into_start(), seed: Some(seed), board_given: false }
    }

    /// A puzzle from a start board, which must be the one that `seed` deals if there is a seed.
    pub fn from_board<P: Rules>(
        board: &str,
        seed: Option<Seed>,
        option: P::Option,
    ) -> Result<Self, BoardError> {
        let position = P::from_start_board(board, option)?;
        match seed {
            Some(seed) if P::deal(seed, option) != position => {
                Err(BoardError(format!("the board is not the one that seed {seed} deals")))
            }
            _ => Ok(Self { start: position.into_start(), seed, board_given: true }),
        }
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    pub fn kind(&self) -> GameKind {
        match self.start {
            Start::Wipeout(_) => GameKind::Wipeout,
            Start::Snake(_) => GameKind::Snake,
        }
    }

    pub fn seed(&self) -> Option<Seed> {
        self.seed
    }

    pub fn board_text(&self) -> String {
        with_start!(&self.start, position => position.board_text())
    }

    /// The board, if the puzzle was named by it and not by a seed alone.
    pub fn given_board(&self) -> Option<String> {
        self.board_given.then(|| self.board_text())
    }

    /// The key and the value of the game's option.
    pub fn option(&self) -> (&'static str, Token<'static>) {
        fn entry<O: GameOption>(option: O) -> (&'static str, Token<'static>) {
            (O::KEY, option.to_token())
        }
        with_start!(&self.start, position => entry(position.option()))
    }

    /// The digest of `[game, rules, board, option]` in canonical msgpack. Databases keep it.
    pub fn id(&self) -> Digest {
        let mut parts = Writer::default();
        parts.token(Token::Array(4));
        parts.text(self.kind().name());
        parts.token(Token::Int(REVISION));
        parts.text(&self.board_text());
        parts.token(self.option().1);
        Digest::of(&[&parts.into_bytes()])
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.start.hash(state);
    }
}

/// The first half of a SHA-256. It displays in hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest(pub [u8; 16]);

impl Digest {
    pub(crate) fn of(parts: &[&[u8]]) -> Self {
        let hash = parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize();
        Self(std::array::from_fn(|at| hash[at]))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}
