//! Tile Wipeout in a batch: an action is a swipe's code.

use fearless_simd::dispatch;

use super::block::{Block, GAMES, HIGHEST_OBSERVED};
use super::options::{FULL_MARKS, MoveLimit, Options};
use super::position::Position;
use super::swipe::{CELLS, Swipe};
use crate::controls::Controls;
use crate::cpu::level;
use crate::deal::Seed;
use crate::rules::Rules;

#[derive(Clone)]
pub struct Swipes {
    blocks: Vec<Block>,
    /// A ring of as many steps as a game has moves. In each, the swipes of all games lie together.
    log: Vec<[u8; GAMES]>,
    /// The step of the ring that comes next, and the one that has each game's first swipe.
    now: u16,
    began: Vec<u16>,
    options: Options,
}

impl Swipes {
    fn with_room(games: usize, options: Options) -> Self {
        let blocks = vec![Block::UNUSED; games.div_ceil(GAMES)];
        let log = vec![[0; GAMES]; blocks.len() * usize::from(options.move_limit.get())];
        Self { blocks, log, now: 0, began: vec![0; games], options }
    }

    /// Where one game's swipes lie in the flattened log. A game that goes on swipes in every step.
    fn logged(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let (began, limit, width) =
            (self.began[index], self.options.move_limit.get(), self.blocks.len() * GAMES);
        let made = limit - self.blocks[index / GAMES].moves_left(index % GAMES);
        (began..limit)
            .chain(0..began)
            .take(made.into())
            .map(move |step| usize::from(step) * width + index)
    }

    fn position(&self, index: usize) -> Position {
        self.blocks[index / GAMES].get(index % GAMES, self.options)
    }
}

impl Controls for Swipes {
    type Position = Position;

    const STOP: u8 = Swipe::COUNT;

    fn new(seeds: &[Seed], options: Options) -> Self {
        let mut games = Self::with_room(seeds.len(), options);
        for (index, &seed) in seeds.iter().enumerate() {
            games.restart(index, Position::deal(seed, options));
        }
        games
    }

    #[inline]
    fn restart(&mut self, index: usize, start: Position) {
        self.blocks[index / GAMES].put(index % GAMES, &start);
        self.began[index] = self.now;
    }

    fn take(&self, indices: &[usize]) -> Self {
        let mut taken = Self { now: self.now, ..Self::with_room(indices.len(), self.options) };
        for (index, &source) in indices.iter().enumerate() {
            taken.restart(index, self.position(source));
            taken.began[index] = self.began[source];
            for (to, from) in taken.logged(index).zip(self.logged(source)) {
                taken.log.as_flattened_mut()[to] = self.log.as_flattened()[from];
            }
        }
        taken
    }

    fn act(&mut self, actions: &[u8], idle: &[bool]) {
        let log = &mut self.log[usize::from(self.now) * self.blocks.len()..];
        let inputs = actions.chunks(GAMES).zip(idle.chunks(GAMES));
        for ((block, log), (actions, idle)) in self.blocks.iter_mut().zip(log).zip(inputs) {
            dispatch!(level(), simd => block.swipe(simd, actions, idle, log));
        }
        self.now = (self.now + 1) % self.options.move_limit.get();
    }

    fn log(&self, index: usize) -> Vec<u8> {
        self.logged(index).map(|at| self.log.as_flattened()[at]).collect()
    }

    fn moves(_: Position, log: &[u8], made: impl FnMut(Swipe)) {
        log.iter().map(|&code| Swipe(code)).for_each(made);
    }

    fn score(&self, index: usize) -> u32 {
        self.position(index).score()
    }

    fn standings(&self, scores: &mut [u32], over: &mut [bool]) {
        let outputs = scores.chunks_mut(GAMES).zip(over.chunks_mut(GAMES));
        for (block, (scores, over)) in self.blocks.iter().zip(outputs) {
            dispatch!(level(), simd => block.standings(simd, self.options, scores, over));
        }
    }

    #[inline]
    fn allowed(&self, _: usize, is_on: bool, mask: &mut [bool]) {
        mask.fill(is_on);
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
