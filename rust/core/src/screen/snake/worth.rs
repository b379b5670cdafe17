//! How likely a player is to make a move unaided, before anything is known of the field.

use crate::screen::effects::{Effect, VIEWS};
use crate::snake::{Cell, Move, Position};

/// The views of a slide.
pub(super) const ENDS: usize = 0;
pub(super) const LANDING: usize = 1;

#[derive(Clone, Copy)]
pub(super) enum MoveClass {
    Link {
        /// Its circles were brought together, and not offered by the start board.
        was_prepared: bool,
    },
    ScoringSlide {
        /// How many cells from its start the head ends up.
        distance: u8,
    },
    QuietSlide,
}

impl MoveClass {
    pub fn link(start: &Position, first: Cell, link: Move<'_>) -> Self {
        let colour = start.circle(first);
        Self::Link { was_prepared: link.cells().any(|cell| start.circle(cell) != colour) }
    }

    pub fn slide(before: &Position, from: Cell, to: Cell, after: &Position) -> Self {
        let distance = from.row().abs_diff(to.row()).max(from.column().abs_diff(to.column()));
        let is_quiet = before.standing() == after.standing();
        if is_quiet { Self::QuietSlide } else { Self::ScoringSlide { distance } }
    }

    pub fn effect(self, number: u16, views: [u64; VIEWS]) -> Effect {
        let bits = match self {
            Self::Link { was_prepared: false } => 0.5,
            Self::Link { was_prepared: true } => 2.0,
            Self::ScoringSlide { distance: ..=1 } => 2.0,
            Self::ScoringSlide { .. } => 3.0,
            Self::QuietSlide => 5.0,
        };
        Effect { views, moves: 1, numbers: [number; 2], bits }
    }
}
