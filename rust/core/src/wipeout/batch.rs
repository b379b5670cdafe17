//! Tile Wipeout in a batch: an action is a swipe's code.

use fearless_simd::dispatch;

use super::block::{Block, GAMES, HIGHEST_OBSERVED};
use super::options::{FULL_MARKS, MoveLimit, Options};
use super::position::Position;
use super::swipe::{CELLS, Swipe};
use crate::controls::Controls;
use crate::cpu::level;

#[derive(Clone)]
pub struct Swipes {
    blocks: Vec<Block>,
    /// A ring of steps. In each, the swipes of all games lie together.
    log: Vec<[u8; GAMES]>,
    /// How many steps the ring has: as many as any game has moves.
    ring: u16,
    /// The step that comes next.
    now: u16,
    began: Vec<Beginning>,
    options: Options,
}

/// The step of the ring that has a game's first swipe, and the moves that it had then.
#[derive(Clone, Copy, Default)]
struct Beginning {
    step: u16,
    moves_left: u16,
}

impl Swipes {
    fn with_ring(games: usize, ring: u16, options: Options) -> Self {
        let blocks = vec![Block::UNUSED; games.div_ceil(GAMES)];
        let log = vec![[0; GAMES]; blocks.len() * usize::from(ring)];
        Self { blocks, log, ring, now: 0, began: vec![Beginning::default(); games], options }
    }

    /// Copies of these games, with a ring of at least this one's length.
    fn copied(&self, indices: impl ExactSizeIterator<Item = usize>, ring: u16) -> Self {
        let mut copy = Self::with_ring(indices.len(), ring, self.options);
        for (index, source) in indices.enumerate() {
            let (position, moves_left) = (self.position(source), self.began[source].moves_left);
            copy.blocks[index / GAMES].put(index % GAMES, &position);
            let made = moves_left - position.moves_left();
            copy.began[index] = Beginning { step: (ring - made) % ring, moves_left };
            for (to, from) in copy.logged(index).zip(self.logged(source)) {
                copy.log.as_flattened_mut()[to] = self.log.as_flattened()[from];
            }
        }
        copy
    }

    /// Where one game's swipes lie in the flattened log. A game that goes on swipes in every step.
    fn logged(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let (began, width) = (self.began[index], self.blocks.len() * GAMES);
        let made = began.moves_left - self.blocks[index / GAMES].moves_left(index % GAMES);
        let (first, ring) = (usize::from(began.step), usize::from(self.ring));
        let steps = first..first + usize::from(made);
        steps.map(move |step| if step < ring { step } else { step - ring } * width + index)
    }

    fn position(&self, index: usize) -> Position {
        self.blocks[index / GAMES].get(index % GAMES, self.options)
    }
}

impl Controls for Swipes {
    type Position = Position;

    const STOP: u8 = Swipe::COUNT;

    fn with_room(games: usize, options: Options) -> Self {
        Self::with_ring(games, options.move_limit.get(), options)
    }

    #[inline]
    fn restart(&mut self, index: usize, start: Position) {
        if start.moves_left() > self.ring {
            *self = self.copied(0..self.began.len(), start.moves_left().next_power_of_two());
        }
        self.blocks[index / GAMES].put(index % GAMES, &start);
        self.began[index] = Beginning { step: self.now, moves_left: start.moves_left() };
    }

    fn take(&self, indices: &[usize]) -> Self {
        self.copied(indices.iter().copied(), self.ring)
    }

    fn act(&mut self, actions: &[u8], idle: &[bool]) {
        let log = &mut self.log[usize::from(self.now) * self.blocks.len()..];
        let inputs = actions.chunks(GAMES).zip(idle.chunks(GAMES));
        for ((block, log), (actions, idle)) in self.blocks.iter_mut().zip(log).zip(inputs) {
            dispatch!(level(), simd => block.swipe(simd, actions, idle, log));
        }
        self.now = (self.now + 1) % self.ring;
    }

    fn actions(&self, index: usize) -> Vec<u8> {
        let mut codes = Vec::new();
        self.append_moves(index, &mut codes);
        codes
    }

    #[inline]
    fn append_moves(&self, index: usize, packed: &mut Vec<u8>) -> usize {
        let (before, log) = (packed.len(), self.log.as_flattened());
        packed.extend(self.logged(index).map(|at| log[at]));
        packed.len() - before
    }

    fn score(&self, index: usize) -> u32 {
        self.blocks[index / GAMES].score(index % GAMES, self.options)
    }

    fn standings(&self, scores: &mut [u32], over: &mut [bool]) {
        let outputs = scores.chunks_mut(GAMES).zip(over.chunks_mut(GAMES));
        for (block, (scores, over)) in self.blocks.iter().zip(outputs) {
            dispatch!(level(), simd => block.standings(simd, self.options, scores, over));
        }
    }

    fn allowed(&self, done: &[usize], rows: &mut [bool], width: usize) {
        rows.fill(true);
        for index in done {
            rows[index * width..][..Self::STOP.into()].fill(false);
        }
    }

    fn observe(&self, rows: &mut [i16]) {
        for (block, rows) in self.blocks.iter().zip(rows.as_chunks_mut().0.chunks_mut(GAMES)) {
            dispatch!(level(), simd => block.observe(simd, rows));
        }
    }

    fn observation_limits(_: Options) -> Vec<i16> {
        let mut limits = vec![HIGHEST_OBSERVED.into(); CELLS];
        limits.push(MoveLimit::MAX as i16);
        limits
    }

    #[inline(always)]
    fn is_clear(score: u32) -> bool {
        score >= FULL_MARKS
    }
}
