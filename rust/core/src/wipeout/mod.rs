//! Tile Wipeout: swipe rows and columns through their gates until the board is empty.

mod batch;
mod block;
mod frames;
mod position;
mod swipe;
mod text;

use serde_json::Value;

pub use batch::Swipes;
pub use position::{CELLS, EMPTY, MoveLimit, Piece, Position, TILES, score_of};
pub use swipe::{Lane, Swipe};

use crate::cpu::vectorised;
use crate::replay::Tally;
use crate::wording::counted;
use crate::{BoardError, Moves, Refusal, Rule, Rules, Seed, Start};

pub const WIDTH: u8 = 6;
pub type Cell = crate::Cell<WIDTH>;

impl Rules for Position {
    const NAME: &str = "wipeout";
    const TITLE: &str = "Tile Wipeout";
    const WIDTH: u8 = WIDTH;

    type Option = MoveLimit;

    #[inline]
    fn deal(seed: Seed, limit: MoveLimit) -> Self {
        Self::dealt(seed, limit)
    }

    fn from_start_board(text: &str, limit: MoveLimit) -> Result<Self, BoardError> {
        text::read_start_board(text, limit)
    }

    fn option(&self) -> MoveLimit {
        MoveLimit(self.moves_left().max(1))
    }

    #[inline(always)]
    fn play(&mut self, swipe: Swipe) -> Result<(), Refusal> {
        self.moves_left = self.moves_left.checked_sub(1).ok_or(Rule::OutOfMoves)?;
        self.turn(swipe);
        Ok(())
    }

    fn explain(&self, _: Swipe, _: Refusal) -> (Option<String>, String) {
        (None, "no move is left under the puzzle's move limit".to_owned())
    }

    #[inline(always)]
    fn score(&self) -> u32 {
        score_of(self.empty(), self.moves_left)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.moves_left == 0
    }

    fn board_text(&self) -> String {
        text::write_board(self)
    }

    #[inline]
    fn position_bytes(&self) -> &[u8] {
        &self.cells
    }

    fn key(&self) -> Vec<u8> {
        [&self.cells[..], &self.gates[..WIDTH.into()], &self.moves_left.to_le_bytes()].concat()
    }

    fn status(&self) -> String {
        let left = counted(self.moves_left.into(), "move");
        format!("score {}, {} of {TILES} empty, {left} left", self.score(), self.empty())
    }

    fn frame_keys(&self) -> Value {
        frames::keys(self)
    }

    fn events(&self, swipe: Swipe) -> Vec<Value> {
        frames::events(self, swipe)
    }

    #[inline]
    fn into_start(self) -> Start {
        Start::Wipeout(self)
    }

    fn from_start(start: &Start) -> Option<&Self> {
        if let Start::Wipeout(position) = start { Some(position) } else { None }
    }

    #[inline]
    fn after(&self, moves: &Moves<'_>) -> Option<Self> {
        vectorised(
            #[inline(always)]
            || self.after_swipes(moves.packed()),
        )
    }

    #[inline(always)]
    fn tally(&self) -> Tally {
        Tally { score: self.score(), empty: Some(self.empty()), moves_left: Some(self.moves_left) }
    }
}
