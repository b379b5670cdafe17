//! Many games of one kind, stepped at once.

use std::sync::Arc;

use crate::controls::{Controls, OptionsOf};
use crate::deal::Seed;
use crate::game::Game;
use crate::games::Listed;
use crate::moves::Moves;
use crate::options::Revision;
use crate::puzzle::Puzzle;
use crate::replay::Replay;
use crate::ruleset::Ruleset;

/// Where a game of a batch starts.
#[derive(Clone)]
pub enum Origin<P: Listed> {
    Seed(Seed),
    /// Where this game stands. It may have had another move limit, but reads the rules alike.
    Game(Arc<Game<P>>),
}

impl<P: Listed> Origin<P> {
    pub fn seed(&self) -> Option<Seed> {
        match self {
            Self::Seed(seed) => Some(*seed),
            Self::Game(game) => game.puzzle()?.seed(),
        }
    }

    #[inline]
    fn position(&self, options: P::Options) -> P {
        match self {
            Self::Seed(seed) => P::deal(*seed, options),
            Self::Game(game) => *game.position(),
        }
    }

    /// The game after these further moves. `start` is this origin's position.
    fn game(&self, start: P, revision: Revision, moves: &Moves<'_>) -> Game<P> {
        let mut game = match self {
            Self::Seed(seed) => {
                Game::begin(&Puzzle::of_deal(start, *seed, revision)).expect("it is of this game")
            }
            Self::Game(game) => Game::clone(game),
        };
        game.play_all(moves).expect("they were allowed");
        game
    }

    /// That game's replay. A dealt game's moves are not played again.
    pub(super) fn replay(
        &self,
        start: P,
        revision: Revision,
        moves: Moves<'static>,
        score: u32,
    ) -> Option<Replay<'static>> {
        let Self::Seed(seed) = *self else { return self.game(start, revision, &moves).replay() };
        Some(Replay::new(Puzzle::of_deal(start, seed, revision), moves, Some(score.into())))
    }
}

/// A game's origin, and actions that lead to where it stands.
pub type SavedGame<P> = (Origin<P>, Vec<u8>);

/// Games of one kind, under one reading of the rules.
#[derive(Clone)]
pub struct Batch<C: Controls<Position: Listed>> {
    pub(super) games: C,
    origins: Vec<Origin<C::Position>>,
    /// The position of each origin. A replay needs it, and dealing takes as long as ten steps.
    pub(super) starts: Vec<C::Position>,
    stopped: Vec<bool>,
    options: OptionsOf<C>,
    pub(super) revision: Revision,
    /// How many numbers an observation has.
    observed: usize,
}

impl<C: Controls<Position: Listed>> Batch<C> {
    /// Panics if the rules are another game's.
    pub fn new(origins: Vec<Origin<C::Position>>, rules: Ruleset) -> Self {
        let options = rules.options::<C::Position>().expect("the rules are of this game");
        let (games, stopped) = (C::with_room(origins.len(), options), vec![false; origins.len()]);
        let (revision, observed) = (rules.revision(), C::observation_limits(options).len());
        let starts = origins.iter().map(|origin| origin.position(options)).collect();
        let mut batch = Self { games, origins, starts, stopped, options, revision, observed };
        (0..batch.len()).for_each(|index| batch.restart(index, None));
        batch
    }

    pub fn save(&self) -> Vec<SavedGame<C::Position>> {
        let save = |index: usize| {
            let mut actions = self.games.actions(index);
            actions.extend(self.stopped[index].then_some(C::STOP));
            (self.origins[index].clone(), actions)
        };
        (0..self.len()).map(save).collect()
    }

    /// Replaces the games with saved ones.
    pub fn restore(&mut self, saved: &[SavedGame<C::Position>]) {
        *self = Self::new(saved.iter().map(|(origin, _)| origin.clone()).collect(), self.rules());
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
        self.origins.len()
    }

    pub fn is_empty(&self) -> bool {
        self.origins.is_empty()
    }

    /// Gives each game its action. A game that is done stays as it is.
    pub fn step(&mut self, actions: &[u8]) {
        assert_eq!(actions.len(), self.len(), "each game needs one action");
        for (stopped, &action) in self.stopped.iter_mut().zip(actions) {
            *stopped |= action >= C::STOP;
        }
        self.games.act(actions, &self.stopped);
    }

    /// Starts one game again, from a new origin or from its own.
    #[inline]
    pub fn restart(&mut self, index: usize, origin: Option<Origin<C::Position>>) {
        if let Some(origin) = origin {
            (self.starts[index], self.origins[index]) = (origin.position(self.options), origin);
        }
        self.stopped[index] = false;
        self.games.restart(index, self.starts[index]);
    }

    /// A batch of copies of these games.
    pub fn take(&self, indices: &[usize]) -> Self {
        let copy = |&at: &usize| (self.origins[at].clone(), self.starts[at], self.stopped[at]);
        let (origins, starts, stopped) = indices.iter().map(copy).collect();
        Self { games: self.games.take(indices), origins, starts, stopped, ..*self }
    }

    pub fn origins(&self) -> &[Origin<C::Position>] {
        &self.origins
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
        self.games.allowed(&Vec::from_iter(indices_of(&self.standings().1)), rows, width);
    }

    /// One game, with the moves that it has completed.
    pub fn game(&self, index: usize) -> Game<C::Position> {
        self.origins[index].game(self.starts[index], self.revision, &self.moves(index))
    }

    /// As that game's [`Game::replay`].
    pub fn replay(&self, index: usize) -> Option<Replay<'static>> {
        let (moves, score) = (self.moves(index), self.games.score(index));
        self.origins[index].replay(self.starts[index], self.revision, moves, score)
    }

    fn moves(&self, index: usize) -> Moves<'static> {
        let mut packed = Vec::new();
        let count = self.games.append_moves(index, &mut packed);
        Moves::of_packed::<C::Position>(packed, count)
    }
}

pub(super) fn indices_of(flags: &[bool]) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(true.into(), bytemuck::cast_slice(flags))
}
