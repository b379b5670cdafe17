//! Beam search: go one move deeper at a time, and keep only the positions that rank best.

use plurisnake_core::SplitMix64;

use crate::search::{Pass, Solvable};
use crate::sharing;
use crate::trails::Trails;

/// A search gives up after so many moves without a higher score.
const PATIENCE: u32 = 50;
/// Tasks between two looks at the watch. The cutoff also moves only then, so no task depends on
/// which others have finished.
const TASKS_IN_A_BATCH: usize = 32;
/// Without these, a very narrow beam could find that it has seen all its candidates, and die out.
pub(crate) const SPARE_CANDIDATES: usize = 24;
/// Fewer positions than this are not worth waking another thread for.
const SMALLEST_SHARE: usize = 256;

/// A game as a beam search sees it.
pub trait Space: Sync {
    /// A position, or as much of one as the search needs.
    type Node: Copy + Send + Sync;
    type Step: Clone + Send + Sync;

    /// Candidates held for each place in the beam, since many turn out to share a key. The best of
    /// them fill it. At 1, all that are new go on unsorted, so that siblings share the cache.
    const CANDIDATES_FOR_A_PLACE: usize;
    const PARENTS_IN_A_TASK: usize;

    /// Called before each beam is expanded, and may narrow the next.
    fn prepare(&mut self, _beam: &[Self::Node], _level: &mut Level) {}

    /// Offers the steps that are worth a look.
    fn expand(&self, parent: &Self::Node, offers: &mut Offers<Self::Step>);

    fn after(&self, parent: &Self::Node, step: &Self::Step) -> Self::Node;

    /// Of the positions that share a key, only the first is searched.
    fn key(&self, node: &Self::Node) -> u128;
}

/// The search as it is about to go one move deeper.
pub struct Level {
    /// The moves from the start to the beam.
    pub depth: u32,
    pub best_score: u32,
    /// How many places the next beam has.
    pub width: usize,
    /// Whether every step that could raise the best score will be offered.
    pub offers_all: bool,
}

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

/// The keys of recent positions. It has a fixed size, so it forgets, but it never invents.
struct Seen(Vec<u128>);

impl Seen {
    const SLOTS_FOR_A_PLACE: usize = 2;
    const FEWEST_SLOTS: usize = 1024;

    fn new(width: usize) -> Self {
        Self(vec![u128::MAX; (width * Self::SLOTS_FOR_A_PLACE).max(Self::FEWEST_SLOTS)])
    }

    /// Says whether the key is new.
    #[inline]
    fn insert(&mut self, key: u128) -> bool {
        let slot = ((scramble(key) >> u32::BITS) * self.0.len() as u64) >> u32::BITS;
        std::mem::replace(&mut self.0[slot as usize], key) != key
    }
}

#[inline]
pub fn scramble(key: u128) -> u64 {
    let mix = |bits| SplitMix64::new(bits).next_number();
    mix(mix(key as u64) ^ (key >> 64) as u64)
}

pub struct Outcome<S> {
    /// The steps to the highest score seen.
    pub steps: Vec<S>,
    /// Whether every step that could raise the score was followed to its end.
    pub exhaustive: bool,
}

/// Searches from `root`, which is the node of the position `start`.
pub fn search<G: Space>(
    space: &mut G,
    start: &impl Solvable,
    root: G::Node,
    pass: Pass<'_>,
) -> Outcome<G::Step> {
    let mut beam = Beam::<G> {
        pass,
        nodes: vec![root],
        trails: Trails::new(),
        seen: Seen::new(pass.width),
        best_score: start.score(),
        best: Vec::new(),
        exhaustive: true,
    };
    beam.seen.insert(space.key(&root));

    let (ceiling, horizon) = (start.ceiling(), f64::from(start.horizon()));
    let (mut depth, mut last_gain) = (0, 0);
    while !beam.nodes.is_empty() && beam.best_score < ceiling {
        if depth - last_gain >= PATIENCE
            || pass.most_moves == Some(depth)
            || pass.meter.is_stopped()
        {
            break;
        }
        let mut level =
            Level { depth, best_score: beam.best_score, width: pass.width, offers_all: true };
        space.prepare(&beam.nodes, &mut level);
        beam.exhaustive &= level.offers_all;
        let candidates = beam.expand(space, level.width);
        beam.advance(space, candidates, level.width);
        depth += 1;
        if beam.best_score > level.best_score {
            last_gain = depth;
        }
        pass.meter.found(beam.best_score);
        pass.meter.reach(f64::from(depth) / horizon);
    }
    Outcome { steps: beam.best, exhaustive: beam.exhaustive && beam.nodes.is_empty() }
}

struct Beam<'a, G: Space> {
    pass: Pass<'a>,
    nodes: Vec<G::Node>,
    trails: Trails<G::Step>,
    seen: Seen,
    best_score: u32,
    best: Vec<G::Step>,
    exhaustive: bool,
}

impl<G: Space> Beam<'_, G> {
    /// The best steps from the beam's positions, in the order of their parents.
    fn expand(&mut self, space: &G, width: usize) -> Vec<Candidate<G::Step>> {
        let room = width * G::CANDIDATES_FOR_A_PLACE + SPARE_CANDIDATES;
        let (mut candidates, mut cutoff) = (Vec::new(), i32::MAX);
        for first in (0..self.nodes.len()).step_by(TASKS_IN_A_BATCH * G::PARENTS_IN_A_TASK) {
            if self.pass.meter.is_stopped() {
                self.exhaustive = false;
                return Vec::new();
            }
            for mut offers in self.expand_batch(space, first, cutoff) {
                candidates.append(&mut offers.candidates);
                if let Some((parent, step)) = offers.best
                    && offers.best_score > self.best_score
                {
                    self.best_score = offers.best_score;
                    self.best = self.trails.steps_to(parent);
                    self.best.push(step);
                }
            }
            if candidates.len() > 2 * room {
                cutoff = self.trim(&mut candidates, room);
            }
        }
        if candidates.len() > room {
            self.trim(&mut candidates, room);
        }
        candidates
    }

    fn expand_batch(&self, space: &G, first: usize, cutoff: i32) -> Vec<Offers<G::Step>> {
        let best_score = self.best_score;
        let end = self.nodes.len().min(first + TASKS_IN_A_BATCH * G::PARENTS_IN_A_TASK);
        let run = |(task, parents): (usize, &[G::Node])| {
            let parent = (first + task * G::PARENTS_IN_A_TASK) as u32;
            let candidates = Vec::with_capacity(parents.len() * 4);
            let mut offers = Offers { parent, cutoff, candidates, best_score, best: None };
            for parent in parents {
                space.expand(parent, &mut offers);
                offers.parent += 1;
            }
            offers
        };
        sharing::map_pieces(&self.nodes[first..end], G::PARENTS_IN_A_TASK, run)
    }

    /// Keeps the best `room` candidates in their order, and gives the rank of the first that did
    /// not fit. Of equal ranks, the earlier stay.
    fn trim(&mut self, candidates: &mut Vec<Candidate<G::Step>>, room: usize) -> i32 {
        let mut ranks: Vec<i32> = candidates.iter().map(|candidate| candidate.rank).collect();
        let (better, &mut cutoff, _) = ranks.select_nth_unstable(room);
        let mut ties = better.iter().filter(|&&rank| rank == cutoff).count();
        let mut kept = 0;
        for at in 0..candidates.len() {
            let rank = candidates[at].rank;
            let wins_tie = (rank == cutoff) & (ties > 0);
            ties -= usize::from(wins_tie);
            // `retain` would branch here, unpredictably.
            candidates.swap(kept, at);
            kept += usize::from((rank < cutoff) | wins_tie);
        }
        candidates.truncate(kept);
        self.exhaustive = false;
        cutoff
    }

    /// Makes the next beam of the candidates that lead somewhere new.
    fn advance(&mut self, space: &G, mut candidates: Vec<Candidate<G::Step>>, width: usize) {
        let mut places = candidates.len();
        if G::CANDIDATES_FOR_A_PLACE > 1 {
            candidates.sort_by_key(|candidate| candidate.rank);
            places = places.min(width);
        }
        let parents = std::mem::replace(&mut self.nodes, Vec::with_capacity(places));
        let reach = |(_, share): (_, &[Candidate<G::Step>])| {
            let after =
                |Candidate { parent, step, .. }: &_| space.after(&parents[*parent as usize], step);
            share.iter().map(after).collect::<Vec<_>>()
        };
        let (mut steps, mut waiting) = (Vec::with_capacity(places), &candidates[..]);
        while !waiting.is_empty() && steps.len() < places {
            let size =
                waiting.len().min(places - steps.len()).min(TASKS_IN_A_BATCH * SMALLEST_SHARE);
            let batch;
            (batch, waiting) = waiting.split_at(size);
            let nodes = sharing::map_pieces(batch, SMALLEST_SHARE, reach).concat();
            // In a loop of their own, the table's cache misses overlap.
            let are_new: Vec<bool> =
                nodes.iter().map(|node| self.seen.insert(space.key(node))).collect();
            for ((candidate, node), _) in batch.iter().zip(nodes).zip(are_new).filter(|new| new.1) {
                self.nodes.push(node);
                steps.push((candidate.parent, candidate.step.clone()));
            }
        }
        self.exhaustive &= waiting.is_empty();
        self.trails.advance(steps);
    }
}
