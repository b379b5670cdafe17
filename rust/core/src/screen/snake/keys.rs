//! Keys that stand for samples of a game's early moves.

use super::worth::{ENDS, LANDING, MoveClass};
use crate::screen::effects::{Effect, VIEWS, mix};

/// A key stands for a sample of a game's first so many moves that weighs so much.
/// Small samples of few moves outlive another ending, and the others are rare in a large field.
const SAMPLED_MOVES: [usize; 4] = [16, 20, 24, 28];
const SAMPLE_WEIGHTS: [u32; 5] = [10, 12, 14, 16, 22];

pub(super) fn sample_keys(effects: &[Effect], classes: &[MoveClass]) -> Vec<u64> {
    let mut keys = Vec::new();
    let mut ranked = Vec::new();
    for (row, sample_weight) in SAMPLE_WEIGHTS.into_iter().enumerate() {
        for (column, moves) in SAMPLED_MOVES.into_iter().enumerate() {
            let (number, view) = (row * SAMPLED_MOVES.len() + column, (row + column) % VIEWS);
            ranked.clear();
            ranked.extend(effects.iter().zip(classes).take(moves).filter_map(
                |(effect, &class)| {
                    let weight = weight(class, view)?;
                    let hash = mix(number as u64, effect.views[view]);
                    Some(((hash >> 32) as u32 / weight, hash, weight))
                },
            ));
            keys.extend(lowest_ranked(&mut ranked, sample_weight));
        }
    }
    keys
}

/// What a move weighs in a sample, if it may be in one: more for a rare move, but never so much
/// that it fills a sample. Splitting a slide adds a quiet one and shortens the other, so samples
/// of landings heed neither quiet slides nor distances.
fn weight(class: MoveClass, view: usize) -> Option<u32> {
    match (class, view) {
        (MoveClass::Link { was_prepared: false, .. }, _) | (MoveClass::QuietSlide, LANDING) => None,
        (MoveClass::Link { .. }, ENDS) => Some(2),
        (MoveClass::ScoringSlide { distance: 2 }, ENDS) => Some(4),
        (MoveClass::ScoringSlide { distance: 3.. }, ENDS) => Some(6),
        (MoveClass::QuietSlide, _) => Some(8),
        _ => Some(3),
    }
}

/// The hash of the lowest-ranked effects that have this weight together. A rank depends on its
/// effect alone, so games with most effects in common often draw the same sample.
fn lowest_ranked(ranked: &mut Vec<(u32, u64, u32)>, sample_weight: u32) -> Option<u64> {
    let (mut key, mut so_far) = (0, 0);
    while so_far < sample_weight {
        let lowest = (0..ranked.len()).min_by_key(|&at| ranked[at].0)?;
        let (_, hash, weight) = ranked.swap_remove(lowest);
        (key, so_far) = (mix(key, hash), so_far + weight);
    }
    Some(key)
}
