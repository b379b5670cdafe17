//! Each move earns or loses points, and a game is judged by its best stretch. So it does not help
//! to make the first moves oneself, or to stop early.

use std::ops::Range;

/// The stretch of a game that looks most like the solver's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Likeness {
    pub points: f64,
    /// The numbers of the moves that count, from 1.
    pub suspect_moves: Vec<u16>,
    /// How many of them were hard to see.
    pub hard_moves: u32,
}

/// What one move says.
#[derive(Clone, Copy)]
pub(crate) struct Clue {
    pub number: u16,
    pub points: f64,
    pub is_hard: bool,
}

/// The run of clues with the highest sum, if that is above `floor`.
///
/// A clue is costly, so each begins as an upper bound, and `settle` gives the true one at a place
/// only when it is in the best run so far.
pub(crate) fn best_stretch(
    mut clues: Vec<Clue>,
    floor: f64,
    mut settle: impl FnMut(usize) -> Clue,
    is_suspect: impl Fn(&Clue) -> bool,
) -> Option<Likeness> {
    let mut is_settled = vec![false; clues.len()];
    loop {
        let (points, run) = best_run(&clues);
        if points <= floor {
            return None;
        }
        let Some(at) = run.clone().find(|&at| !is_settled[at]) else {
            let best = &clues[run];
            return Some(Likeness {
                points,
                suspect_moves: best
                    .iter()
                    .filter(|it| is_suspect(it))
                    .map(|it| it.number)
                    .collect(),
                hard_moves: best.iter().map(|clue| u32::from(clue.is_hard)).sum(),
            });
        };
        (clues[at], is_settled[at]) = (settle(at), true);
    }
}

/// Kadane's algorithm.
fn best_run(clues: &[Clue]) -> (f64, Range<usize>) {
    let (mut best, mut start, mut sum) = ((0.0, 0..0), 0, 0.0);
    for (at, clue) in clues.iter().enumerate() {
        sum += clue.points;
        if sum <= 0.0 {
            (start, sum) = (at + 1, 0.0);
        } else if sum > best.0 {
            best = (sum, start..at + 1);
        }
    }
    best
}
