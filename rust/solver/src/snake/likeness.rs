//! Every step of a slide moves a circle. A person goes more or less straight to a square. The
//! solver goes out of its way, by the very route that sorts the circles best: far out for par, and
//! by a few steps for a hint.

use plurisnake_core::snake::{Cell, Kind, Move, Options, Position};
use plurisnake_core::{Moves, Rules, cpu};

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
/// A hint's route can be plain. So the very route that a hint would take gains what it sorts better
/// than the shortest, and a bonus. Any other loses.
const HINT_BONUS: f64 = 0.5;
const NO_HINT_LOSS: f64 = 2.0;
/// The solver's two sets of weights mostly agree, so a game with fewer points by one needs no other.
const LEAST_FOR_SALVAGING: f64 = 3.0;
/// Squares that are further off than this have no plain route to compare with.
const FARTHEST: i32 = 8;

pub(crate) fn of(start: &Position, moves: &Moves<'_>) -> Likeness {
    // The solver can be told not to loop, and should then not be compared with routes that do.
    let strict = start.with_options(Options { loops: false, ..start.options() });
    let start = if moves.played_from(&strict).is_some() { strict } else { *start };
    let [clearing, salvaging] = [&CLEARING, &SALVAGING].map(Evaluation::of_slides);
    let mut slides = slides_of(&clearing, start, moves);
    let best_of = |slides: &[Slide<'_>], best: Likeness| {
        let better = |best: Likeness, style| judged(slides, style, best.points).unwrap_or(best);
        [Style::Hints, Style::Par].into_iter().fold(best, better)
    };
    let best = best_of(&slides, Likeness::default());
    if best.points < LEAST_FOR_SALVAGING {
        return best;
    }
    slides.iter_mut().for_each(|slide| slide.evaluation = &salvaging);
    best_of(&slides, best)
}

fn slides_of<'a>(
    evaluation: &'a Evaluation<'a>,
    mut position: Position,
    moves: &'a Moves<'_>,
) -> Vec<Slide<'a>> {
    let mut slides = Vec::new();
    for (number, played) in (1..).zip(moves.iter::<Position>()) {
        let before = position;
        if position.play(played).is_err() {
            break;
        }
        if played.kind() == Kind::Slide {
            let (sets, after) = (Sets::of(&before), position);
            let slide = Slide { evaluation, number, before, sets, played, after, shortcut: None };
            // A player who is stuck can shuffle a snake to and fro, by the best route each time.
            let is_stuck = slides.last().is_some_and(Slide::is_quiet) && slide.is_quiet();
            let shortcut = if is_stuck { None } else { slide.find_shortcut() };
            slides.push(Slide { shortcut, ..slide });
        }
    }
    slides
}

/// The best stretch, if it has more points than `floor`.
fn judged(slides: &[Slide<'_>], style: Style, floor: f64) -> Option<Likeness> {
    let gains: Vec<f64> = slides.iter().map(|slide| style.gain(slide)).collect();
    let clue =
        |at: usize, points| Clue { number: slides[at].number, points, is_hard: points > 0.0 };
    let bounds = (0..slides.len()).map(|at| clue(at, gains[at])).collect();
    let settle = |at: usize| clue(at, style.points(&slides[at], gains[at]));
    best_stretch(bounds, floor, settle, |clue| clue.is_hard)
}

#[derive(Clone, Copy)]
enum Style {
    Par,
    Hints,
}

impl Style {
    /// The most points that a slide can have.
    fn gain(self, slide: &Slide<'_>) -> f64 {
        match self {
            Self::Par => slide.gain(PLAIN_DETOUR),
            Self::Hints => match slide.gain(0) {
                gain if gain > 0.0 => gain + HINT_BONUS,
                _ => 0.0,
            },
        }
    }

    fn points(self, slide: &Slide<'_>, gain: f64) -> f64 {
        let order = slide.order(&slide.after);
        match self {
            Self::Par => {
                let best = slide.best(Reach::NEAR).unwrap_or(order);
                gain - (best - order).clamp(0.0, MOST_LOSS)
            }
            Self::Hints if slide.best(Reach::EASY) == Some(order) => gain,
            Self::Hints => -NO_HINT_LOSS,
        }
    }
}

#[derive(Clone, Copy)]
struct Slide<'a> {
    evaluation: &'a Evaluation<'a>,
    number: u16,
    before: Position,
    sets: Sets,
    played: Move<'a>,
    after: Position,
    /// The steps of the shortest route onto the same squares, if the slide took more and can gain.
    shortcut: Option<i32>,
}

impl Slide<'_> {
    fn steps(&self) -> i32 {
        self.played.cells().len() as i32 - 1
    }

    fn is_quiet(&self) -> bool {
        self.before.standing() == self.after.standing()
    }

    fn find_shortcut(&self) -> Option<i32> {
        let snake = self.before.snake_led_by(self.played.cells().next()?)?;
        let reached = (self.before.standing() ^ self.after.standing()) & !snake.set();
        let distance =
            |a: Cell, b: Cell| a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column()));
        let farthest = |end| Cell::each_in(reached).map(|it| distance(end, it)).fold(1, u8::max);
        let fewest = i32::from(farthest(snake.head()).min(farthest(snake.tail())));
        let mut shorter = fewest..self.steps().min(FARTHEST + 1);
        shorter.find(|&steps| self.best(Reach::within(steps)).is_some())
    }

    /// What it sorts better than any route that is at most `detour` longer than the shortest.
    fn gain(&self, detour: i32) -> f64 {
        let steps = self.shortcut.map(|it| it + detour).filter(|&it| it < self.steps());
        let plain = steps.and_then(|steps| self.best(Reach::within(steps)));
        plain.map_or(0.0, |plain| (self.order(&self.after) - plain).clamp(0.0, MOST_GAIN))
    }

    /// The order after the solver's slide of this snake onto the same squares, if one is in reach.
    fn best(&self, reach: Reach) -> Option<f64> {
        let snake = self.before.snake_led_by(self.played.cells().next()?)?;
        let codes = cpu::vectorised(
            #[inline(always)]
            || slides::best(&self.before, &self.sets, snake, self.evaluation, reach),
        );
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
