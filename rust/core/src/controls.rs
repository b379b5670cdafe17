//! What a game supplies to be played in batches.

use crate::rules::Rules;

pub type OptionsOf<C> = <<C as Controls>::Position as Rules>::Options;

/// Many games as players' controls see them: numbered actions in, numbers out.
///
/// Every slice has an item or a row for each game.
pub trait Controls: Clone + Send + Sync {
    type Position: Rules;

    /// The action that ends a game. All lower ones are the game's own.
    const STOP: u8;

    /// Room for so many games, each of which has yet to be restarted.
    fn with_room(games: usize, options: OptionsOf<Self>) -> Self;
    fn restart(&mut self, index: usize, start: Self::Position);
    fn take(&self, indices: &[usize]) -> Self;

    /// Gives each game its action, if that is allowed. An `idle` one stays so until it restarts.
    fn act(&mut self, actions: &[u8], idle: &[bool]);

    /// Actions that lead from one game's start to where it stands.
    fn actions(&self, index: usize) -> Vec<u8>;
    /// Appends the moves that those have completed, and says how many they are.
    fn append_moves(&self, index: usize, packed: &mut Vec<u8>) -> usize;

    fn score(&self, index: usize) -> u32;
    /// Each game's score, and whether the rules have ended it.
    fn standings(&self, scores: &mut [u32], over: &mut [bool]);

    /// Fills a row of `width` flags for each game, with the actions that it is allowed. The games at
    /// the indices `done` can only stop. To stop, if the row has room for it, is always allowed.
    fn allowed(&self, done: &[usize], rows: &mut [bool], width: usize);

    /// Fills rows that are as long as [`Controls::observation_limits`].
    fn observe(&self, rows: &mut [i16]);

    /// The highest value of each number in an observation. The lowest is 0.
    fn observation_limits(options: OptionsOf<Self>) -> Vec<i16>;

    /// Whether a board with this score has nothing left to clear.
    fn is_clear(score: u32) -> bool;
}
