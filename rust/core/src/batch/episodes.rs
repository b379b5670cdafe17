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

impl Schedule {
    fn after(self, seed: Seed) -> Seed {
        let following = Seed::from_bits(SplitMix64::new(seed.get()).next_number());
        if self.same_board { seed } else { following }
    }
}

#[derive(Clone, Copy, Default)]
struct Progress {
    score: u32,
    steps: u32,
    has_ended: bool,
}

/// Where a step puts what happened, with an item or a row for each game.
pub struct Outcomes<'a> {
    pub observations: &'a mut [i16],
    pub masks: &'a mut [bool],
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
        table.restart(seed.unwrap_or(self.schedule.after(table.seed)), self.batch.option);
        let score = table.controls.position().score();
        self.progress[index] = Progress { score, ..Progress::default() };
    }

    /// A game whose episode ended in the last step ignores its action, and starts the next one.
    pub fn step(&mut self, actions: &[u8], outcomes: Outcomes<'_>) {
        // All games are changed before any is read: a wide read of bytes just written stalls.
        let games = self.batch.tables.iter_mut().zip(&self.progress);
        for ((table, progress), &action) in games.zip(actions) {
            match progress.has_ended {
                true => table.restart(self.schedule.after(table.seed), self.batch.option),
                false => table.act(action),
            }
        }
        vectorised(
            #[inline(always)]
            || self.report(outcomes),
        );
    }

    #[inline(always)]
    fn report(&mut self, outcomes: Outcomes<'_>) {
        let Outcomes { observations, masks, rewards, terminated, truncated } = outcomes;
        let games = self.batch.tables.iter().zip(&mut self.progress);
        let rows = (observations.chunks_exact_mut(C::OBSERVED))
            .zip(masks.chunks_exact_mut(usize::from(C::STOP) + 1));
        let items = rewards.iter_mut().zip(terminated).zip(truncated);
        let max_steps = self.schedule.max_steps;

        for (((table, progress), (observation, mask)), ((reward, terminated), truncated)) in
            games.zip(rows).zip(items)
        {
            table.controls.observe(observation);
            table.allowed(mask);
            let score = table.controls.position().score();
            let goes_on = u32::from(!progress.has_ended);
            let steps = (progress.steps + 1) * goes_on;
            let is_over = table.is_done() | C::is_clear(score);
            let is_cut = !is_over & (steps >= max_steps);

            *reward = (score.wrapping_sub(progress.score) * goes_on) as i32 as f32;
            (*terminated, *truncated) = (is_over, is_cut);
            *progress = Progress { score, steps, has_ended: is_over | is_cut };
        }
    }
}
