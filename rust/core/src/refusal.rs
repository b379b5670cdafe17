//! The rules that a move can break.

use std::fmt::{self, Display};

use crate::wording::{named_enum, shortened};

named_enum! {
    /// A rule that a move can break.
    pub enum Rule {
        OutOfMoves = "out_of_moves",
        GameOver = "game_over",
        TooShort = "too_short",
        TooLong = "too_long",
        NotLoose = "not_loose",
        NotAdjacent = "not_adjacent",
        MixedColours = "mixed_colours",
        NotAnEnd = "not_an_end",
        NoEnergy = "no_energy",
        CrossesSnake = "crosses_snake",
        LoopsBack = "loops_back",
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

/// A broken rule, put into words. It displays as its message and its remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct IllegalMove {
    /// Counted from 1.
    pub number: usize,
    pub rule: Rule,
    pub cell: Option<String>,
    /// For the player.
    pub message: String,
    /// For the programmer: the options that would allow the move, if any would.
    pub remedy: Option<String>,
}

impl Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.remedy.iter().try_for_each(|remedy| write!(f, "; it would be legal with {remedy}"))
    }
}

/// `move 12 (c2-d3-e3): cause`.
pub(crate) fn about_move(number: usize, played: impl Display, cause: &str) -> String {
    format!("move {number} ({}): {cause}", shortened(&played.to_string()))
}
