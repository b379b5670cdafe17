//! Tile Wipeout in a batch: an action is a swipe's code.

use super::position::COLOURS;
use super::{CELLS, MoveLimit, Position, Swipe, TILES, score_of};
use crate::Rules;
use crate::batch::{Controls, MoveOf};

/// An observed tile is its position byte. An empty cell comes next, and then the gates.
const OBSERVED_EMPTY: u8 = 2 * COLOURS as u8;
const FIRST_GATE: u8 = OBSERVED_EMPTY + 1;

#[derive(Clone)]
pub struct Swipes {
    position: Position,
    /// What to add to each cell's byte: gates never move, so it is worked out once.
    gate_marks: [u8; CELLS],
}

impl Controls for Swipes {
    type Position = Position;

    const STOP: u8 = Swipe::COUNT;
    /// The cells, then the moves left.
    const OBSERVED: usize = CELLS + 1;

    #[inline(always)]
    fn new(position: Position) -> Self {
        let mut gate_marks = [0; CELLS];
        position.gates().iter().for_each(|gate| gate_marks[gate.index()] = FIRST_GATE);
        Self { position, gate_marks }
    }

    #[inline(always)]
    fn position(&self) -> &Position {
        &self.position
    }

    #[inline(always)]
    fn act(&mut self, action: u8, made: impl FnOnce(MoveOf<'_, Self>)) -> bool {
        match Swipe::new(action) {
            Some(swipe) if self.position.play(swipe).is_ok() => made(swipe),
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn allowed(&self, is_on: bool, mask: &mut [bool]) {
        mask.fill(is_on);
    }

    #[inline(always)]
    fn observe(&self, out: &mut [i16]) {
        // Arrays of a known size that nothing else points to become a few vector instructions.
        let (cells, marks) = (self.position.cells, self.gate_marks);
        let marked: [u8; CELLS] =
            std::array::from_fn(|at| cells[at].min(OBSERVED_EMPTY) + marks[at]);
        out[..CELLS].copy_from_slice(&marked.map(i16::from));
        out[CELLS] = self.position.moves_left as i16;
    }

    fn observation_limits() -> Vec<i16> {
        let mut limits = vec![(FIRST_GATE + OBSERVED_EMPTY - 1).into(); CELLS];
        limits.push(MoveLimit::MAX as i16);
        limits
    }

    #[inline(always)]
    fn is_clear(score: u32) -> bool {
        score >= score_of(TILES as u8, 0)
    }
}
