//! A game in progress: a position, and the way there.

use serde_json::Value;

use crate::frames;
use crate::moves::Moves;
use crate::puzzle::Puzzle;
use crate::replay::Replay;
use crate::rules::{IllegalMove, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game<P: Rules> {
    /// `None` for a game that began at some other position than a start board.
    puzzle: Option<Puzzle>,
    position: P,
    moves: Moves<'static>,
    /// The position before each move.
    history: Vec<P>,
}

impl<P: Rules> Game<P> {
    /// `None` when the puzzle belongs to another game.
    pub fn begin(puzzle: &Puzzle) -> Option<Self> {
        let start = P::from_start(puzzle.start())?;
        Some(Self { puzzle: Some(*puzzle), ..Self::from_position(*start) })
    }

    pub fn from_position(position: P) -> Self {
        Self { puzzle: None, position, moves: Moves::default(), history: Vec::new() }
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    pub fn position(&self) -> &P {
        &self.position
    }

    pub fn first_position(&self) -> &P {
        self.history.first().unwrap_or(&self.position)
    }

    pub fn moves(&self) -> &Moves<'static> {
        &self.moves
    }

    #[inline]
    pub fn play(&mut self, next: P::Move<'_>) -> Result<(), IllegalMove> {
        self.history.push(self.position);
        if let Err(illegal) = self.position.play_numbered(next, self.history.len()) {
            self.history.pop();
            return Err(illegal);
        }
        self.moves.push::<P>(next);
        Ok(())
    }

    /// Plays all of the moves, or none.
    pub fn play_all(&mut self, moves: &Moves<'_>) -> Result<(), IllegalMove> {
        let played = self.moves.len();
        moves.iter::<P>().try_for_each(|next| self.play(next)).inspect_err(|_| self.rewind(played))
    }

    /// Takes the last move back, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.moves.len().checked_sub(1).map(|played| self.rewind(played)).is_some()
    }

    fn rewind(&mut self, played: usize) {
        if let Some(&earlier) = self.history.get(played) {
            self.position = earlier;
            self.history.truncate(played);
            self.moves.truncate::<P>(played);
        }
    }

    /// The game so far, claiming its score. A game without a puzzle has no replay.
    pub fn replay(&self) -> Option<Replay<'static>> {
        Some(Replay::new(self.puzzle?, self.moves.clone(), Some(self.position.score().into())))
    }

    pub fn frame(&self) -> Value {
        let last = self.history.last().zip(self.moves.iter::<P>().last());
        frames::frame(self.moves.len(), last, &self.position)
    }
}
