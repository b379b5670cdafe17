//! Choosing among a snake's slides, of which there is no end.
//!
//! A slide costs the same however long it is, and every step moves a circle. So walks grow a step
//! at a time, and one goes on whenever it is the best yet to bring the head to its cell with its
//! squares covered. A walk may thus loop for as long as looping sorts the circles better, where
//! the rules let it.

use plurisnake_core::snake::{Body, CELLS, Cell, Kind, Move, Position, Slider};

use super::evaluation::{COLOURS, Evaluation, Sets, Subsets, TRACKED, Term};

/// What each step adds to a rank, so that of two equal slides the shorter wins.
pub(super) const STEP_COST: i32 = 1;

/// How hard to look.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    steps: i32,
    /// Whether walks also differ by how soon the tail will leave a covered square.
    by_age: bool,
}

impl Reach {
    /// What a person can follow.
    pub const EASY: Self = Self::within(6);
    pub const NEAR: Self = Self::within(12);
    /// Its clears are as short as those of `FAR`, in 60% of the time.
    pub const SHORTENING: Self = Self::within(24);
    pub const FAR: Self = Self { steps: 48, by_age: true };

    pub const fn within(steps: i32) -> Self {
        Self { steps, by_age: false }
    }
}

#[derive(Clone, Copy)]
struct Walk {
    slider: Slider,
    loose: [u64; COLOURS],
    /// The change in the rank of the loose circles.
    sorting: i32,
    /// Its last cell in the list of footprints.
    footprint: usize,
}

/// A cell that a head entered, and the index of the footprint before. A first one has none.
type Footprint = (Cell, Option<usize>);

/// The best walk yet of one kind.
#[derive(Clone, Copy)]
struct Record {
    rank: i32,
    /// Where its footprint is. It is also at this place among the walks.
    footprint: u32,
}

impl Record {
    const NONE: Self = Self { rank: i32::MAX, footprint: 0 };
}

/// The codes of a snake's best slides: one for each set of squares that it can destroy, or none.
#[inline(always)]
pub(super) fn best(
    position: &Position,
    sets: &Sets,
    snake: Body,
    evaluation: &Evaluation<'_>,
    reach: Reach,
) -> Vec<Vec<u8>> {
    let targets = sets.squares[position.circle(snake.head()).index()];
    let foreign = position.standing() & !targets;
    let ends = [snake.head(), snake.tail()].map(|end| position.slider(end).expect("it is an end"));
    let exits = exits(position, ends[0]);
    let subsets = Subsets::of(targets);
    let covers = 1 << (targets.count_ones() as usize).min(TRACKED);
    let ages = if reach.by_age { usize::from(snake.length()) } else { 1 };

    let mut by_cover = vec![Record::NONE; covers];
    let mut by_kind = vec![Record::NONE; covers * ages * CELLS];
    let mut footprints: Vec<Footprint> = Vec::new();
    let mut walks = Vec::new();
    for slider in ends {
        walks.push(Walk { slider, loose: sets.loose, sorting: 0, footprint: footprints.len() });
        footprints.push((slider.body().head(), None));
    }

    let mut longer: Vec<Walk> = Vec::new();
    for steps in 1..=reach.steps {
        let first_new = footprints.len();
        for walk in &walks {
            let (head, tail) = (walk.slider.body().head(), walk.slider.body().tail());
            for cell in Cell::each_in(exits[head.index()] & !position.in_own_way(walk.slider)) {
                let colour = walk.loose.iter().position(|set| set & cell.bit() != 0).unwrap_or(0);
                let moved = walk.loose[colour] ^ cell.bit() ^ tail.bit();
                let sorting = walk.sorting + evaluation.circles(sets, colour, moved)
                    - evaluation.circles(sets, colour, walk.loose[colour]);
                let slider = walk.slider.stepped(cell);
                let body = slider.body();
                let covered = body.set() & targets;
                let rank = sorting
                    + evaluation.weigh(Term::Square, (targets ^ covered).count_ones())
                    + evaluation.burial(body.set() & foreign, covered == targets)
                    + steps * STEP_COST;

                let cover = subsets.number(covered);
                let age = if reach.by_age { age(body, covered) } else { 0 };
                let record = &mut by_kind[(cover * ages + age) * CELLS + cell.index()];
                if rank >= record.rank {
                    continue;
                }
                // It takes the place of a walk of its kind and length, if there is one.
                let at = Some(record.footprint as usize).filter(|&at| at >= first_new);
                let footprint = at.unwrap_or(footprints.len());
                let mut next = Walk { slider, loose: walk.loose, sorting, footprint };
                next.loose[colour] = moved;
                put(&mut footprints, footprint, (cell, Some(walk.footprint)));
                put(&mut longer, footprint - first_new, next);
                *record = Record { rank, footprint: footprint as u32 };
                if rank < by_cover[cover].rank {
                    by_cover[cover] = *record;
                }
            }
        }
        std::mem::swap(&mut walks, &mut longer);
        longer.clear();
    }
    let found = by_cover.iter().filter(|record| record.rank < Record::NONE.rank);
    found.map(|record| code(&footprints, record.footprint as usize)).collect()
}

/// Where a head may step from each cell, were its own body not in the way.
#[inline(always)]
fn exits(position: &Position, slider: Slider) -> [u64; CELLS] {
    let mut exits = [0; CELLS];
    for cell in Cell::each_in(!position.taken() | slider.body().set()) {
        exits[cell.index()] = position.step_options(slider.bare_head(cell));
    }
    exits
}

/// How far behind the head the last covered square is.
#[inline(always)]
fn age(body: Body, covered: u64) -> usize {
    let behind = body.cells().enumerate().filter(|(_, cell)| covered & cell.bit() != 0);
    behind.last().map_or(0, |(age, _)| age)
}

/// Replaces the item at this place, or adds it if the place is the end.
#[inline(always)]
fn put<T>(items: &mut Vec<T>, at: usize, item: T) {
    match items.get_mut(at) {
        Some(old) => *old = item,
        None => items.push(item),
    }
}

fn code(footprints: &[Footprint], last: usize) -> Vec<u8> {
    let trail = std::iter::successors(Some(last), |&at| footprints[at].1);
    let cells: Vec<Cell> = trail.map(|at| footprints[at].0).collect();
    Move::code_of(Kind::Slide, cells.into_iter().rev())
}
