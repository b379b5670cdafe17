//! PluriSnake in a batch: a finger for each game.

use super::finger::Finger;
use super::{CELLS, Crossing, Position};
use crate::batch::Controls;
use crate::cpu::vectorised;
use crate::{Moves, Rules, Seed};

#[derive(Clone)]
pub struct Touches {
    fingers: Vec<Finger>,
    logs: Vec<Vec<u8>>,
}

impl Controls for Touches {
    type Position = Position;

    const STOP: u8 = Finger::ACTIONS;
    const OBSERVED: usize = Finger::OBSERVED;

    fn new(seeds: &[Seed], crossing: Crossing) -> Self {
        let fingers = seeds.iter().map(|&seed| Finger::new(Position::deal(seed, crossing)));
        Self { fingers: fingers.collect(), logs: vec![Vec::new(); seeds.len()] }
    }

    fn restart(&mut self, index: usize, start: Position) {
        self.fingers[index] = Finger::new(start);
        self.logs[index].clear();
    }

    fn take(&self, indices: &[usize]) -> Self {
        let copy = |&at: &usize| (self.fingers[at].clone(), self.logs[at].clone());
        let (fingers, logs) = indices.iter().map(copy).unzip();
        Self { fingers, logs }
    }

    fn act(&mut self, actions: &[u8], idle: &[bool]) {
        let games = self.fingers.iter_mut().zip(&mut self.logs);
        for ((finger, log), (&action, &is_idle)) in games.zip(actions.iter().zip(idle)) {
            if !is_idle && finger.act(action, |_| ()) {
                log.push(action);
            }
        }
    }

    fn log(&self, index: usize) -> Vec<u8> {
        self.logs[index].clone()
    }

    fn moves(start: Position, log: &[u8]) -> Moves<'static> {
        let (mut finger, mut moves) = (Finger::new(start), Moves::default());
        for &action in log {
            finger.act(action, |made| moves.push::<Position>(made));
        }
        moves
    }

    fn score(&self, index: usize) -> u32 {
        self.fingers[index].position().score()
    }

    fn standings(&self, scores: &mut [u32], over: &mut [bool]) {
        for ((finger, score), over) in self.fingers.iter().zip(scores).zip(over) {
            (*score, *over) = (finger.position().score(), finger.position().is_over());
        }
    }

    fn allowed(&self, index: usize, is_on: bool, mask: &mut [bool]) {
        if is_on { self.fingers[index].allowed(mask) } else { mask.fill(false) }
    }

    fn observe(&self, rows: &mut [i16]) {
        vectorised(
            #[inline(always)]
            || {
                for (finger, row) in self.fingers.iter().zip(rows.as_chunks_mut().0) {
                    finger.observe(row);
                }
            },
        );
    }

    fn observation_limits() -> Vec<i16> {
        Finger::observation_limits()
    }

    fn is_clear(score: u32) -> bool {
        score as usize == CELLS
    }
}
