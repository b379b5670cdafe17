//! Tile Wipeout in a batch: an action is a swipe's code.

use super::position::COLOURS;
use super::{CELLS, MoveLimit, Position, Swipe, TILES, score_of};
use crate::batch::Controls;
use crate::{Moves, Rules};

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

    fn position(&self) -> &Position {
        &self.position
    }

    #[inline(always)]
    fn act(&mut self, action: u8, log: &mut Moves<'static>) {
        if let Some(swipe) = Swipe::new(action)
            && self.position.play(swipe).is_ok()
        {
            log.push::<Position>(swipe);
        }
    }

    #[inline(always)]
    fn allowed(&self, mask: &mut [bool]) {
        mask.fill(true);
    }

    #[inline(always)]
    fn observe(&self, out: &mut [i16]) {
        let marked = self.position.cells.iter().zip(self.gate_marks);
        for (out, (&byte, mark)) in out[..CELLS].iter_mut().zip(marked) {
            *out = (byte.min(OBSERVED_EMPTY) + mark).into();
        }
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
