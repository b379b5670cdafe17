//! Which readings of the rules an app's own replays fit, and how to tell those apart.

use crate::deal::SplitMix64;
use crate::games::{GameKind, Listed};
use crate::moves::Moves;
use crate::options::{OptionSet, OptionSpec};
use crate::puzzle::Puzzle;
use crate::replay::{Expect, Replay};
use crate::ruleset::Ruleset;
use crate::scalar::Scalar;
use crate::wording::listed;
use crate::{with_game, with_rules};

/// An experiment is the shortest of so many random games, each of at most so many moves.
const ATTEMPTS: usize = 40_000;
const LONGEST_EXPERIMENT: usize = 6;

/// Takes the replays of one game, and keeps at most one for each reading.
pub struct Inference {
    /// The first replay's: a board that the app is known to deal.
    puzzle: Puzzle,
    replays: usize,
    /// One for each reading, the strictest first.
    trials: Vec<Trial>,
}

/// How one reading of the rules has fared.
pub struct Trial {
    pub rules: Ruleset,
    pub verified: usize,
    /// How many moves were played before any fault, over all replays.
    moves_passed: usize,
    /// The first replay that it refuses, with its label, and put on this reading's puzzle.
    pub first_fault: Option<(String, Replay<'static>)>,
}

/// Moves to play in the app, whose outcome says how it reads one option.
pub struct Experiment {
    pub option: &'static OptionSpec,
    pub puzzle: Puzzle,
    pub moves: Moves<'static>,
    /// For each value that still fits, what the app would then do.
    pub outcomes: Vec<(Scalar<'static>, String)>,
}

/// A puzzle under each reading of its rules. What only sets it up stays as it is.
fn readings(puzzle: &Puzzle) -> Vec<Puzzle> {
    fn of<P: Listed>(puzzle: &Puzzle, start: &P) -> Vec<Puzzle> {
        let reread = |options| puzzle.starting(start.with_options(options));
        start.options().readings().into_iter().map(reread).collect()
    }
    with_game!(puzzle.start(), start => of(puzzle, start))
}

impl Inference {
    /// For replays of this puzzle's game.
    pub fn new(puzzle: &Puzzle) -> Self {
        let trial = |it: &Puzzle| Trial {
            rules: it.rules(),
            verified: 0,
            moves_passed: 0,
            first_fault: None,
        };
        Self { puzzle: *puzzle, replays: 0, trials: readings(puzzle).iter().map(trial).collect() }
    }

    pub fn game(&self) -> GameKind {
        self.puzzle.kind()
    }

    pub fn replays(&self) -> usize {
        self.replays
    }

    /// Judges a replay under every reading, whichever it names.
    pub fn add(&mut self, replay: &Replay<'_>, label: &str) {
        assert_eq!(replay.puzzle().kind(), self.game());
        self.replays += 1;
        for (trial, puzzle) in self.trials.iter_mut().zip(readings(replay.puzzle())) {
            let reread = replay.on(puzzle);
            let verdict = reread.verify(Expect::Puzzle(&puzzle));
            trial.moves_passed += verdict.move_number().map_or(replay.moves().len(), |at| at - 1);
            if verdict.is_ok() {
                trial.verified += 1;
            } else {
                trial.first_fault.get_or_insert_with(|| (label.to_owned(), reread.into_owned()));
            }
        }
    }

    /// The readings under which every replay verifies, the strictest first.
    pub fn fits(&self) -> Vec<Ruleset> {
        let fitting = self.trials.iter().filter(|trial| trial.first_fault.is_none());
        fitting.map(|trial| trial.rules).collect()
    }

    /// The reading that verifies the most replays, then that plays the most moves, then the strictest.
    pub fn nearest(&self) -> &Trial {
        let best = self.trials.iter().rev().max_by_key(|it| (it.verified, it.moves_passed));
        best.expect("every game has a reading")
    }

    /// One for each option on which the fitting readings differ.
    pub fn experiments(&self) -> Vec<Experiment> {
        with_rules!(self.game(), P => self.experiments_in::<P>())
    }

    fn experiments_in<P: Listed>(&self) -> Vec<Experiment> {
        let fits: Vec<_> = self.fits().into_iter().filter_map(Ruleset::options::<P>).collect();
        let start = P::from_start(self.puzzle.start()).expect("it is of this game");
        let starts: Vec<P> = fits.iter().map(|&options| start.with_options(options)).collect();
        let experiment = |(at, option): (usize, &'static OptionSpec)| {
            let values: Vec<u16> = fits.iter().map(|options| options.raw()[at]).collect();
            let Attempt { moves, scores } = most_telling(&starts, at)?;
            let outcome = |&raw: &u16| {
                let cases =
                    fits.iter().zip(&scores).filter(|(options, _)| options.raw()[at] == raw);
                let cases: Vec<_> = cases.map(|(&options, &score)| (options, score)).collect();
                let is_about_score = scores.iter().all(Option::is_some);
                (option.domain.value(raw), describe(&cases, is_about_score))
            };
            let open = option.readings.iter().filter(|raw| values.contains(raw));
            let puzzle = self.puzzle.starting(starts[0]);
            Some(Experiment { option, puzzle, moves, outcomes: open.map(outcome).collect() })
        };
        P::Options::SPECS.iter().enumerate().filter_map(experiment).collect()
    }
}

/// Moves of which only the last can be refused, and under each reading the score, unless it is.
struct Attempt {
    moves: Moves<'static>,
    scores: Vec<Option<u32>>,
}

/// The short game that best tells apart the `starts` that differ in this option.
fn most_telling<P: Listed>(starts: &[P], option: usize) -> Option<Attempt> {
    let values: Vec<u16> = starts.iter().map(|start| start.options().raw()[option]).collect();
    let pairs = (0..starts.len()).flat_map(|at| (0..at).map(move |other| (at, other)));
    let rivals: Vec<_> = pairs.filter(|&(at, other)| values[at] != values[other]).collect();
    // Rivals that differ in nothing else count most, or the game might test another option.
    let weight = |&(at, other): &(usize, usize)| {
        let is_sole = starts[at].options().changes(starts[other].options()).len() == 1;
        if is_sole { rivals.len() } else { 1 }
    };
    let weights: Vec<usize> = rivals.iter().map(weight).collect();
    // The cost of an attempt: the weight of the rivals that it confuses, and then its length.
    let (mut best, mut lowest_cost) = (None, (weights.iter().sum(), 0));
    let mut random = SplitMix64::new(0);
    for _ in 0..if rivals.is_empty() { 0 } else { ATTEMPTS } {
        let (mut positions, mut moves) = (starts.to_vec(), Moves::new(P::KIND));
        while moves.len() < LONGEST_EXPERIMENT {
            let code = positions[0].attempt(&mut random);
            let Some(next) = P::from_code(&code) else { break };
            moves.push::<P>(next);
            let play = |position: &mut P| position.play(next).ok().map(|()| position.score());
            let scores: Vec<_> = positions.iter_mut().map(play).collect();
            let weighed = rivals.iter().zip(&weights);
            let confused = weighed.filter(|&(&(at, other), _)| scores[at] == scores[other]);
            let confused: usize = confused.map(|(_, weight)| weight).sum();
            let (cost, is_refused) = ((confused, moves.packed().len()), scores.contains(&None));
            if cost < lowest_cost {
                (best, lowest_cost) = (Some(Attempt { moves: moves.clone(), scores }), cost);
            }
            if is_refused {
                break;
            }
        }
    }
    best
}

/// What an app does under these readings. Where they disagree, each outcome comes with its condition.
fn describe<O: OptionSet>(cases: &[(O, Option<u32>)], is_about_score: bool) -> String {
    let outcome = |score: Option<u32>| match score {
        Some(score) if is_about_score => format!("the app shows the score {score}"),
        Some(_) => "the app allows the last move".to_owned(),
        None => "the app refuses the last move".to_owned(),
    };
    let mut scores: Vec<_> = cases.iter().map(|&(_, score)| score).collect();
    scores.sort_unstable_by(|a, b| b.cmp(a));
    scores.dedup();
    let with_condition = |score: Option<u32>| {
        let (own, others): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.1 == score);
        let telling = O::SPECS.iter().enumerate().filter_map(|(at, spec)| {
            let value_in = |case: &&(O, _)| case.0.raw()[at];
            let raw = value_in(&own[0]);
            (own.iter().all(|it| value_in(it) == raw)
                && others.iter().any(|it| value_in(it) != raw))
            .then(|| format!("{} is {}", spec.key, spec.domain.value(raw)))
        });
        match listed(telling, "and") {
            condition if condition.is_empty() => outcome(score),
            condition => format!("{} if {condition}", outcome(score)),
        }
    };
    scores.into_iter().map(with_condition).collect::<Vec<_>>().join("; ")
}
