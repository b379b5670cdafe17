//! A batch as a vector environment: rewards, ends, and a new board after each end.

use super::{Batch, Controls, OptionOf, SavedGame};
use crate::cpu::vectorised;
use crate::{Rules, Seed, SplitMix64};

#[derive(Clone)]
pub struct Episodes<C: Controls> {
    batch: Batch<C>,
    progress: Vec<Progress>,
    schedule: Schedule,
}

pub type SavedEpisodes = (Vec<SavedGame>, Vec<(u32, bool)>);

/// When episodes are cut, and on which boards the next ones start.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub max_steps: u32,
    /// Whether a game keeps its seed, or goes on to one that follows from it.
    pub same_board: bool,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    score: u32,
    steps: u32,
    has_ended: bool,
}

/// Where a step puts what happened, with one item for each game.
pub struct Outcomes<'a> {
    pub rewards: &'a mut [f32],
    pub terminated: &'a mut [bool],
    pub truncated: &'a mut [bool],
}

impl<C: Controls> Episodes<C> {
    pub fn new(seeds: &[Seed], option: OptionOf<C>, schedule: Schedule) -> Self {
        let batch = Batch::new(seeds, option);
        let progress = batch.scores().map(|score| Progress { score, ..Progress::default() });
        Self { progress: progress.collect(), batch, schedule }
    }

    /// The games, and for each its steps so far and whether it has just ended.
    pub fn save(&self) -> SavedEpisodes {
        (self.batch.save(), self.progress.iter().map(|it| (it.steps, it.has_ended)).collect())
    }

    /// Replaces the games with saved ones.
    pub fn restore(&mut self, (games, progress): &SavedEpisodes) {
        self.batch.restore(&games[..games.len().min(progress.len())]);
        let restore = |(score, &(steps, has_ended))| Progress { score, steps, has_ended };
        self.progress = self.batch.scores().zip(progress).map(restore).collect();
    }

    pub fn schedule(&self) -> Schedule {
        self.schedule
    }

    pub fn batch(&self) -> &Batch<C> {
        &self.batch
    }

    /// Starts one game on this seed, or else on the one that the schedule gives.
    pub fn restart(&mut self, index: usize, seed: Option<Seed>) {
        let table = &mut self.batch.tables[index];
        let following = || match self.schedule.same_board {
            true => table.seed,
            false => Seed::from_bits(SplitMix64::new(table.seed.get()).next_number()),
        };
        table.restart(seed.unwrap_or_else(following), self.batch.option);
        let score = table.controls.position().score();
        self.progress[index] = Progress { score, ..Progress::default() };
    }

    /// A game whose episode ended in the last step ignores its action, and starts the next one.
    pub fn step(&mut self, actions: &[u8], outcomes: Outcomes<'_>) {
        // All games move before any is read: a wide read of bytes that were just written stalls.
        self.batch.step(actions);
        vectorised(
            #[inline(always)]
            || self.settle(outcomes),
        );
    }

    #[inline(always)]
    fn settle(&mut self, outcomes: Outcomes<'_>) {
        for index in 0..self.progress.len() {
            let is_fresh = self.progress[index].has_ended;
            if is_fresh {
                self.restart(index, None);
            }
            let (table, progress) = (&self.batch.tables[index], &mut self.progress[index]);
            let score = table.controls.position().score();
            let steps = progress.steps + u32::from(!is_fresh);
            let terminated = table.is_done() | C::is_clear(score);
            let truncated = !terminated & (steps >= self.schedule.max_steps);

            outcomes.rewards[index] = score.wrapping_sub(progress.score) as i32 as f32;
            outcomes.terminated[index] = terminated;
            outcomes.truncated[index] = truncated;
            *progress = Progress { score, steps, has_ended: terminated | truncated };
        }
    }
}
