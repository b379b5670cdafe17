//! A batch as a vector environment: rewards, ends, and a new board after each end.

use super::games::{Batch, Origin, SavedGame, indices_of};
use super::transcripts::Transcripts;
use crate::controls::Controls;
use crate::cpu::vectorised;
use crate::deal::{Seed, SplitMix64};
use crate::games::Listed;
use crate::ruleset::Ruleset;

#[derive(Clone)]
pub struct Episodes<C: Controls<Position: Listed>> {
    batch: Batch<C>,
    // A list for each, so that they are brought up to date by vector instructions.
    scores: Vec<u32>,
    steps: Vec<u32>,
    has_ended: Vec<bool>,
    /// The indices of the episodes that ended in the last step. Some may have restarted since.
    ended: Vec<usize>,
    schedule: Schedule,
}

/// When episodes are cut, and on which boards the next ones start.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub max_steps: u32,
    /// Whether a game keeps its seed, or goes on to one that follows from it.
    pub same_board: bool,
}

impl Schedule {
    /// `None` is to start from the same origin again, as a game that was not dealt always does.
    #[inline]
    fn after<P: Listed>(self, origin: &Origin<P>) -> Option<Origin<P>> {
        match origin {
            Origin::Seed(seed) if !self.same_board => {
                Some(Origin::Seed(Seed::from_bits(SplitMix64::new(seed.get()).next_number())))
            }
            _ => None,
        }
    }
}

/// Where a step puts what happened, with an item or a row for each game.
pub struct Outcomes<'a> {
    pub observations: &'a mut [i16],
    pub masks: &'a mut [bool],
    pub rewards: &'a mut [f32],
    pub terminated: &'a mut [bool],
    pub truncated: &'a mut [bool],
}

impl<C: Controls<Position: Listed>> Episodes<C> {
    pub fn new(origins: Vec<Origin<C::Position>>, rules: Ruleset, schedule: Schedule) -> Self {
        let batch = Batch::new(origins, rules);
        let (steps, has_ended) = (vec![0; batch.len()], vec![false; batch.len()]);
        Self { scores: batch.standings().0, steps, has_ended, ended: Vec::new(), batch, schedule }
    }

    /// For each game, its steps so far and whether it has just ended.
    pub fn progress(&self) -> Vec<(u32, bool)> {
        self.steps.iter().copied().zip(self.has_ended.iter().copied()).collect()
    }

    /// Replaces the games with saved ones.
    pub fn restore(&mut self, games: &[SavedGame<C::Position>], progress: &[(u32, bool)]) {
        self.batch.restore(&games[..games.len().min(progress.len())]);
        self.scores = self.batch.standings().0;
        (self.steps, self.has_ended) = progress[..self.batch.len()].iter().copied().unzip();
        self.ended = indices_of(&self.has_ended).collect();
    }

    pub fn scores(&self) -> &[u32] {
        &self.scores
    }

    /// Which episodes ended in the last step.
    pub fn has_ended(&self) -> &[bool] {
        &self.has_ended
    }

    /// Their indices.
    pub fn ended(&self) -> impl Iterator<Item = usize> {
        self.ended.iter().copied().filter(|&index| self.has_ended[index])
    }

    /// What their replays are made from.
    pub fn transcripts(&self) -> Transcripts<C::Position> {
        Transcripts::of(&self.batch, &self.ended().collect::<Vec<_>>(), &self.scores)
    }

    pub fn schedule(&self) -> Schedule {
        self.schedule
    }

    pub fn batch(&self) -> &Batch<C> {
        &self.batch
    }

    /// Starts one game from this origin, or else from the one that the schedule gives.
    pub fn restart(&mut self, index: usize, origin: Option<Origin<C::Position>>) {
        self.batch
            .restart(index, origin.or_else(|| self.schedule.after(&self.batch.origins()[index])));
        self.scores[index] = self.batch.games.score(index);
        (self.steps[index], self.has_ended[index]) = (0, false);
    }

    /// A game whose episode ended in the last step ignores its action, and starts the next one.
    pub fn step(&mut self, actions: &[u8], mut outcomes: Outcomes<'_>) {
        self.batch.step(actions);
        for index in self.ended.drain(..).filter(|&index| self.has_ended[index]) {
            self.batch.restart(index, self.schedule.after(&self.batch.origins()[index]));
        }
        let (scores, done) = self.batch.standings();
        self.batch.observe(outcomes.observations);
        let masks = std::mem::take(&mut outcomes.masks);
        vectorised(
            #[inline(always)]
            || self.reward(&scores, &done, outcomes),
        );
        self.scores = scores;
        self.ended.extend(indices_of(&self.has_ended));
        let done: Vec<_> = self.ended().filter(|&index| done[index]).collect();
        self.batch.games.allowed(&done, masks, self.batch.action_count().into());
    }

    #[inline(always)]
    fn reward(&mut self, scores: &[u32], done: &[bool], outcomes: Outcomes<'_>) {
        // Slices of one known length let the loop go without bounds checks, and so be vectorised.
        let (games, max_steps) = (scores.len(), self.schedule.max_steps);
        let (done, before) = (&done[..games], &self.scores[..games]);
        let (steps, has_ended) = (&mut self.steps[..games], &mut self.has_ended[..games]);
        let rewards = &mut outcomes.rewards[..games];
        let terminated = &mut outcomes.terminated[..games];
        let truncated = &mut outcomes.truncated[..games];
        for at in 0..games {
            let goes_on = u32::from(!has_ended[at]);
            let is_over = done[at] | C::is_clear(scores[at]);
            let step = (steps[at] + 1) * goes_on;
            let is_cut = (step >= max_steps) & !is_over;
            rewards[at] = (scores[at].wrapping_sub(before[at]) * goes_on).cast_signed() as f32;
            (steps[at], has_ended[at]) = (step, is_over | is_cut);
            (terminated[at], truncated[at]) = (is_over, is_cut);
        }
    }
}
