//! When each move was made, and the position that it led to. The host has the clock.

use crate::deal::Seed;
use crate::game::AnyGame;
use crate::games::Listed;
use crate::moves::Moves;
use crate::replay::Replay;
use crate::with_game;

/// Follows a game, whichever way it is played, and gives its replay with `times` and `checks`.
#[derive(Clone, Debug)]
pub struct Recorder {
    seen: Moves<'static>,
    /// One for each move seen. Times are never invented for a game that came without them.
    times: Option<Vec<u64>>,
}

impl Recorder {
    /// Any moves that the game has already are timed at 0.
    pub fn new(game: &AnyGame) -> Self {
        Self { seen: game.moves().clone(), times: Some(vec![0; game.moves().len()]) }
    }

    /// Goes on from a replay's moves and times.
    pub fn resuming(replay: &Replay<'_>) -> Self {
        let times = replay.times().or(replay.moves().is_empty().then_some(&[]));
        Self { seen: replay.moves().clone().into_owned(), times: times.map(<[u64]>::to_vec) }
    }

    /// The time of the last move, in milliseconds.
    pub fn last_time(&self) -> u64 {
        self.times.iter().flatten().last().copied().unwrap_or(0)
    }

    /// How many of the game's moves have not been seen yet.
    pub fn unseen(&self, game: &AnyGame) -> usize {
        game.moves().len() - self.seen.common_opening(game.moves())
    }

    /// Keeps the times of the moves that still stand, and gives the present one to the rest.
    pub fn note(&mut self, game: &AnyGame, now: u64) {
        let (count, unseen) = (game.moves().len(), self.unseen(game));
        if let Some(times) = &mut self.times {
            times.truncate(count - unseen);
            // A host's clock may be set back, and a replay's times may not fall.
            times.resize(count, now.clamp(times.last().copied().unwrap_or(0), Seed::MAX));
        }
        self.seen.clone_from(game.moves());
    }

    /// The moves seen, played on the puzzle of `base` and claiming their score, with the other keys
    /// of `base`. `None` if they cannot be played there.
    pub fn replay(&self, base: &Replay<'_>) -> Option<Replay<'static>> {
        let start = Some(base.puzzle()).filter(|puzzle| puzzle.kind() == self.seen.game())?.start();
        let (score, checks) = with_game!(start, start => self.score_and_checks(*start))?;
        let times = self.times.clone().unwrap_or_default();
        Some(base.with_game(self.seen.clone(), score, times, checks))
    }

    fn score_and_checks<P: Listed>(&self, mut position: P) -> Option<(u32, Vec<u32>)> {
        let check = |next| position.play(next).ok().map(|()| position.check());
        let checks = self.seen.iter::<P>().map(check).collect::<Option<_>>()?;
        Some((position.score(), checks))
    }
}
