//! The search for Tile Wipeout. A small network guesses how many moves a board will waste, and a
//! smaller policy chooses which swipes to ask it about.

pub mod layout;
pub(crate) mod likeness;
pub mod network;
pub mod policy;
mod reasons;
mod space;

use plurisnake_core::Rules;
use plurisnake_core::wipeout::{Options, Position, TILES};

use crate::beam;
use crate::explanation::{Explanation, Turn};
use crate::search::{Ladder, Line, Pass, Solution, Solvable};
use network::MOVE;
use space::Search;

/// What a tile adds to a rank. It is more than the one move that removes it, because the network
/// learned its waste from a narrow search, and a wide one wastes less.
pub const TILE_RANK: i32 = MOVE * 13 / 10;

impl Solvable for Position {
    const LADDER: Ladder =
        Ladder { positions: 2_800_000.0, growth: 32, narrowest: 16, widest: 1 << 19 };
    const SCORE_COUNTS_MOVES: bool = true;
    const HAS_HARD_MOVES: bool = false;

    fn ceiling(&self) -> u32 {
        ceiling(self.options(), tiles_on(self), self.moves_left())
    }

    fn horizon(&self) -> u32 {
        /// Even a few tiles can take this many moves to bring to their gates.
        const ENDGAME: u32 = 12;
        (u32::from(tiles_on(self)) + ENDGAME).min(self.moves_left().into()).max(1)
    }

    fn reply_undoing(played: Self::Move<'_>) -> Option<Self::Move<'_>> {
        Some(played.opposite())
    }

    fn search(&self, pass: Pass<'_>) -> Solution {
        let (mut space, root) = Search::new(self, pass);
        let outcome = beam::search(&mut space, self, root, pass);
        let swipes = outcome.steps.iter().map(|step| step.swipe);
        let line = Line::play(self, swipes).expect("the search counts its moves");
        Solution { line, optimal: outcome.exhaustive }
    }

    fn explain_turn(first: &Turn<Self>, later: &[Turn<Self>]) -> Explanation {
        reasons::explain(first, later)
    }
}

pub fn tiles_on(position: &Position) -> u8 {
    TILES as u8 - position.empty()
}

/// The score if every move from now on removed a tile.
#[inline]
fn ceiling(options: Options, tiles: u8, moves_left: u16) -> u32 {
    let removed = moves_left.min(tiles.into());
    options.score(TILES as u8 - tiles + removed as u8, moves_left - removed)
}

#[cfg(test)]
mod tests;
