//! Every step of a slide moves a circle. A person goes more or less straight to a square. The
//! solver goes far out of its way, by the very route that sorts the circles best.

use plurisnake_core::snake::{Kind, Move, Options, Position};
use plurisnake_core::{Moves, Rules};

use super::evaluation::{CLEARING, COLOURS, Evaluation, SALVAGING, Sets};
use super::slides::{self, Reach};
use crate::clues::{Clue, Likeness, best_stretch};

/// So much of a rank is one point: about what it is worth to put a circle on its square.
const RANK_IN_A_POINT: f64 = 100.0;
/// A route is plain to see if it is at most this much longer than the shortest.
const PLAIN_DETOUR: i32 = 1;
/// A slide gains what it sorts better than any plain route, and loses what the best route would
/// have sorted better still. These are the limits of both.
const MOST_GAIN: f64 = 6.0;
const MOST_LOSS: f64 = 3.0;
/// Squares that are further off than this have no plain route to compare with.
const FARTHEST: i32 = 8;

pub(crate) fn of(start: &Position, moves: &Moves<'_>) -> Likeness {
    // The solver can be told not to loop, and should then not be compared with routes that do.
    let strict = start.with_options(Options { loops: false, ..start.options() });
    let start = if moves.played_from(&strict).is_some() { strict } else { *start };
    let [clearing, salvaging] = [&CLEARING, &SALVAGING]
        .map(|weights| judged(&Evaluation::of_slides(weights), start, moves));
    if clearing.points >= salvaging.points { clearing } else { salvaging }
}

fn judged(evaluation: &Evaluation<'_>, mut position: Position, moves: &Moves<'_>) -> Likeness {
    let mut slides = Vec::new();
    for (number, played) in (1..).zip(moves.iter::<Position>()) {
        let before = position;
        if position.play(played).is_err() {
            break;
        }
        if played.kind() == Kind::Slide {
            let sets = Sets::of(&before);
            slides.push((number, Slide { evaluation, before, sets, played, after: position }));
        }
    }
    let gains: Vec<f64> = slides.iter().map(|(_, slide)| slide.gain()).collect();
    let clue = |at: usize, loss: f64| {
        let points = gains[at] - loss;
        Clue { number: slides[at].0, points, is_hard: points > 0.0 }
    };
    let bounds = (0..slides.len()).map(|at| clue(at, 0.0)).collect();
    best_stretch(bounds, |at| clue(at, slides[at].1.loss()), |clue| clue.is_hard)
}

struct Slide<'a> {
    evaluation: &'a Evaluation<'a>,
    before: Position,
    sets: Sets,
    played: Move<'a>,
    after: Position,
}

impl Slide<'_> {
    fn gain(&self) -> f64 {
        let steps = self.played.cells().len() as i32 - 1;
        let mut shorter = 1..=FARTHEST.min(steps - PLAIN_DETOUR - 1);
        let shortest = shorter.find(|&steps| self.best(Reach::within(steps)).is_some());
        let plain = shortest.and_then(|steps| self.best(Reach::within(steps + PLAIN_DETOUR)));
        plain.map_or(0.0, |plain| (self.order(&self.after) - plain).clamp(0.0, MOST_GAIN))
    }

    fn loss(&self) -> f64 {
        let best = self.best(Reach::NEAR);
        best.map_or(0.0, |best| (best - self.order(&self.after)).clamp(0.0, MOST_LOSS))
    }

    /// The order after the solver's slide of this snake onto the same squares, if one is in reach.
    fn best(&self, reach: Reach) -> Option<f64> {
        let snake = self.before.snake_led_by(self.played.cells().next()?)?;
        let codes = slides::best(&self.before, &self.sets, snake, self.evaluation, reach);
        codes.iter().find_map(|code| {
            let mut after = self.before;
            after.play(Move::new(code)?).ok()?;
            (after.standing() == self.after.standing()).then(|| self.order(&after))
        })
    }

    /// How well the loose circles lie, in points.
    fn order(&self, position: &Position) -> f64 {
        let loose = Sets::of(position).loose;
        let rank = |colour: usize| self.evaluation.circles(&self.sets, colour, loose[colour]);
        -f64::from((0..COLOURS).map(rank).sum::<i32>()) / RANK_IN_A_POINT
    }
}
