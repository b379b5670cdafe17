//! The one trait behind which the games differ.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;

use serde_json::Value;

use crate::board_text::{self, BoardError};
use crate::cpu::vectorised;
use crate::deal::Seed;
use crate::moves::{Moves, Notation};
use crate::puzzle::Start;
use crate::replay::Tally;
use crate::replay::msgpack::Token;
use crate::wording::shortened;

/// The revision of the rules that this crate plays.
pub const REVISION: i64 = 1;

/// A position of one game, with everything that play, verification and frames ask of it.
pub trait Rules: Notation + Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// The value of a replay's `game` key.
    const NAME: &str;
    const TITLE: &str;
    const WIDTH: u8;

    type Option: GameOption;

    fn deal(seed: Seed, option: Self::Option) -> Self;
    fn from_start_board(text: &str, option: Self::Option) -> Result<Self, BoardError>;

    /// The option of the puzzle that starts from this position.
    fn option(&self) -> Self::Option;

    /// Makes the move. An illegal one changes nothing.
    fn play(&mut self, next: Self::Move<'_>) -> Result<(), Refusal>;

    /// The cell at fault, if there is one, and the cause in the player's terms.
    fn explain(&self, refused: Self::Move<'_>, refusal: Refusal) -> (Option<String>, String);

    fn score(&self) -> u32;

    /// Whether the rules have ended the game.
    fn is_over(&self) -> bool;

    fn board_text(&self) -> String;
    fn position_bytes(&self) -> &[u8];

    /// Bytes that are equal for two positions exactly when the positions are.
    fn key(&self) -> Vec<u8>;

    /// One line on how the game stands.
    fn status(&self) -> String;

    /// The keys of a frame that are this game's own.
    fn frame_keys(&self) -> Value;

    /// What a legal move does to this position.
    fn events(&self, next: Self::Move<'_>) -> Vec<Value>;

    fn into_start(self) -> Start;
    fn from_start(start: &Start) -> Option<&Self>;

    /// The CRC-32 that a replay's `checks` hold.
    fn check(&self) -> u32 {
        crc32fast::hash(self.position_bytes())
    }

    /// What a verdict says of a game that ends here.
    fn tally(&self) -> Tally {
        Tally { score: self.score(), empty: None, moves_left: None }
    }

    /// The position after all the moves, if all of them are legal.
    fn after(&self, moves: &Moves<'_>) -> Option<Self> {
        let mut position = *self;
        vectorised(
            #[inline(always)]
            || {
                for next in moves.iter::<Self>() {
                    position.play(next).ok()?;
                }
                Some(position)
            },
        )
    }

    /// Like [`Rules::play`], but says why a move is illegal. Moves are numbered from 1.
    #[inline(always)]
    fn play_numbered(&mut self, next: Self::Move<'_>, number: usize) -> Result<(), IllegalMove> {
        self.play(next).map_err(|refusal| IllegalMove::new(self, next, number, refusal))
    }

    /// The board and the status, for a terminal without colour.
    fn drawing(&self) -> String {
        format!("{}\n{}", board_text::draw(&self.board_text()), self.status())
    }
}

/// The one setting that a game's puzzles have.
pub trait GameOption: Copy + Default + Eq + Display + Send + Sync {
    /// Its key in a replay.
    const KEY: &str;
    /// The values that it takes, in words.
    const EXPECTED: &str;

    fn from_token(token: Token<'_>) -> Option<Self>;
    fn to_token(self) -> Token<'static>;
}

/// A rule that a move can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    OutOfMoves,
    GameOver,
    TooShort,
    TooLong,
    NotLoose,
    NotAdjacent,
    MixedColours,
    NotAnEnd,
    NoEnergy,
    CrossesSnake,
}

impl Rule {
    pub const ALL: [Self; 10] = [
        Self::OutOfMoves,
        Self::GameOver,
        Self::TooShort,
        Self::TooLong,
        Self::NotLoose,
        Self::NotAdjacent,
        Self::MixedColours,
        Self::NotAnEnd,
        Self::NoEnergy,
        Self::CrossesSnake,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::OutOfMoves => "out_of_moves",
            Self::GameOver => "game_over",
            Self::TooShort => "too_short",
            Self::TooLong => "too_long",
            Self::NotLoose => "not_loose",
            Self::NotAdjacent => "not_adjacent",
            Self::MixedColours => "mixed_colours",
            Self::NotAnEnd => "not_an_end",
            Self::NoEnergy => "no_energy",
            Self::CrossesSnake => "crosses_snake",
        }
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A broken rule, cheap enough for a search to meet all the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub rule: Rule,
    /// Which of the move's cells broke it, for the rules that are about one cell.
    pub at: u16,
}

impl From<Rule> for Refusal {
    fn from(rule: Rule) -> Self {
        Self { rule, at: 0 }
    }
}

/// A broken rule, put into words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct IllegalMove {
    /// Counted from 1.
    pub number: usize,
    pub rule: Rule,
    pub cell: Option<String>,
    pub message: String,
}

impl IllegalMove {
    #[cold]
    fn new<P: Rules>(position: &P, refused: P::Move<'_>, number: usize, refusal: Refusal) -> Self {
        let (cell, cause) = position.explain(refused, refusal);
        Self { number, rule: refusal.rule, cell, message: about_move(number, refused, &cause) }
    }
}

/// `move 12 (c2-d3-e3): cause`.
pub(crate) fn about_move(number: usize, played: impl Display, cause: &str) -> String {
    format!("move {number} ({}): {cause}", shortened(&played.to_string()))
}
