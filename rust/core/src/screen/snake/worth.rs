//! How much a move says for a copy.
//!
//! Independent players make many of the same moves: the board offers few links, and everyone takes
//! the best one, or the nearest square. So a move's points say how unlikely it is, and a move that
//! is not shared costs points.

use crate::screen::effects::{Effect, VIEWS};
use crate::snake::{Body, Cell, Move, Position};

/// The views of a slide.
pub(super) const ENDS: usize = 0;
pub(super) const LANDING: usize = 1;

#[derive(Clone, Copy)]
pub(super) enum MoveClass {
    Link {
        /// Its circles were brought together, and not offered by the start board.
        was_prepared: bool,
        /// Another link would have destroyed more. A reordered copy has many of these.
        passes_over_better: bool,
    },
    ScoringSlide {
        /// How many cells from its start the head ends up.
        distance: u8,
    },
    QuietSlide,
}

impl MoveClass {
    pub fn link(
        start: &Position,
        before: &Position,
        first: Cell,
        link: Move<'_>,
        after: &Position,
    ) -> Self {
        let colour = start.circle(first);
        let destroyed = (before.standing() ^ after.standing()).count_ones();
        Self::Link {
            was_prepared: link.cells().any(|cell| start.circle(cell) != colour),
            passes_over_better: most_that_a_link_destroys(before) > destroyed,
        }
    }

    pub fn slide(before: &Position, from: Cell, to: Cell, after: &Position) -> Self {
        let distance = from.row().abs_diff(to.row()).max(from.column().abs_diff(to.column()));
        let is_quiet = before.standing() == after.standing();
        if is_quiet { Self::QuietSlide } else { Self::ScoringSlide { distance } }
    }
}

/// So many links before the first slide show a player who simply links whatever there is.
const LONG_OPENING: usize = 8;
/// Some players link at random, so no number of links that pass over better ones may make a copy.
const MOST_PASSES: u8 = 2;

pub(super) fn effects(classes: &[MoveClass], views: &[[u64; VIEWS]]) -> Vec<Effect> {
    let links_first =
        classes.iter().take_while(|class| matches!(class, MoveClass::Link { .. })).count();
    let routine = if links_first >= LONG_OPENING { links_first } else { 0 };
    let mut passes = 0;
    let effect = |(at, (&class, &views))| {
        let numbers = [at as u16 + 1; 2];
        let plain =
            Effect { views, moves: 1, numbers, points: 0, points_in_sequence: 0, penalty: 16 };
        match class {
            _ if at < routine => Effect { points_in_sequence: 1, ..plain },
            MoveClass::Link { was_prepared, passes_over_better } => {
                let is_telling = passes_over_better && passes < MOST_PASSES;
                passes += u8::from(is_telling);
                let points = 1 + u8::from(was_prepared) + 16 * u8::from(is_telling);
                Effect { points, points_in_sequence: 2, ..plain }
            }
            MoveClass::ScoringSlide { .. } => Effect { points: 3, ..plain },
            // The penalty is small, since a copier with energy to spare can add these at will.
            MoveClass::QuietSlide => Effect { points: 12, penalty: 4, ..plain },
        }
    };
    classes.iter().zip(views).enumerate().map(effect).collect()
}

/// Takes any group of loose circles that touch for one link, which nearly every group can be.
fn most_that_a_link_destroys(position: &Position) -> u32 {
    let loose_on_squares = Cell::each_in(position.standing() & !position.taken());
    let is_on_own_square = |&cell: &Cell| position.square(cell) == Some(position.circle(cell));
    let ripe: u64 = loose_on_squares.filter(is_on_own_square).map(Cell::bit).sum();
    let groups = Cell::each_in(ripe).map(|cell| group_of(position, cell));
    let linkable = groups.filter(|group| !group.is_power_of_two());
    linkable.map(|group| (group & ripe).count_ones()).max().unwrap_or(0)
}

/// The set of loose circles of one colour that are joined to this one.
fn group_of(position: &Position, first: Cell) -> u64 {
    let linkable_to = |cell| position.link_options(Body::default().grown(cell));
    let (mut group, mut newest) = (0, first.bit());
    while newest != 0 {
        group |= newest;
        newest = Cell::each_in(newest).fold(0, |around, cell| around | linkable_to(cell)) & !group;
    }
    group
}
