//! Many games of one kind, stepped at once.

use crate::controls::{Controls, OptionsOf};
use crate::deal::Seed;
use crate::games::Listed;
use crate::moves::Moves;
use crate::options::Revision;
use crate::puzzle::Puzzle;
use crate::replay::Replay;
use crate::rules::Rules;
use crate::ruleset::Ruleset;

pub type SavedGame = (u64, Vec<u8>);

/// Games of one kind, under one set of rules, each on its own seed.
#[derive(Clone)]
pub struct Batch<C: Controls> {
    pub(super) games: C,
    seeds: Vec<Seed>,
    stopped: Vec<bool>,
    options: OptionsOf<C>,
    revision: Revision,
    /// How many numbers an observation has.
    observed: usize,
}

impl<C: Controls<Position: Listed>> Batch<C> {
    /// Panics if the rules are another game's.
    pub fn new(seeds: &[Seed], rules: Ruleset) -> Self {
        let options = rules.options::<C::Position>().expect("the rules are of this game");
        let (games, stopped) = (C::new(seeds, options), vec![false; seeds.len()]);
        let (revision, observed) = (rules.revision(), C::observation_limits(options).len());
        Self { games, seeds: seeds.to_vec(), stopped, options, revision, observed }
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
        *self = Self::new(&seeds, self.rules());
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

    pub fn rules(&self) -> Ruleset {
        Ruleset::new::<C::Position>(self.options, self.revision)
    }

    /// How many actions there are. The last of them is to stop.
    pub fn action_count(&self) -> u8 {
        C::STOP + 1
    }

    /// How many numbers an observation has.
    pub fn observed(&self) -> usize {
        self.observed
    }

    /// The highest value of each of them. The lowest is 0.
    pub fn observation_limits(&self) -> Vec<i16> {
        C::observation_limits(self.options)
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
        self.games.restart(index, C::Position::deal(self.seeds[index], self.options));
    }

    /// A batch of copies of these games.
    pub fn take(&self, indices: &[usize]) -> Self {
        let (seeds, stopped) = indices.iter().map(|&at| (self.seeds[at], self.stopped[at])).unzip();
        Self { games: self.games.take(indices), seeds, stopped, ..*self }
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

    /// Fills a row of [`Batch::observed`] numbers for each game.
    pub fn observe(&self, rows: &mut [i16]) {
        self.games.observe(rows);
    }

    /// Fills a row of `width` flags for each game. To stop, if there is room, is always allowed.
    pub fn allowed(&self, rows: &mut [bool], width: usize) {
        self.allowed_unless(&self.standings().1, rows, width);
    }

    #[inline]
    pub(super) fn allowed_unless(&self, done: &[bool], rows: &mut [bool], width: usize) {
        for (index, (row, &is_done)) in rows.chunks_exact_mut(width).zip(done).enumerate() {
            row[width - 1] = true;
            self.games.allowed(index, !is_done, &mut row[..C::STOP.into()]);
        }
    }

    /// The moves that one game has completed, claiming its score.
    pub fn replay(&self, index: usize) -> Replay<'static> {
        let (seed, score) = (self.seeds[index], self.games.score(index));
        let (start, mut moves) = (Rules::deal(seed, self.options), Moves::new(C::Position::KIND));
        C::moves(start, &self.games.log(index), |made| moves.push::<C::Position>(made));
        let puzzle = Puzzle::dealt::<C::Position>(seed, self.options, self.revision);
        Replay::new(puzzle, moves, Some(score.into()))
    }
}
