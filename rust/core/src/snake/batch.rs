//! PluriSnake in a batch: a finger for each game.

use super::finger::Finger;
use super::geometry::CELLS;
use super::options::Options;
use super::position::Position;
use crate::controls::Controls;
use crate::cpu::vectorised;
use crate::deal::Seed;
use crate::rules::Rules;

/// The bits of each byte, the lowest first.
static BITS: [[bool; 8]; 256] = {
    let (mut bits, mut at) = ([[false; 8]; 256], 0);
    while at < 256 * 8 {
        bits[at / 8][at % 8] = (at / 8) >> (at % 8) & 1 == 1;
        at += 1;
    }
    bits
};

#[derive(Clone)]
pub struct Touches {
    fingers: Vec<Finger>,
}

impl Controls for Touches {
    type Position = Position;

    const STOP: u8 = Finger::ACTIONS;

    fn with_room(games: usize, options: Options) -> Self {
        let finger = Finger::new(Position::deal(Seed::from_bits(0), options));
        Self { fingers: vec![finger; games] }
    }

    fn restart(&mut self, index: usize, start: Position) {
        self.fingers[index].restart(start);
    }

    fn take(&self, indices: &[usize]) -> Self {
        Self { fingers: indices.iter().map(|&at| self.fingers[at].clone()).collect() }
    }

    fn act(&mut self, actions: &[u8], idle: &[bool]) {
        vectorised(
            #[inline(always)]
            || {
                for ((finger, &action), &is_idle) in self.fingers.iter_mut().zip(actions).zip(idle)
                {
                    finger.act(if is_idle { Self::STOP } else { action });
                }
            },
        );
    }

    fn actions(&self, index: usize) -> Vec<u8> {
        self.fingers[index].actions()
    }

    fn moves(&self, index: usize) -> (Vec<u8>, usize) {
        self.fingers[index].moves()
    }

    fn score(&self, index: usize) -> u32 {
        self.fingers[index].position().score()
    }

    fn standings(&self, scores: &mut [u32], over: &mut [bool]) {
        for ((finger, score), over) in self.fingers.iter().zip(scores).zip(over) {
            (*score, *over) = (finger.position().score(), finger.position().is_cleared());
        }
    }

    #[inline]
    fn allowed(&self, index: usize, is_on: bool, mask: &mut [bool]) {
        let allowed = if is_on { self.fingers[index].allowed() } else { 0 }.to_le_bytes();
        let flags = allowed.map(|byte| BITS[usize::from(byte)]);
        mask[..Self::STOP.into()].copy_from_slice(&flags.as_flattened()[..Self::STOP.into()]);
    }

    fn observe(&self, rows: &mut [i16]) {
        let Some(first) = self.fingers.first() else { return };
        let observed = Finger::observed(first.position().options);
        vectorised(
            #[inline(always)]
            || {
                for (finger, row) in self.fingers.iter().zip(rows.chunks_exact_mut(observed)) {
                    finger.observe(row);
                }
            },
        );
    }

    fn observation_limits(options: Options) -> Vec<i16> {
        Finger::observation_limits(options)
    }

    fn is_clear(score: u32) -> bool {
        score as usize == CELLS
    }
}
