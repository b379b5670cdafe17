//! What a game's search has to supply, and how effort is spent on it.

use plurisnake_core::{Listed, Moves};

use crate::explanation::{Explanation, Turn};
use crate::watch::{Meter, Watch};

/// How much to search. At 1, a full board takes about a second of one core.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort(f64);

impl Effort {
    /// `None` unless it is finite and above zero.
    pub fn new(effort: f64) -> Option<Self> {
        (effort.is_finite() && effort > 0.0).then_some(Self(effort))
    }

    pub(crate) fn times(self, share: f64) -> Self {
        Self(self.0 * share)
    }
}

/// Moves from some position, and the score at their end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub moves: Moves<'static>,
    pub score: u32,
}

impl Line {
    /// The line that stops at once.
    pub(crate) fn stop<P: Listed>(position: &P) -> Self {
        Self { moves: Moves::new(P::KIND), score: position.score() }
    }

    /// Plays the moves by the rules themselves, so that no search can claim a false score.
    pub(crate) fn play<'a, P: Listed>(
        from: &P,
        moves: impl IntoIterator<Item = P::Move<'a>>,
    ) -> Option<Self> {
        let (mut position, mut played) = (*from, Moves::new(P::KIND));
        for next in moves {
            position.play(next).ok()?;
            played.push::<P>(next);
        }
        Some(Self { moves: played, score: position.score() })
    }

    /// Whether it ranks higher, as on a leaderboard: by score, and then by fewer moves.
    fn beats(&self, other: &Self) -> bool {
        (self.score, other.moves.len()) > (other.score, self.moves.len())
    }

    /// Takes the other line if it scores more.
    pub(crate) fn raise(&mut self, other: Option<Self>) {
        if let Some(better) = other.filter(|other| other.score > self.score) {
            *self = better;
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The best that was found.
    pub line: Line,
    /// Whether it is proved that no line scores more.
    pub optimal: bool,
}

/// A game that has a search.
pub trait Solvable: Listed {
    const LADDER: Ladder;
    /// Whether each move lowers the score. If not, a line with the best score may yet be shortened.
    const SCORE_COUNTS_MOVES: bool;
    /// Whether some moves are too intricate for a person to follow.
    const HAS_HARD_MOVES: bool;

    /// A score that no line from here can beat.
    fn ceiling(&self) -> u32;

    /// About how many moves a search from here will go deep. At least one.
    fn horizon(&self) -> u32;

    /// What one place in the beam costs over a whole search, in expansions of a start position.
    fn work(&self) -> f64 {
        self.horizon().into()
    }

    /// The move that takes this one back, in a game that has such moves.
    fn reply_undoing(_played: Self::Move<'_>) -> Option<Self::Move<'_>> {
        None
    }

    /// One beam search. Its line may be empty when nothing beats `pass.floor`.
    fn search(&self, pass: Pass<'_>) -> Solution;

    /// What a move achieves, given the rest of its line.
    fn explain_turn(first: &Turn<Self>, later: &[Turn<Self>]) -> Explanation;
}

/// What a solve is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// The highest score, by any moves.
    Score,
    /// The highest score, and then the fewest moves.
    Par,
    /// The highest score without hard moves.
    Easy,
}

/// One of the searches that make up a solve.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub(crate) width: usize,
    /// Passes of the same width differ in this, and should explore differently.
    pub(crate) variant: u64,
    pub(crate) aim: Aim,
    /// The score of the best line so far.
    pub(crate) floor: u32,
    /// Set once that score cannot be beaten, so that only a shorter line is of use.
    pub(crate) most_moves: Option<u32>,
    pub(crate) meter: Meter<'a>,
}

impl<'a> Pass<'a> {
    /// A pass that is no part of a solve.
    pub fn alone(width: usize, watch: &'a Watch) -> Self {
        Self {
            width,
            variant: 0,
            aim: Aim::Score,
            floor: 0,
            most_moves: None,
            meter: watch.meter(),
        }
    }
}

/// How a game spends its effort: narrow passes first, so that there is always an answer.
pub struct Ladder {
    /// The positions that the widest pass expands at an effort of 1.
    pub(crate) positions: f64,
    /// How much wider each pass is than the one before.
    pub(crate) growth: usize,
    /// No pass is run below this width, unless the effort buys no more.
    pub(crate) narrowest: usize,
    /// This bounds memory. Effort beyond it buys more passes.
    pub(crate) widest: usize,
}

impl Ladder {
    /// The width and the variant of each pass, and the sum of the widths.
    fn passes(&self, effort: Effort, work: f64) -> (impl Iterator<Item = (usize, u64)>, f64) {
        let wanted = ((effort.0 * self.positions / work) as u64).max(1);
        let repeats = wanted.div_ceil(self.widest as u64);
        let top = (wanted / repeats) as usize;
        let narrower = |&width: &usize| Some(width / self.growth).filter(|&w| w >= self.narrowest);
        let rungs: Vec<usize> = std::iter::successors(narrower(&top), narrower).collect();
        let total = rungs.iter().sum::<usize>() as f64 + top as f64 * repeats as f64;
        let warm_ups = rungs.into_iter().rev().map(|width| (width, 0));
        (warm_ups.chain((0..repeats).map(move |variant| (top, variant))), total)
    }
}

/// The best line that so much effort finds, or the best so far if the watch is stopped. Of lines
/// that score the same, it is the shortest found.
pub fn solve<P: Solvable>(position: &P, effort: Effort, watch: &Watch) -> Solution {
    solve_on(position, Aim::Par, effort, watch.meter())
}

pub(crate) fn solve_on<P: Solvable>(
    position: &P,
    aim: Aim,
    effort: Effort,
    meter: Meter<'_>,
) -> Solution {
    let ceiling = position.ceiling();
    let mut line = Line::stop(position);
    let mut optimal = line.score == ceiling;
    meter.found(line.score);

    let (passes, total) = P::LADDER.passes(effort, position.work());
    let mut spent = 0.0;
    for (width, variant) in passes {
        let may_shorten = aim == Aim::Par && !P::SCORE_COUNTS_MOVES && line.moves.len() > 1;
        if (optimal && !may_shorten) || meter.is_stopped() {
            break;
        }
        let share = width as f64 / total;
        let found = position.search(Pass {
            width,
            variant,
            aim,
            floor: line.score,
            most_moves: optimal.then(|| line.moves.len() as u32 - 1),
            meter: meter.part(spent, share),
        });
        if found.line.beats(&line) {
            line = found.line;
        }
        optimal |= found.optimal || line.score == ceiling;
        spent += share;
    }
    meter.reach(1.0);
    Solution { line, optimal }
}
