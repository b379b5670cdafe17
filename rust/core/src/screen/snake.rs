//! What links and slides do.
//!
//! A snake is known by the cells that were linked, in whichever direction. A slide is described by
//! its *ends*, the cells that the head left and reached, and by its *landing*, the cells where the
//! body came to rest. The route is in neither. Ends are the same when a loop swings the tail
//! elsewhere, and landings when the other end leads or a slide is split.
//!
//! Independent players make many of the same moves: the board offers few links, and everyone takes
//! the nearest square. So a move's points say how unlikely it is, and a move that is not shared
//! costs points.

use super::{Effect, Reading, Screened, VIEWS, mix};
use crate::snake::{CELLS, Cell, Move, Position};
use crate::{Moves, Rules};

/// The views of a slide.
const ENDS: usize = 0;
const LANDING: usize = 1;

/// A link that the start board offered, and one of circles that were brought together.
const OFFERED_LINK: u8 = 1;
const PREPARED_LINK: u8 = 2;
/// A slide that destroys a square, by how many cells from its start the head ends up.
const SCORING_SLIDE: [u8; 4] = [3, 3, 4, 6];
const QUIET_SLIDE: u8 = 12;
const PENALTY: u8 = 16;
/// A copier with energy to spare can add these at will.
const QUIET_SLIDE_PENALTY: u8 = 4;

/// A key stands for a sample of a game's first so many moves that is worth so many points.
/// Small samples of few moves outlive another ending, and the others are rare in a large field.
const SAMPLED_MOVES: [usize; 4] = [16, 20, 24, 28];
const SAMPLE_POINTS: [u32; 5] = [10, 12, 14, 16, 22];
/// No one move may fill a sample.
const MOST_SAMPLED_POINTS: u8 = 8;

struct Snake {
    linked: u64,
    body: u64,
}

impl Snake {
    fn landing(&self) -> u64 {
        mix(!self.linked, self.body)
    }
}

impl Screened for Position {
    const LEAST_POINTS: u32 = 56;
    const LEAST_POINTS_IN_ORDER: u32 = 22;

    fn read(&self, moves: &Moves<'_>) -> Reading {
        let (mut position, mut snakes) = (*self, Vec::new());
        let mut effects = Vec::new();
        // Sums, since they are the same in any order.
        let (mut all_ends, mut all_destroyed) = (0u64, 0u64);
        for next in moves.iter::<Position>() {
            let before = position;
            if position.play(next).is_err() {
                break;
            }
            let effect = describe(self, &before, next, &position, &mut snakes);
            all_ends = all_ends.wrapping_add(effect.views[ENDS]);
            if let destroyed @ 1.. = before.standing() ^ position.standing() {
                all_destroyed = all_destroyed.wrapping_add(mix(0, destroyed));
            }
            effects.push(effect);
        }

        let mut keys = sample_keys(&effects);
        if effects.iter().map(|it| u32::from(it.points)).sum::<u32>() >= Self::LEAST_POINTS {
            let last_landings = snakes.iter().map(Snake::landing).fold(0, u64::wrapping_add);
            keys.extend([all_ends, all_destroyed, last_landings]);
        }
        Reading {
            // Independent players do make the same links, but not in the same order.
            whole: effects.iter().fold(0, |hash, effect| mix(hash, effect.views[ENDS])),
            effects,
            keys,
            score: position.score(),
            is_cleared: position.is_over(),
        }
    }
}

fn describe(
    start: &Position,
    before: &Position,
    played: Move<'_>,
    after: &Position,
    snakes: &mut Vec<Snake>,
) -> Effect {
    let ends = played.cells().next().zip(played.cells().next_back());
    let (first, last) = ends.expect("a legal move has cells");
    let moved = before.taken() ^ after.taken();
    let Some(snake) = snakes.iter_mut().find(|snake| snake.body & first.bit() != 0) else {
        snakes.push(Snake { linked: moved, body: moved });
        let was_offered = played.cells().all(|cell| start.circle(cell) == start.circle(first));
        let points = if was_offered { OFFERED_LINK } else { PREPARED_LINK };
        return Effect { views: [mix(0, moved); 2], moves: 1, points, penalty: PENALTY };
    };

    snake.body ^= moved;
    let views = [mix(snake.linked, (first.index() * CELLS + last.index()) as u64), snake.landing()];
    if before.standing() == after.standing() {
        return Effect { views, moves: 1, points: QUIET_SLIDE, penalty: QUIET_SLIDE_PENALTY };
    }
    let points = SCORING_SLIDE[distance(first, last).min(SCORING_SLIDE.len() - 1)];
    Effect { views, moves: 1, points, penalty: PENALTY }
}

fn distance(from: Cell, to: Cell) -> usize {
    from.row().abs_diff(to.row()).max(from.column().abs_diff(to.column())).into()
}

fn sample_keys(effects: &[Effect]) -> Vec<u64> {
    let mut keys = Vec::new();
    let mut ranked = Vec::new();
    for (row, points) in SAMPLE_POINTS.into_iter().enumerate() {
        for (column, moves) in SAMPLED_MOVES.into_iter().enumerate() {
            let (number, view) = (row * SAMPLED_MOVES.len() + column, (row + column) % VIEWS);
            ranked.clear();
            ranked.extend(effects.iter().take(moves).filter_map(|effect| {
                let points = sampled_points(effect, view)?;
                let hash = mix(number as u64, effect.views[view]);
                Some(((hash >> 32) as u32 / u32::from(points), hash, points))
            }));
            keys.extend(lowest_ranked(&mut ranked, points));
        }
    }
    keys
}

/// What an effect is worth in a sample, if it may be in one. Splitting a slide adds a quiet one
/// and shortens the other, so samples of landings heed neither quiet slides nor distances.
fn sampled_points(effect: &Effect, view: usize) -> Option<u8> {
    match (effect.points, view) {
        (OFFERED_LINK, _) | (QUIET_SLIDE, LANDING) => None,
        (_, LANDING) => Some(SCORING_SLIDE[0]),
        (points, _) => Some(points.min(MOST_SAMPLED_POINTS)),
    }
}

/// The hash of the lowest-ranked effects that are worth `points` together. A rank depends on its
/// effect alone, so games with most effects in common often draw the same sample.
fn lowest_ranked(ranked: &mut Vec<(u32, u64, u8)>, points: u32) -> Option<u64> {
    let (mut key, mut worth) = (0, 0);
    while worth < points {
        let lowest = (0..ranked.len()).min_by_key(|&at| ranked[at].0)?;
        let (_, hash, its_points) = ranked.swap_remove(lowest);
        (key, worth) = (mix(key, hash), worth + u32::from(its_points));
    }
    Some(key)
}
