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
    /// The positions from which `undo` plays forward. Keeping each would double a move's cost.
    checkpoints: Vec<Checkpoint<P>>,
}

const MOVES_A_CHECKPOINT: usize = 8;
const USUAL_MOVES: usize = 48;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Checkpoint<P> {
    position: P,
    /// How many bytes of the packed moves lead to it.
    played: usize,
}

impl<P: Rules> Game<P> {
    /// `None` when the puzzle belongs to another game.
    pub fn begin(puzzle: &Puzzle) -> Option<Self> {
        let start = P::from_start(puzzle.start())?;
        Some(Self { puzzle: Some(*puzzle), ..Self::from_position(*start) })
    }

    pub fn from_position(position: P) -> Self {
        let mut checkpoints = Vec::with_capacity(USUAL_MOVES / MOVES_A_CHECKPOINT);
        checkpoints.push(Checkpoint { position, played: 0 });
        Self { puzzle: None, position, moves: Moves::default(), checkpoints }
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    pub fn position(&self) -> &P {
        &self.position
    }

    pub fn first_position(&self) -> &P {
        &self.checkpoints[0].position
    }

    pub fn moves(&self) -> &Moves<'static> {
        &self.moves
    }

    #[inline(always)]
    pub fn play(&mut self, next: P::Move<'_>) -> Result<(), IllegalMove> {
        self.position.play_numbered(next, self.moves.len() + 1)?;
        self.moves.push::<P>(next);
        if self.moves.len().is_multiple_of(MOVES_A_CHECKPOINT) {
            let (position, played) = (self.position, self.moves.packed().len());
            self.checkpoints.push(Checkpoint { position, played });
        }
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

    fn rewind(&mut self, count: usize) {
        let Checkpoint { position, played } = self.look_back(count);
        self.position = position;
        self.moves.truncate(count, played);
        self.checkpoints.truncate(count / MOVES_A_CHECKPOINT + 1);
    }

    /// How the game stood after its first `count` moves.
    fn look_back(&self, count: usize) -> Checkpoint<P> {
        let Checkpoint { mut position, played } = self.checkpoints[count / MOVES_A_CHECKPOINT];
        let mut rest = &self.moves.packed()[played..];
        for next in std::iter::from_fn(|| P::unpack(&mut rest)).take(count % MOVES_A_CHECKPOINT) {
            position.play(next).expect("it was legal when it was played");
        }
        Checkpoint { position, played: self.moves.packed().len() - rest.len() }
    }

    /// The game so far, claiming its score. A game without a puzzle has no replay.
    pub fn replay(&self) -> Option<Replay<'static>> {
        Some(Replay::new(self.puzzle?, self.moves.clone(), Some(self.position.score().into())))
    }

    pub fn frame(&self) -> Value {
        let before = self.moves.len().checked_sub(1).map(|count| self.look_back(count).position);
        let last = before.as_ref().zip(self.moves.iter::<P>().last());
        frames::frame(self.moves.len(), last, &self.position)
    }
}
