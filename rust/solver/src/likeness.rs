//! How much a game looks like the solver's work, whichever line the solver chose.

use plurisnake_core::{Moves, PerGame, Start};

use crate::clues::Likeness;
use crate::{snake, wipeout};

/// Judges the moves up to the first illegal one.
pub fn likeness(start: &Start, moves: &Moves<'_>) -> Likeness {
    match start {
        PerGame::Wipeout(start) => wipeout::likeness::of(start, moves),
        PerGame::Snake(start) => snake::likeness::of(start, moves),
    }
}
