//! Where a game lost its points: solve from every position of it, and see where the outlook drops.

use std::cmp::Reverse;
use std::iter::once;

use plurisnake_core::Moves;

use crate::explanation::Explanation;
use crate::hint::explain;
use crate::search::{Aim, Effort, Line, Solvable, solve_on};
use crate::watch::{Meter, Watch};

/// The effort of the quick searches from all of a game's positions together, relative to par's.
const SURVEY_EFFORT: f64 = 1.5;
/// A drop may only be a quick search's bad luck, so the largest get a second, longer one.
const SECOND_LOOKS: usize = 6;
const SECOND_LOOK_EFFORT: f64 = 0.25;
/// The effort of all the searches for better lines that are also easy to follow.
const EASING_EFFORT: f64 = 0.5;
const TOTAL_EFFORT: f64 =
    1.0 + SURVEY_EFFORT + SECOND_LOOKS as f64 * SECOND_LOOK_EFFORT + EASING_EFFORT;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The score at the end of the moves.
    pub score: u32,
    /// What [`solve`](crate::solve) finds from the start.
    pub par: Line,
    /// The best final score found from each position, the start first. It never rises.
    pub outlook: Vec<u32>,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 1. One past the last move means that it was a mistake to stop.
    pub number: usize,
    pub cost: u32,
    /// What to play instead.
    pub better: Line,
    /// What the first move of that line achieves.
    pub explanation: Explanation,
}

/// Reviews the moves up to the first illegal one, and names at most `limit` mistakes.
pub fn review<P: Solvable>(
    start: &P,
    moves: &Moves<'_>,
    effort: Effort,
    limit: usize,
    watch: &Watch,
) -> Review {
    let mut reviewer = Reviewer::new(start, moves, effort, watch.meter());
    let par = reviewer.solve(0, Aim::Par, 1.0);
    reviewer.lines[0].raise(Some(par.clone()));
    reviewer.share_lines();
    reviewer.survey();

    let mut looked_at = vec![0];
    for _ in 0..SECOND_LOOKS {
        let last = reviewer.played.len();
        let mut suspects = reviewer.drops(limit).into_iter().map(|(_, number)| number.min(last));
        let Some(at) = suspects.find(|at| !looked_at.contains(at)) else { break };
        looked_at.push(at);
        let line = reviewer.solve(at, Aim::Score, SECOND_LOOK_EFFORT);
        reviewer.lines[at].raise(Some(line));
        reviewer.share_lines();
    }
    if P::HAS_HARD_MOVES {
        reviewer.ease(limit);
    }
    reviewer.meter.reach(1.0);

    let outlook = reviewer.lines.iter().map(|line| line.score).collect();
    Review { score: reviewer.final_score(), par, outlook, mistakes: reviewer.mistakes(limit) }
}

struct Reviewer<'a, P: Solvable> {
    played: Vec<P::Move<'a>>,
    /// The position before each move, and the one after the last.
    positions: Vec<P>,
    /// The best line known from each position.
    lines: Vec<Line>,
    effort: Effort,
    spent: f64,
    meter: Meter<'a>,
}

impl<'a, P: Solvable> Reviewer<'a, P> {
    fn new(start: &P, moves: &'a Moves<'_>, effort: Effort, meter: Meter<'a>) -> Self {
        let (mut position, mut positions, mut played) = (*start, vec![*start], Vec::new());
        for next in moves.iter::<P>() {
            if position.play(next).is_err() {
                break;
            }
            positions.push(position);
            played.push(next);
        }
        let lines = positions.iter().map(Line::stop).collect();
        Self { played, positions, lines, effort, spent: 0.0, meter }
    }

    fn final_score(&self) -> u32 {
        self.positions[self.played.len()].score()
    }

    fn solve(&mut self, at: usize, aim: Aim, share: f64) -> Line {
        let meter = self.meter.part(self.spent / TOTAL_EFFORT, share / TOTAL_EFFORT);
        self.spent += share;
        solve_on(&self.positions[at], aim, self.effort.times(share), meter).line
    }

    /// Searches briefly from each position, the last first: a perfect line found there serves all
    /// the earlier ones.
    fn survey(&mut self) {
        let share = (SURVEY_EFFORT / self.played.len() as f64).min(SECOND_LOOK_EFFORT);
        for at in (1..self.positions.len()).rev() {
            if self.lines[at].score < self.positions[at].ceiling() {
                let line = self.solve(at, Aim::Score, share);
                self.lines[at].raise(Some(line));
            }
            self.pass_back(at - 1);
        }
        self.share_lines();
    }

    /// Replaces each mistake's better line with one of easy moves, if that scores as much.
    fn ease(&mut self, limit: usize) {
        let drops = self.drops(limit);
        let share = (EASING_EFFORT / drops.len() as f64).min(SECOND_LOOK_EFFORT);
        for (_, number) in drops {
            let easy = self.solve(number - 1, Aim::Easy, share);
            if easy.score >= self.lines[number - 1].score {
                self.lines[number - 1] = easy;
            }
        }
        self.share_lines();
    }

    /// Lets every position profit from the lines of the others.
    fn share_lines(&mut self) {
        (0..self.played.len()).rev().for_each(|at| self.pass_back(at));
        (0..self.played.len()).for_each(|at| self.pass_on(at));
    }

    /// Before a move, one can play it and go on as after it.
    fn pass_back(&mut self, at: usize) {
        if self.lines[at + 1].score > self.lines[at].score {
            let moves = once(self.played[at]);
            let line = self.joined(at, moves, at + 1, 0);
            self.lines[at].raise(line);
        }
    }

    /// After a move, the line from before it still serves if it began with that move, or if the
    /// move can be taken back.
    fn pass_on(&mut self, at: usize) {
        let mut played = Moves::new(P::KIND);
        played.push::<P>(self.played[at]);
        let line = if self.lines[at].moves.packed().starts_with(played.packed()) {
            self.joined(at + 1, None, at, 1)
        } else {
            P::reply_undoing(self.played[at]).and_then(|undo| self.joined(at + 1, [undo], at, 0))
        };
        self.lines[at + 1].raise(line);
    }

    /// From position `from`: `first`, then the line of position `then` less its first `skip` moves.
    fn joined(
        &self,
        from: usize,
        first: impl IntoIterator<Item = P::Move<'a>>,
        then: usize,
        skip: usize,
    ) -> Option<Line> {
        let mut moves = Moves::new(P::KIND);
        first.into_iter().for_each(|next| moves.push::<P>(next));
        self.lines[then].moves.iter::<P>().skip(skip).for_each(|next| moves.push::<P>(next));
        Line::play(&self.positions[from], moves.iter::<P>())
    }

    /// The cost and the number of the costliest moves. Of equal costs the later comes first, since
    /// a search is surer near the end.
    fn drops(&self, limit: usize) -> Vec<(u32, usize)> {
        let after = self.lines[1..].iter().map(|line| line.score).chain(once(self.final_score()));
        let costs = self.lines.iter().zip(after).map(|(before, after)| before.score - after);
        let mut drops: Vec<(u32, usize)> = costs.zip(1..).filter(|&(cost, _)| cost > 0).collect();
        drops.sort_unstable_by_key(|&drop| Reverse(drop));
        drops.truncate(limit);
        drops
    }

    fn mistakes(&self, limit: usize) -> Vec<Mistake> {
        let mistake = |(cost, number): (u32, usize)| {
            let better = self.lines[number - 1].clone();
            let explanation = explain(&self.positions[number - 1], &better.moves);
            Mistake { number, cost, better, explanation }
        };
        self.drops(limit).into_iter().map(mistake).collect()
    }
}
