//! A game in progress: a position, and the way there.

use std::any::Any;

use serde_json::{Value, json};

use crate::data::Data;
use crate::frames;
use crate::games::{GameKind, Listed};
use crate::moves::Moves;
use crate::options::{OptionSet, Revision};
use crate::puzzle::Puzzle;
use crate::refusal::IllegalMove;
use crate::replay::Replay;
use crate::rules::Rules;
use crate::ruleset::Ruleset;
use crate::state::{State, StateError, state_key};
use crate::{per_game, with_game, with_rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game<P: Listed> {
    /// `None` for a game that began from a state.
    puzzle: Option<Puzzle>,
    revision: Revision,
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

impl<P: Listed> Game<P> {
    /// `None` when the puzzle belongs to another game.
    pub fn begin(puzzle: &Puzzle) -> Option<Self> {
        let start = P::from_start(puzzle.start())?;
        Some(Self { puzzle: Some(*puzzle), ..Self::at(*start, puzzle.rules().revision()) })
    }

    fn at(position: P, revision: Revision) -> Self {
        let mut checkpoints = Vec::with_capacity(USUAL_MOVES / MOVES_A_CHECKPOINT);
        checkpoints.push(Checkpoint { position, played: 0 });
        Self { puzzle: None, revision, position, moves: Moves::new(P::KIND), checkpoints }
    }

    /// A game at the position that [`Game::state`] gave. It has no puzzle, and so no replay.
    pub fn from_state(state: &State) -> Result<Self, StateError> {
        let (game, rules) =
            (state_key(state, "game", "", Some)?, state_key(state, "rules", "", Some)?);
        let revision = rules.as_i64().and_then(Revision::new).filter(|_| game == P::NAME);
        let revision = revision.ok_or_else(|| {
            let expected = format!("{:?} under rules 1 to {}", P::NAME, Revision::LATEST);
            StateError::WrongValue(format!(
                "the state is of {game} under rules {rules}, not {expected}"
            ))
        })?;
        let mut raw = P::Options::default().raw();
        for (spec, raw) in P::Options::SPECS.iter().zip(&mut raw) {
            if spec.since <= revision && spec.is_a_reading() {
                *raw = state_key(state, spec.key, spec.domain, |value| {
                    spec.domain.raw(&value.into())
                })?;
            }
        }
        let board = state_key(state, "board", "text", Value::as_str)?;
        Ok(Self::at(P::from_state(board, state, OptionSet::from_raw(raw))?, revision))
    }

    /// One of its positions as plain data, without the moves that led there.
    pub fn state(&self, position: &P) -> Value {
        let board = position.board_text();
        let mut state = json!({ "game": P::NAME, "rules": self.revision.get(), "board": board });
        for (key, value) in position.state_keys().as_object().into_iter().flatten() {
            state[key] = value.clone();
        }
        for (spec, value) in self.rules().entries().filter(|(spec, _)| spec.is_a_reading()) {
            state[spec.key] = value.into();
        }
        state
    }

    pub fn rules(&self) -> Ruleset {
        Ruleset::new::<P>(self.position.options(), self.revision)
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
    pub fn play(&mut self, next: P::Move<'_>) -> Result<(), Box<IllegalMove>> {
        self.position.play_numbered(next, self.moves.len() + 1)?;
        self.moves.push::<P>(next);
        if self.moves.len().is_multiple_of(MOVES_A_CHECKPOINT) {
            let (position, played) = (self.position, self.moves.packed().len());
            self.checkpoints.push(Checkpoint { position, played });
        }
        Ok(())
    }

    /// Plays all of the moves, or none.
    pub fn play_all(&mut self, moves: &Moves<'_>) -> Result<(), Box<IllegalMove>> {
        let played = self.moves.len();
        moves.iter::<P>().try_for_each(|next| self.play(next)).inspect_err(|_| self.rewind(played))
    }

    pub fn is_legal(&self, next: P::Move<'_>) -> bool {
        { self.position }.play(next).is_ok()
    }

    /// The frame that a move would lead to.
    pub fn preview(&self, next: P::Move<'_>) -> Result<Data, Box<IllegalMove>> {
        let (mut after, number) = (self.position, self.moves.len() + 1);
        after.play_numbered(next, number)?;
        Ok(frames::frame(number, Some((&self.position, next)), &after))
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

    pub fn frame(&self) -> Data {
        let before = self.moves.len().checked_sub(1).map(|count| self.look_back(count));
        let last = before.as_ref().and_then(|Checkpoint { position, played }| {
            Some((position, P::unpack(&mut &self.moves.packed()[*played..])?))
        });
        frames::frame(self.moves.len(), last, &self.position)
    }
}

/// A game of any kind. [`with_game!`] reaches all that a [`Game`] can do.
pub type AnyGame = per_game!(Game<Position>);

impl AnyGame {
    pub fn begin(puzzle: &Puzzle) -> Self {
        with_rules!(puzzle.kind(), P => make Game::<P>::begin(puzzle).expect("it is of this kind"))
    }

    /// The game after the first `count` moves of a replay, or all if it has fewer.
    pub fn of_replay(replay: &Replay<'_>, count: usize) -> Result<Self, Box<IllegalMove>> {
        Ok(with_rules!(replay.puzzle().kind(), P => make {
            let mut game = Game::<P>::begin(replay.puzzle()).expect("it is of this kind");
            replay.moves().iter::<P>().take(count).try_for_each(|next| game.play(next))?;
            game
        }))
    }

    pub fn of<P: Listed>(game: &Game<P>) -> Self {
        let game: &dyn Any = game;
        with_rules!(P::KIND, Own => make game.downcast_ref::<Game<Own>>().expect("it is listed").clone())
    }

    /// The game, if it is of this kind.
    pub fn get<P: Listed>(&self) -> Option<&Game<P>> {
        with_game!(self, game => (game as &dyn Any).downcast_ref())
    }

    pub fn from_state(kind: GameKind, state: &State) -> Result<Self, StateError> {
        Ok(with_rules!(kind, P => make Game::<P>::from_state(state)?))
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        with_game!(self, game => game.puzzle())
    }

    pub fn moves(&self) -> &Moves<'static> {
        with_game!(self, game => game.moves())
    }

    pub fn score(&self) -> u32 {
        with_game!(self, game => game.position().score())
    }
}
