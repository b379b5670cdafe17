//! The signals that one replay is enough for, run on the replays of files.

use plurisnake_core::replay::Replay;
use plurisnake_core::screen::Pace;
use plurisnake_solver::likeness;

/// One game's thresholds, as `plurisnake.screening` defines them.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    pub no_times: f64,
    pub too_fast: f64,
    pub even_pace: f64,
    pub solver_like: f64,
}

impl Thresholds {
    /// The kinds of the flags that a replay earns.
    pub(crate) fn flags(&self, replay: &Replay<'_>) -> Vec<&'static str> {
        let (times, moves) = (replay.times().unwrap_or_default(), replay.moves());
        let pace = Pace::of(times);
        let evenness = pace.and_then(|pace| Some(pace.even_gaps? as f64 / pace.gaps as f64));
        let raised = [
            ("no_times", times.is_empty() && moves.len() as f64 >= self.no_times),
            ("too_fast", pace.is_some_and(|pace| (pace.median_ms as f64) < self.too_fast)),
            ("even_pace", evenness.is_some_and(|share| share >= self.even_pace)),
            ("solver_like", likeness(replay.puzzle().start(), moves).points >= self.solver_like),
        ];
        raised.into_iter().filter_map(|(kind, is_raised)| is_raised.then_some(kind)).collect()
    }
}
