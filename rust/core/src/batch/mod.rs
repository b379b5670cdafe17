//! Many games stepped at once by small integer codes, for search and for learning.

mod episodes;

pub use episodes::{Episodes, Outcomes, SavedEpisodes, Schedule};

use crate::replay::Replay;
use crate::{Moves, Puzzle, Rules, Seed};

/// Many games as players' controls see them: numbered actions in, numbers out.
///
/// Every slice has an item or a row for each game.
pub trait Controls: Clone + Send + Sync {
    type Position: Rules;

    /// The action that ends a game. All lower ones are the game's own.
    const STOP: u8;
    /// How many numbers an observation has.
    const OBSERVED: usize;

    fn new(seeds: &[Seed], option: OptionOf<Self>) -> Self;
    fn restart(&mut self, index: usize, start: Self::Position);
    fn take(&self, indices: &[usize]) -> Self;

    /// Gives each game its action, if that is allowed. An `idle` one stays so until it restarts.
    fn act(&mut self, actions: &[u8], idle: &[bool]);

    /// The actions that one game was allowed.
    fn log(&self, index: usize) -> Vec<u8>;
    /// The moves that a log has completed.
    fn moves(start: Self::Position, log: &[u8]) -> Moves<'static>;

    fn score(&self, index: usize) -> u32;
    /// Each game's score, and whether the rules have ended it.
    fn standings(&self, scores: &mut [u32], over: &mut [bool]);

    /// Says which of the actions below [`Controls::STOP`] one game is allowed: none, unless `is_on`.
    fn allowed(&self, index: usize, is_on: bool, mask: &mut [bool]);

    fn observe(&self, rows: &mut [i16]);

    /// The highest value of each number in an observation. The lowest is 0.
    fn observation_limits() -> Vec<i16>;

    /// Whether a board with this score has nothing left to clear.
    fn is_clear(score: u32) -> bool;
}

pub type SavedGame = (u64, Vec<u8>);

type OptionOf<C> = <<C as Controls>::Position as Rules>::Option;

/// Games of one kind, with one option, each on its own seed.
#[derive(Clone)]
pub struct Batch<C: Controls> {
    games: C,
    seeds: Vec<Seed>,
    stopped: Vec<bool>,
    option: OptionOf<C>,
}

impl<C: Controls> Batch<C> {
    pub fn new(seeds: &[Seed], option: OptionOf<C>) -> Self {
        let (games, stopped) = (C::new(seeds, option), vec![false; seeds.len()]);
        Self { games, seeds: seeds.to_vec(), stopped, option }
    }

    /// Each game's seed, and actions that lead to where it stands.
    pub fn save(&self) -> Vec<SavedGame> {
        let save = |index: usize| {
            let mut actions = self.games.log(index);
            actions.extend(self.stopped[index].then_some(C::STOP));
            (self.seeds[index].get(), actions)
        };
        (0..self.len()).map(save).collect()
    }

    /// Replaces the games with saved ones.
    pub fn restore(&mut self, saved: &[SavedGame]) {
        let seeds: Vec<Seed> = saved.iter().map(|(seed, _)| Seed::from_bits(*seed)).collect();
        *self = Self::new(&seeds, self.option);
        // A game starts late enough to have its last action in the last step, and so never waits.
        let longest = saved.iter().map(|(_, actions)| actions.len()).max().unwrap_or(0);
        for steps_left in (0..=longest).rev() {
            let mut actions = vec![C::STOP; saved.len()];
            for (index, (_, log)) in saved.iter().enumerate() {
                if log.len() == steps_left {
                    self.restart(index, None);
                }
                let next = log.len().checked_sub(steps_left).and_then(|at| log.get(at));
                actions[index] = *next.unwrap_or(&C::STOP);
            }
            if steps_left > 0 {
                self.step(&actions);
            }
        }
    }

    pub fn option(&self) -> OptionOf<C> {
        self.option
    }

    pub fn len(&self) -> usize {
        self.seeds.len()
    }

    pub fn is_empty(&self) -> bool {
        self.seeds.is_empty()
    }

    /// Gives each game its action. A game that is done stays as it is.
    pub fn step(&mut self, actions: &[u8]) {
        assert_eq!(actions.len(), self.len(), "each game needs one action");
        for (stopped, &action) in self.stopped.iter_mut().zip(actions) {
            *stopped |= action >= C::STOP;
        }
        self.games.act(actions, &self.stopped);
    }

    /// Starts one game again, on a new seed or on its own.
    pub fn restart(&mut self, index: usize, seed: Option<Seed>) {
        (self.seeds[index], self.stopped[index]) = (seed.unwrap_or(self.seeds[index]), false);
        self.games.restart(index, C::Position::deal(self.seeds[index], self.option));
    }

    /// A batch of copies of these games.
    pub fn take(&self, indices: &[usize]) -> Self {
        let (seeds, stopped) = indices.iter().map(|&at| (self.seeds[at], self.stopped[at])).unzip();
        Self { games: self.games.take(indices), seeds, stopped, option: self.option }
    }

    pub fn seeds(&self) -> &[Seed] {
        &self.seeds
    }

    /// Each game's score, and whether it is done: ended by the rules, or stopped.
    pub fn standings(&self) -> (Vec<u32>, Vec<bool>) {
        let (mut scores, mut done) = (vec![0; self.len()], vec![false; self.len()]);
        self.games.standings(&mut scores, &mut done);
        done.iter_mut().zip(&self.stopped).for_each(|(done, stopped)| *done |= stopped);
        (scores, done)
    }

    /// Fills a row of [`Controls::OBSERVED`] numbers for each game.
    pub fn observe(&self, rows: &mut [i16]) {
        self.games.observe(rows);
    }

    /// Fills a row of `width` flags for each game. To stop, if there is room, is always allowed.
    pub fn allowed(&self, rows: &mut [bool], width: usize) {
        self.allowed_unless(&self.standings().1, rows, width);
    }

    #[inline]
    fn allowed_unless(&self, done: &[bool], rows: &mut [bool], width: usize) {
        for (index, (row, &is_done)) in rows.chunks_exact_mut(width).zip(done).enumerate() {
            row[width - 1] = true;
            self.games.allowed(index, !is_done, &mut row[..C::STOP.into()]);
        }
    }

    /// The moves that one game has completed, claiming its score.
    pub fn replay(&self, index: usize) -> Replay<'static> {
        let (seed, score) = (self.seeds[index], self.games.score(index));
        let moves = C::moves(C::Position::deal(seed, self.option), &self.games.log(index));
        Replay::new(Puzzle::deal::<C::Position>(seed, self.option), moves, Some(score.into()))
    }
}
