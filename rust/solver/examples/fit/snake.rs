//! Fits both sets of the evaluation's weights, by the cross-entropy method.
//!
//! Each round plays the same fresh positions with many random variations of the weights, and moves
//! on to the mean of those that did best.

use plurisnake_core::snake::{CELLS, Cell, Kind, Move, Position};
use plurisnake_core::{Rules, SplitMix64};
use plurisnake_solver::snake::evaluation::{TERMS, Term, Weights};
use plurisnake_solver::snake::search_with;
use plurisnake_solver::{Line, Pass, Watch};

use crate::training_seed;

const VARIATIONS: usize = 24;
const SURVIVORS: usize = 8;
/// How far a weight may vary in the first round, and in the last.
const FIRST_SPREAD: u32 = 50;
const LAST_SPREAD: u32 = 15;

/// What one set of weights is fitted for.
struct Task {
    position: fn(&mut SplitMix64) -> Position,
    positions_in_a_round: usize,
    beam_width: usize,
    // What a game is charged: for each square left, for leaving any, and for each move.
    square_penalty: usize,
    failure_penalty: usize,
    move_penalty: usize,
}

const CLEARING: Task = Task {
    position: dealt,
    positions_in_a_round: 16,
    beam_width: 1,
    square_penalty: 10,
    failure_penalty: 20,
    move_penalty: 3,
};

const SALVAGING: Task = Task {
    position: spoilt,
    positions_in_a_round: 24,
    beam_width: 3,
    square_penalty: 10,
    failure_penalty: 0,
    move_penalty: 0,
};

/// The contents of `weights.in` after so many rounds for each set. `report` is told each round's
/// number, and the mean penalty of its median variation.
pub fn fit(rounds: u32, mut report: impl FnMut(u32, f64)) -> Vec<u8> {
    let sets = [CLEARING, SALVAGING].map(|task| task.fit(rounds, &mut report));
    format!("{sets:?}\n").into_bytes()
}

impl Task {
    fn fit(&self, rounds: u32, mut report: impl FnMut(u32, f64)) -> Weights {
        let mut random = SplitMix64::new(0);
        let mut mean = first_guess();
        for round in 0..rounds {
            let spread = FIRST_SPREAD - (FIRST_SPREAD - LAST_SPREAD) * round / rounds;
            let starts: Vec<Position> =
                (0..self.positions_in_a_round).map(|_| (self.position)(&mut random)).collect();
            let mut tried: [(usize, Weights); VARIATIONS] = std::array::from_fn(|_| {
                let mut offset = || (random.next_number() % u64::from(2 * spread + 1)) as i32;
                let weights = mean.map(|weight| weight + offset() - spread as i32);
                (starts.iter().map(|start| self.penalty(&weights, start)).sum(), weights)
            });
            tried.sort_unstable();
            mean = std::array::from_fn(|term| {
                let sum: i32 = tried[..SURVIVORS].iter().map(|(_, weights)| weights[term]).sum();
                (f64::from(sum) / SURVIVORS as f64).round() as i32
            });
            report(round + 1, tried[VARIATIONS / 2].0 as f64 / starts.len() as f64);
        }
        mean
    }

    fn penalty(&self, weights: &Weights, start: &Position) -> usize {
        let watch = Watch::default();
        let pass = Pass::alone(self.beam_width, &watch);
        let Line { moves, score } = search_with(weights, start, pass);
        let left = CELLS - score as usize;
        left * self.square_penalty
            + left.min(1) * self.failure_penalty
            + moves.len() * self.move_penalty
    }
}

fn first_guess() -> Weights {
    let mut weights = [0; TERMS];
    for (terms, weight) in [
        (&[Term::Square, Term::SlideNeeded][..], 150),
        (&[Term::NoEnergy, Term::Taken, Term::Buried, Term::Squatter, Term::CutOff], 60),
        (&[Term::Energy, Term::Pairing, Term::Placed, Term::Ready], -50),
    ] {
        terms.iter().for_each(|&term| weights[term as usize] = weight);
    }
    weights
}

fn dealt(random: &mut SplitMix64) -> Position {
    Position::deal(training_seed(random), Default::default())
}

/// A dealt board after a simulated player has made random links and slides on it.
fn spoilt(random: &mut SplitMix64) -> Position {
    const FEWEST_TRIES: u64 = 16;
    let mut position = dealt(random);
    for _ in 0..FEWEST_TRIES + random.next_number() % FEWEST_TRIES {
        let code = if position.energy() > 0 && random.next_number().is_multiple_of(2) {
            let slide = random.pick(position.snakes()).zip(random.pick(Cell::all()));
            slide.and_then(|(snake, target)| {
                let steps = position.route(position.slider(snake.head())?, target)?;
                Some(Move::code_of(Kind::Slide, [snake.head()].into_iter().chain(steps)))
            })
        } else {
            random.pick(position.links()).map(|link| Move::code_of(Kind::Link, link.cells()))
        };
        if let Some(next) = code.as_deref().and_then(Move::new) {
            position.play(next).expect("the rules offered it");
        }
    }
    position
}

#[test]
fn fitting_writes_a_weight_for_each_term() {
    let sets: [Weights; 2] = serde_json::from_slice(&fit(1, |_, _| ())).unwrap();
    assert!(sets.iter().all(|weights| weights[0] > 0), "a square left counts against a position");
}
