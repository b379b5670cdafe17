//! Many games stepped at once by small integer codes, for search and for learning.

mod episodes;

pub use episodes::{Episodes, Outcomes, SavedEpisodes, Schedule};

use crate::cpu::vectorised;
use crate::replay::Replay;
use crate::{Moves, Notation, Puzzle, Rules, Seed};

/// A game as a player's controls see it: numbered actions in, numbers out.
pub trait Controls: Clone + Send + Sync {
    type Position: Rules;

    /// The action that ends the game. All lower ones are the game's own.
    const STOP: u8;
    /// How many numbers an observation has.
    const OBSERVED: usize;

    fn new(start: Self::Position) -> Self;
    fn position(&self) -> &Self::Position;

    /// Takes an action below [`Controls::STOP`], if it is allowed, and says whether it was.
    /// `made` is told of any move that the action completes.
    fn act(&mut self, action: u8, made: impl FnOnce(MoveOf<'_, Self>)) -> bool;

    /// Says which of the actions below [`Controls::STOP`] are allowed: none, unless `is_on`.
    fn allowed(&self, is_on: bool, mask: &mut [bool]);

    fn observe(&self, out: &mut [i16]);

    /// The highest value of each number in an observation. The lowest is 0.
    fn observation_limits() -> Vec<i16>;

    /// Whether a board with this score has nothing left to clear.
    fn is_clear(score: u32) -> bool;
}

pub type SavedGame = (u64, Vec<u8>);

pub type MoveOf<'a, C> = <<C as Controls>::Position as Notation>::Move<'a>;
type OptionOf<C> = <<C as Controls>::Position as Rules>::Option;

#[derive(Clone)]
struct Table<C> {
    controls: C,
    /// The actions that were allowed. The moves can be worked out from them.
    log: Vec<u8>,
    seed: Seed,
    stopped: bool,
}

impl<C: Controls> Table<C> {
    fn new(seed: Seed, option: OptionOf<C>) -> Self {
        let controls = C::new(C::Position::deal(seed, option));
        Self { controls, log: Vec::new(), seed, stopped: false }
    }

    #[inline(always)]
    fn restart(&mut self, seed: Seed, option: OptionOf<C>) {
        self.controls = C::new(C::Position::deal(seed, option));
        (self.seed, self.stopped) = (seed, false);
        self.log.clear();
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.stopped | self.controls.position().is_over()
    }

    #[inline(always)]
    fn act(&mut self, action: u8) {
        self.stopped |= action >= C::STOP;
        if !self.stopped && self.controls.act(action, |_| ()) {
            self.log.push(action);
        }
    }

    /// To stop, if the row has room for that, is always allowed.
    #[inline(always)]
    fn allowed(&self, row: &mut [bool]) {
        let (own, stop) = row.split_at_mut(C::STOP.into());
        self.controls.allowed(!self.is_done(), own);
        if let Some(stop) = stop.first_mut() {
            *stop = true;
        }
    }
}

/// Games of one kind, with one option, each on its own seed.
#[derive(Clone)]
pub struct Batch<C: Controls> {
    tables: Vec<Table<C>>,
    option: OptionOf<C>,
}

impl<C: Controls> Batch<C> {
    pub fn new(seeds: &[Seed], option: OptionOf<C>) -> Self {
        Self { tables: seeds.iter().map(|&seed| Table::new(seed, option)).collect(), option }
    }

    /// Each game's seed, and actions that lead to where it stands.
    pub fn save(&self) -> Vec<SavedGame> {
        let save = |table: &Table<C>| {
            let mut actions = table.log.clone();
            actions.extend(table.stopped.then_some(C::STOP));
            (table.seed.get(), actions)
        };
        self.tables.iter().map(save).collect()
    }

    /// Replaces the games with saved ones.
    pub fn restore(&mut self, saved: &[SavedGame]) {
        let restore = |(seed, actions): &SavedGame| {
            let mut table = Table::new(Seed::from_bits(*seed), self.option);
            actions.iter().for_each(|&action| table.act(action));
            table
        };
        self.tables = saved.iter().map(restore).collect();
    }

    pub fn option(&self) -> OptionOf<C> {
        self.option
    }

    pub fn len(&self) -> usize {
        self.tables.len()
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    /// Gives each game its action. A game that is done stays as it is.
    pub fn step(&mut self, actions: &[u8]) {
        for (table, &action) in self.tables.iter_mut().zip(actions) {
            table.act(action);
        }
    }

    /// Starts one game again, on a new seed or on its own.
    pub fn restart(&mut self, index: usize, seed: Option<Seed>) {
        let table = &mut self.tables[index];
        table.restart(seed.unwrap_or(table.seed), self.option);
    }

    /// A batch of copies of these games.
    pub fn take(&self, indices: &[usize]) -> Self {
        Self { tables: indices.iter().map(|&at| self.tables[at].clone()).collect(), ..*self }
    }

    pub fn seeds(&self) -> impl Iterator<Item = Seed> {
        self.tables.iter().map(|table| table.seed)
    }

    pub fn scores(&self) -> impl Iterator<Item = u32> {
        self.tables.iter().map(|table| table.controls.position().score())
    }

    pub fn done(&self) -> impl Iterator<Item = bool> {
        self.tables.iter().map(Table::is_done)
    }

    /// Fills a row of [`Controls::OBSERVED`] numbers for each game.
    pub fn observe(&self, rows: &mut [i16]) {
        vectorised(
            #[inline(always)]
            || {
                for (table, row) in self.tables.iter().zip(rows.chunks_exact_mut(C::OBSERVED)) {
                    table.controls.observe(row);
                }
            },
        );
    }

    /// Fills a row of `width` flags for each game.
    pub fn allowed(&self, rows: &mut [bool], width: usize) {
        self.tables.iter().zip(rows.chunks_exact_mut(width)).for_each(|(it, row)| it.allowed(row));
    }

    /// The moves that one game has completed, claiming its score.
    pub fn replay(&self, index: usize) -> Replay<'static> {
        let table = &self.tables[index];
        let mut again = C::new(C::Position::deal(table.seed, self.option));
        let mut moves = Moves::default();
        for &action in &table.log {
            again.act(action, |made| moves.push::<C::Position>(made));
        }
        let puzzle = Puzzle::deal::<C::Position>(table.seed, self.option);
        Replay::new(puzzle, moves, Some(again.position().score().into()))
    }
}
