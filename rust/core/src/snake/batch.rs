//! PluriSnake in a batch: a finger for each game.

use super::finger::{Effect, Finger};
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

/// As many games as a set has bits for.
const GROUP: usize = 64;

/// Takes all the actions that have one effect, then all that have the next. In the games' order,
/// the processor would mispredict nearly every one.
#[inline(always)]
fn act_by_effect(fingers: &mut [Finger], actions: &[u8], idle: &[bool]) {
    let mut games = [0_u64; Effect::COUNT];
    for (at, ((finger, &action), &is_idle)) in fingers.iter().zip(actions).zip(idle).enumerate() {
        let is_taken = finger.allows(action) & !is_idle;
        games[finger.effect(action) as usize] |= u64::from(is_taken) << at;
    }
    // A call for each, so that each gets a loop of its own.
    take(Effect::BeginLink, &games, fingers, actions);
    take(Effect::BeginSlide, &games, fingers, actions);
    take(Effect::Grow, &games, fingers, actions);
    take(Effect::Step, &games, fingers, actions);
    take(Effect::Tap, &games, fingers, actions);
    take(Effect::EndLink, &games, fingers, actions);
    take(Effect::EndSlide, &games, fingers, actions);
}

#[inline(always)]
fn take(effect: Effect, games: &[u64; Effect::COUNT], fingers: &mut [Finger], actions: &[u8]) {
    let mut left = games[effect as usize];
    while left != 0 {
        let at = left.trailing_zeros() as usize;
        fingers[at].act(effect, actions[at]);
        left &= left - 1;
    }
}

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
        let inputs = actions.chunks(GROUP).zip(idle.chunks(GROUP));
        for (fingers, (actions, idle)) in self.fingers.chunks_mut(GROUP).zip(inputs) {
            vectorised(
                #[inline(always)]
                || act_by_effect(fingers, actions, idle),
            );
        }
    }

    fn actions(&self, index: usize) -> Vec<u8> {
        self.fingers[index].actions()
    }

    fn append_moves(&self, index: usize, packed: &mut Vec<u8>) -> usize {
        self.fingers[index].append_moves(packed)
    }

    fn score(&self, index: usize) -> u32 {
        self.fingers[index].position().score()
    }

    fn standings(&self, scores: &mut [u32], over: &mut [bool]) {
        vectorised(
            #[inline(always)]
            || {
                for ((finger, score), over) in self.fingers.iter().zip(scores).zip(over) {
                    (*score, *over) = (finger.position().score(), finger.position().is_cleared());
                }
            },
        );
    }

    fn allowed(&self, done: &[usize], rows: &mut [bool], width: usize) {
        const WIDTH: usize = Touches::STOP as usize + 1;
        assert_eq!(width, WIDTH, "a finger can always stop");
        let rows = rows.as_chunks_mut::<WIDTH>().0;
        for (finger, row) in self.fingers.iter().zip(&mut *rows) {
            let allowed = finger.allowed() | 1 << Self::STOP;
            let (eights, rest) = row.as_chunks_mut();
            let flags = allowed.to_le_bytes().map(|byte| &BITS[usize::from(byte)]);
            eights.iter_mut().zip(flags).for_each(|(eight, flags)| *eight = *flags);
            rest.copy_from_slice(&flags[WIDTH / 8][..WIDTH % 8]);
        }
        done.iter().for_each(|&index| rows[index][..Self::STOP.into()].fill(false));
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
