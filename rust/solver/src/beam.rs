//! Beam search: go one move deeper at a time, and keep only the positions that rank best.

use std::rc::Rc;

use plurisnake_core::{Rules, SplitMix64};

use crate::search::{Pass, Solvable};
use crate::sharing;

/// A search gives up after so many moves without a higher score.
const PATIENCE: u32 = 50;
/// Tasks between two looks at the watch. The cutoff also moves only then, so no task depends on
/// which others have finished.
const TASKS_IN_A_BATCH: usize = 32;
/// Without these, a very narrow beam could find that it has seen all its candidates, and die out.
const SPARE_CANDIDATES: usize = 24;
/// Fewer positions than this are not worth waking another thread for.
const SMALLEST_SHARE: usize = 1024;

/// A game as a beam search sees it.
pub trait Space: Sync {
    type Position: Solvable;
    type Step: Clone + Ord + Send + Sync;

    /// Candidates held for each place in the beam, since many turn out to be the same position.
    const CANDIDATES_FOR_A_PLACE: usize;
    const PARENTS_IN_A_TASK: usize;

    /// Offers the steps that are worth a look.
    fn expand(&self, parent: &Self::Position, offers: &mut Offers<Self::Step>);

    fn after(&self, parent: &Self::Position, step: &Self::Step) -> Self::Position;

    /// Of the positions that share a key, only the first is searched.
    fn key(&self, position: &Self::Position) -> u128;
}

/// The order of the fields is the order of preference.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<S> {
    rank: i32,
    parent: u32,
    step: S,
}

/// What one task finds.
pub struct Offers<S> {
    parent: u32,
    cutoff: i32,
    candidates: Vec<Candidate<S>>,
    best_score: u32,
    best: Option<(u32, S)>,
}

impl<S> Offers<S> {
    /// The highest score that this pass has seen.
    #[inline]
    pub fn best_score(&self) -> u32 {
        self.best_score
    }

    /// Whether steps are already being turned away for want of room.
    #[inline]
    pub fn is_crowded(&self) -> bool {
        self.cutoff < i32::MAX
    }

    /// Offers a step to a position with this score. The lowest ranks are searched further.
    #[inline]
    pub fn offer(&mut self, score: u32, rank: i32, step: impl Fn() -> S) {
        if score > self.best_score {
            (self.best_score, self.best) = (score, Some((self.parent, step())));
        }
        if rank < self.cutoff {
            self.candidates.push(Candidate { rank, parent: self.parent, step: step() });
        }
    }
}

/// The steps to a position, last first. Those that lead to no position of the beam are freed.
type Trail<S> = Option<Rc<Link<S>>>;

struct Link<S> {
    step: S,
    earlier: Trail<S>,
}

fn extended<S>(trail: &Trail<S>, step: S) -> Trail<S> {
    Some(Rc::new(Link { step, earlier: trail.clone() }))
}

/// The keys of recent positions. It has a fixed size, so it forgets, but it never invents.
struct Seen(Vec<u128>);

impl Seen {
    const SLOTS_FOR_A_PLACE: usize = 4;
    const FEWEST_SLOTS: usize = 1024;

    fn new(width: usize) -> Self {
        let slots = (width * Self::SLOTS_FOR_A_PLACE).max(Self::FEWEST_SLOTS);
        Self(vec![u128::MAX; slots.next_power_of_two()])
    }

    /// Says whether the key is new.
    fn insert(&mut self, key: u128) -> bool {
        let slot = scramble(key) as usize & (self.0.len() - 1);
        std::mem::replace(&mut self.0[slot], key) != key
    }
}

pub fn scramble(key: u128) -> u64 {
    let mix = |bits| SplitMix64::new(bits).next_number();
    mix(mix(key as u64) ^ (key >> 64) as u64)
}

pub struct Outcome<S> {
    /// The steps to the highest score seen.
    pub steps: Vec<S>,
    /// Whether every step that was offered was followed to its end.
    pub exhaustive: bool,
}

pub fn search<G: Space>(space: &G, root: &G::Position, pass: Pass<'_>) -> Outcome<G::Step> {
    let mut beam = Beam {
        space,
        pass,
        positions: vec![*root],
        trails: vec![None],
        seen: Seen::new(pass.width),
        best_score: root.score(),
        best: None,
        exhaustive: true,
    };
    beam.seen.insert(space.key(root));

    let (ceiling, horizon) = (root.ceiling(), f64::from(root.horizon()));
    let (mut depth, mut last_gain) = (0, 0);
    while !beam.positions.is_empty() && beam.best_score < ceiling {
        if depth - last_gain >= PATIENCE
            || pass.most_moves == Some(depth)
            || pass.meter.is_stopped()
        {
            break;
        }
        let score_before = beam.best_score;
        let candidates = beam.expand();
        beam.advance(candidates);
        depth += 1;
        if beam.best_score > score_before {
            last_gain = depth;
        }
        pass.meter.found(beam.best_score);
        pass.meter.reach(f64::from(depth) / horizon);
    }

    let links = std::iter::successors(beam.best.as_deref(), |link| link.earlier.as_deref());
    let mut steps: Vec<G::Step> = links.map(|link| link.step.clone()).collect();
    steps.reverse();
    Outcome { steps, exhaustive: beam.exhaustive && beam.positions.is_empty() }
}

struct Beam<'a, G: Space> {
    space: &'a G,
    pass: Pass<'a>,
    /// The best first.
    positions: Vec<G::Position>,
    trails: Vec<Trail<G::Step>>,
    seen: Seen,
    best_score: u32,
    best: Trail<G::Step>,
    exhaustive: bool,
}

impl<G: Space> Beam<'_, G> {
    /// The best steps from the beam's positions, in order.
    fn expand(&mut self) -> Vec<Candidate<G::Step>> {
        let room = self.pass.width * G::CANDIDATES_FOR_A_PLACE + SPARE_CANDIDATES;
        let (mut candidates, mut cutoff) = (Vec::new(), i32::MAX);
        for first in (0..self.positions.len()).step_by(TASKS_IN_A_BATCH * G::PARENTS_IN_A_TASK) {
            if self.pass.meter.is_stopped() {
                self.exhaustive = false;
                return Vec::new();
            }
            for mut offers in self.expand_batch(first, cutoff) {
                candidates.append(&mut offers.candidates);
                if let Some((parent, step)) = offers.best
                    && offers.best_score > self.best_score
                {
                    self.best_score = offers.best_score;
                    self.best = extended(&self.trails[parent as usize], step);
                }
            }
            if candidates.len() > room + room / 2 {
                cutoff = self.trim(&mut candidates, room);
            }
        }
        if candidates.len() > room {
            self.trim(&mut candidates, room);
        }
        sharing::sort(&mut candidates);
        candidates
    }

    fn expand_batch(&self, first: usize, cutoff: i32) -> Vec<Offers<G::Step>> {
        let (space, best_score) = (self.space, self.best_score);
        let end = self.positions.len().min(first + TASKS_IN_A_BATCH * G::PARENTS_IN_A_TASK);
        let run = |(task, parents): (usize, &[G::Position])| {
            let parent = (first + task * G::PARENTS_IN_A_TASK) as u32;
            let candidates = Vec::new();
            let mut offers = Offers { parent, cutoff, candidates, best_score, best: None };
            for parent in parents {
                space.expand(parent, &mut offers);
                offers.parent += 1;
            }
            offers
        };
        sharing::map_pieces(&self.positions[first..end], G::PARENTS_IN_A_TASK, run)
    }

    /// Keeps the best `room` candidates, and gives the rank of the first that did not fit.
    fn trim(&mut self, candidates: &mut Vec<Candidate<G::Step>>, room: usize) -> i32 {
        let cutoff = candidates.select_nth_unstable(room).1.rank;
        candidates.truncate(room);
        self.exhaustive = false;
        cutoff
    }

    /// Makes the next beam of the first candidates that lead somewhere new.
    fn advance(&mut self, candidates: Vec<Candidate<G::Step>>) {
        let (space, parents) = (self.space, std::mem::take(&mut self.positions));
        let parent_trails = std::mem::take(&mut self.trails);
        let reach = |candidate: &Candidate<G::Step>| {
            let position = space.after(&parents[candidate.parent as usize], &candidate.step);
            (space.key(&position), position)
        };
        for batch in candidates.chunks(self.pass.width.min(TASKS_IN_A_BATCH * SMALLEST_SHARE)) {
            let reach_all = |(_, share): (_, &[_])| share.iter().map(reach).collect::<Vec<_>>();
            let reached =
                sharing::map_pieces(batch, SMALLEST_SHARE, reach_all).into_iter().flatten();
            for (Candidate { parent, step, .. }, (key, position)) in batch.iter().zip(reached) {
                if self.positions.len() == self.pass.width {
                    self.exhaustive = false;
                    return;
                }
                if self.seen.insert(key) {
                    self.positions.push(position);
                    self.trails.push(extended(&parent_trails[*parent as usize], step.clone()));
                }
            }
        }
    }
}
