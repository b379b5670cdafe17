//! Tile Wipeout as a beam search sees it. The policy shortlists swipes, and the network ranks them.

use plurisnake_core::wipeout::{Options, Position, Swipe, TILES};
use plurisnake_core::{Rules, cpu};

use super::layout::{Layout, ORIENTATIONS, Tiles, bits};
use super::network::{MOVE, Network, Weights};
use super::policy::{self, Policy, Views};
use super::{TILE_RANK, ceiling};
use crate::beam::{Level, Offers, SPARE_CANDIDATES, Space};
use crate::search::Pass;

/// When passes have used up the orientations, they go on with slightly dearer tiles.
const TILE_RANK_STEP: i32 = MOVE / 64;
const TILE_RANK_STEPS: u64 = 32;
/// The size of the shortlist, relative to the beam. At 230 or 500, the same time finds longer clears.
const SHORTLIST_PERCENT: usize = 330;
/// About so many positions of a beam are sampled to find which guesses make the shortlist.
const SAMPLE: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Node {
    tiles: Tiles,
    waste: i16,
    /// The swipes that do not just take the last one back, as a set of codes.
    onward: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub swipe: Swipe,
    /// Of the board after it.
    waste: i16,
}

const SWIPES: usize = Swipe::COUNT as usize;
const ALL_SWIPES: u32 = (1 << SWIPES) - 1;

pub(super) struct Search {
    layout: Layout,
    network: Network,
    policy: Policy,
    options: Options,
    moves_at_start: u16,
    tile_rank: i32,
    /// About how many moves too few there are to clear the board.
    shortfall: i32,
    floor: u32,
    next: NextMove,
}

/// What holds for every swipe from one beam.
#[derive(Default)]
struct NextMove {
    /// The score after it, by the count of tiles.
    scores: [u32; TILES + 1],
    /// With so many tiles or more after it, no line can beat the best so far.
    too_many_tiles: i32,
    /// How much waste matters, out of `MOVE`. What would come after the last move does not.
    weight_of_waste: i32,
    /// The highest guess at a rank that makes the shortlist.
    threshold: i32,
}

impl Search {
    /// The search, and its root.
    pub fn new(start: &Position, pass: Pass<'_>) -> (Self, Node) {
        let layout = Layout::new(start, pass.variant % ORIENTATIONS);
        let network = Network::new(Weights::fitted(), &layout);
        let dearer = (pass.variant / ORIENTATIONS % TILE_RANK_STEPS) as i32;
        let tiles = layout.tiles(start);
        let waste = network.waste(&tiles);
        // A wide search wastes about half of what the network expects.
        let needed = i32::from(tiles.count()) + waste / (2 * MOVE);
        let search = Self {
            layout,
            network,
            policy: Policy::new(policy::fitted(), &Views::new(start)),
            options: start.options(),
            moves_at_start: start.moves_left(),
            tile_rank: TILE_RANK + dearer * TILE_RANK_STEP,
            shortfall: (needed - i32::from(start.moves_left())).max(0),
            floor: pass.floor,
            next: NextMove::default(),
        };
        (search, Node { tiles, waste: narrowed(waste), onward: ALL_SWIPES })
    }

    #[inline(always)]
    fn rank(&self, tiles: i32, waste: i32) -> i32 {
        tiles * self.tile_rank + ((waste * self.next.weight_of_waste) >> MOVE.ilog2())
    }

    /// The policy's guess at the rank after each swipe, and the set of swipes that could still win.
    #[inline(always)]
    fn guesses(&self, node: &Node) -> ([i32; SWIPES], u32) {
        let changes = self.policy.guesses(&node.tiles);
        let counts = self.layout.counts_after(node.tiles);
        let (mut ranks, mut hopeful) = ([0; SWIPES], 0);
        for at in 0..SWIPES {
            let (count, waste) =
                (counts[at].into(), i32::from(node.waste) + i32::from(changes[at]));
            ranks[at] = if count == 0 { i32::MIN } else { self.rank(count, waste) };
        }
        for (at, &count) in counts.iter().enumerate() {
            hopeful |= u32::from(i32::from(count) < self.next.too_many_tiles) << at;
        }
        (ranks, hopeful & node.onward)
    }

    /// The guess that about `wanted` swipes from the beam are no worse than, if it has more.
    fn threshold(&self, beam: &[Node], wanted: usize) -> Option<i32> {
        let stride = beam.len().div_ceil(SAMPLE);
        let mut sample = Vec::new();
        cpu::vectorised(
            #[inline(always)]
            || {
                for node in beam.iter().step_by(stride) {
                    let (ranks, hopeful) = self.guesses(node);
                    sample.extend(swipes_in(hopeful).map(|swipe| ranks[usize::from(swipe.code())]));
                }
            },
        );
        let place = wanted / stride;
        (place < sample.len()).then(|| *sample.select_nth_unstable(place).1)
    }

    /// How much of a pass's width boards with so many tiles repay. On the way to a clear, the first
    /// moves are hard to rank and the last are easy, so width gains most in between.
    fn percent_of_width(&self, tiles: u8) -> usize {
        match tiles {
            _ if self.shortfall > 0 => 100,
            ..5 => 20,
            5..20 => 100,
            20..25 => 80,
            _ => 40,
        }
    }
}

impl Space for Search {
    type Node = Node;
    type Step = Step;

    const CANDIDATES_FOR_A_PLACE: usize = 1;
    const PARENTS_IN_A_TASK: usize = 64;

    fn prepare(&mut self, beam: &[Node], level: &mut Level) {
        let Some(moves_left) = self.moves_at_start.checked_sub(level.depth as u16 + 1) else {
            self.next.too_many_tiles = 0;
            return;
        };
        let (ahead, to_beat) = (i32::from(moves_left), self.floor.max(level.best_score));
        let can_win = |&tiles: &u8| ceiling(self.options, tiles, moves_left) > to_beat;
        self.next = NextMove {
            scores: std::array::from_fn(|tiles| {
                self.options.score((TILES - tiles) as u8, moves_left)
            }),
            too_many_tiles: (0..=TILES as u8).take_while(can_win).count() as i32,
            weight_of_waste: MOVE * ahead / (ahead + self.shortfall).max(1),
            threshold: i32::MAX,
        };
        level.width = level.width * self.percent_of_width(typical_count(beam)) / 100;
        let wanted = (level.width + SPARE_CANDIDATES) * SHORTLIST_PERCENT / 100;
        if let Some(threshold) = self.threshold(beam, wanted) {
            (self.next.threshold, level.offers_all) = (threshold, false);
        }
    }

    fn expand(&self, parent: &Node, offers: &mut Offers<Step>) {
        cpu::vectorised(
            #[inline(always)]
            || {
                let (guesses, hopeful) = self.guesses(parent);
                let mut liked = 0;
                for (at, &guess) in guesses.iter().enumerate() {
                    liked |= u32::from(guess <= self.next.threshold) << at;
                }
                for swipe in swipes_in(hopeful & liked) {
                    let tiles = self.layout.after(parent.tiles, swipe);
                    let (count, waste) = (tiles.count(), self.network.waste(&tiles));
                    let (score, rank) =
                        (self.next.scores[usize::from(count)], self.rank(count.into(), waste));
                    offers.offer(score, rank, || Step { swipe, waste: narrowed(waste) });
                }
            },
        );
    }

    #[inline]
    fn after(&self, parent: &Node, &Step { swipe, waste }: &Step) -> Node {
        let onward = ALL_SWIPES ^ 1 << swipe.opposite().code();
        Node { tiles: self.layout.after(parent.tiles, swipe), waste, onward }
    }

    #[inline]
    fn key(&self, node: &Node) -> u128 {
        node.tiles.0
    }
}

/// The mean count of tiles on a sample of a beam's boards.
fn typical_count(beam: &[Node]) -> u8 {
    let sample = beam.iter().step_by(beam.len().div_ceil(SAMPLE));
    let size = sample.len();
    (sample.map(|node| usize::from(node.tiles.count())).sum::<usize>() / size) as u8
}

/// The swipes in a set of codes.
#[inline(always)]
fn swipes_in(set: u32) -> impl Iterator<Item = Swipe> {
    bits(set.into()).filter_map(|code| Swipe::new(code as u8))
}

#[inline(always)]
fn narrowed(waste: i32) -> i16 {
    waste.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}
