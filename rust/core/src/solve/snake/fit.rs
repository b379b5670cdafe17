//! Fits the weights of the evaluation, by the cross-entropy method.
//!
//! Each round plays the same fresh boards with many random variations of the weights, and moves on
//! to the mean of those that did best.

use super::evaluation::{TERMS, Term, Weights};
use super::search_with;
use crate::snake::{CELLS, Crossing, Position};
use crate::solve::{Pass, Watch, training_seed};
use crate::{Rules, SplitMix64};

const VARIATIONS: usize = 24;
const SURVIVORS: usize = 8;
const BOARDS_IN_A_ROUND: usize = 16;
const BEAM_WIDTH: usize = 1;
/// How far a weight may vary in the first round, and in the last.
const FIRST_SPREAD: u32 = 50;
const LAST_SPREAD: u32 = 15;

// What a game is charged: for each square left, for leaving any, and for each move.
const SQUARE_PENALTY: usize = 10;
const FAILURE_PENALTY: usize = 20;
const MOVE_PENALTY: usize = 3;

/// The contents of `weights.in` after so many rounds. `report` is told each round's number, and
/// the mean penalty of its median variation.
pub fn fit(rounds: u32, mut report: impl FnMut(u32, f64)) -> Vec<u8> {
    let mut random = SplitMix64::new(0);
    let mut mean = first_guess();
    for round in 0..rounds {
        let spread = FIRST_SPREAD - (FIRST_SPREAD - LAST_SPREAD) * round / rounds;
        let boards: [Position; BOARDS_IN_A_ROUND] =
            std::array::from_fn(|_| Position::deal(training_seed(&mut random), Crossing(false)));
        let mut tried: [(usize, Weights); VARIATIONS] = std::array::from_fn(|_| {
            let mut offset = || (random.next_number() % u64::from(2 * spread + 1)) as i32;
            let weights = mean.map(|weight| weight + offset() - spread as i32);
            (boards.iter().map(|board| penalty(&weights, board)).sum(), weights)
        });
        tried.sort_unstable();
        mean = std::array::from_fn(|term| {
            let sum: i32 = tried[..SURVIVORS].iter().map(|(_, weights)| weights[term]).sum();
            (f64::from(sum) / SURVIVORS as f64).round() as i32
        });
        report(round + 1, tried[VARIATIONS / 2].0 as f64 / BOARDS_IN_A_ROUND as f64);
    }
    format!("{mean:?}\n").into_bytes()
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

fn penalty(weights: &Weights, board: &Position) -> usize {
    let watch = Watch::default();
    let pass = Pass { width: BEAM_WIDTH, variant: 0, floor: 0, meter: watch.meter() };
    let line = search_with(weights, board, pass);
    let left = CELLS - line.score as usize;
    left * SQUARE_PENALTY + left.min(1) * FAILURE_PENALTY + line.moves.len() * MOVE_PENALTY
}
