//! What links and slides do.
//!
//! A snake is known by the cells that were linked, in whichever direction. A slide is described by
//! its *ends*, the cells that the head left and reached, and by its *landing*: where the body came
//! to rest, and where it last destroyed a square. The route is in neither. Ends are the same when
//! a loop swings the tail elsewhere, and landings when the other end leads or a slide is split.

use super::keys::{Bands, KEYED_MOVES, Past};
use super::{Effect, Reading, Screened, mix};
use crate::snake::{CELLS, Cell, Kind, Position};
use crate::{Moves, Rules};

/// Counted in slides.
const LANDING_DEPTHS: [u32; 6] = [3, 4, 5, 7, 10, 16];
const TOUR_DEPTHS: [u32; 4] = [2, 3, 4, 5];
const TOUR_KEYS_PER_DEPTH: u64 = 4;
const OPENING_LENGTHS: [u32; 3] = [6, 10, 15];

/// A legal move, as sets of cells.
#[derive(Clone, Copy)]
struct Step {
    /// Snakes are numbered as they are linked.
    snake: usize,
    /// Empty for a link.
    left: u64,
    landed: u64,
    destroyed: u64,
    effect: Effect,
}

struct Snake {
    linked: u64,
    body: u64,
    last_scored_at: u64,
}

impl Screened for Position {
    const LEAST_SHARED: u32 = 6;

    fn read(&self, moves: &Moves<'_>) -> Reading {
        let (steps, end) = steps(*self, moves);
        let mut keys = landing_keys(&steps);
        keys.extend(tour_keys(&steps));
        keys.extend(set_keys(&steps));
        Reading {
            // Independent players do make the same links, but not in the same order.
            whole: steps.iter().fold(0, |hash, step| mix(hash, step.effect.views[0])),
            effects: steps.iter().map(|step| step.effect).collect(),
            keys,
            score: end.score(),
            is_cleared: end.is_over(),
        }
    }
}

fn steps(mut position: Position, moves: &Moves<'_>) -> (Vec<Step>, Position) {
    let mut steps = Vec::new();
    let mut snakes: Vec<Snake> = Vec::new();
    for next in moves.iter::<Position>() {
        let (standing, taken) = (position.standing(), position.taken());
        let Some((first, last)) = next.cells().next().zip(next.cells().next_back()) else { break };
        if position.play(next).is_err() {
            break;
        }
        let destroyed = standing ^ position.standing();
        let sliding = snakes.iter().position(|snake| snake.body & first.bit() != 0);
        let left = sliding.map_or(0, |at| snakes[at].body);
        let landed = position.taken() ^ taken ^ left;
        let views = if let Some(at) = sliding {
            let snake = &mut snakes[at];
            let ends = mix(snake.linked, (first.index() * CELLS + last.index()) as u64);
            let landing = mix(mix(snake.linked, snake.last_scored_at), landed);
            snake.body = landed;
            if destroyed != 0 {
                snake.last_scored_at = landed;
            }
            [ends, landing]
        } else {
            snakes.push(Snake { linked: landed, body: landed, last_scored_at: landed });
            [mix(0, landed); 2]
        };
        // The start board offers few links, and good players find the same ones.
        let effect = Effect { views, moves: 1, is_telling: next.kind() == Kind::Slide };
        let snake = sliding.unwrap_or(snakes.len() - 1);
        steps.push(Step { snake, left, landed, destroyed, effect });
    }
    (steps, position)
}

fn slides(steps: &[Step]) -> impl Iterator<Item = &Step> {
    steps.iter().filter(|step| step.effect.is_telling)
}

/// A key stands for a landing and all before it that rested on the same cells, and so on back.
/// No legal reordering changes that.
fn landing_keys(steps: &[Step]) -> Vec<u64> {
    let mut bands = Bands::new(LANDING_DEPTHS);
    let mut last_rest: [(Past, u64); CELLS] = [(0, 0); CELLS];
    for (at, step) in steps.iter().take(KEYED_MOVES).enumerate() {
        let own = (Past::from(step.effect.is_telling) << at, step.effect.views[1]);
        let (past, hash) = Cell::each_in(step.left | step.landed)
            .map(|cell| last_rest[cell.index()])
            .fold(own, |(past, hash), earlier| (past | earlier.0, mix(hash, earlier.1)));
        bands.offer(past.count_ones(), hash);
        Cell::each_in(step.landed).for_each(|cell| last_rest[cell.index()] = (past, hash));
    }
    bands.keys().collect()
}

/// A key stands for the ends of one snake's first few slides.
fn tour_keys(steps: &[Step]) -> impl Iterator<Item = u64> {
    let mut bands = [(); TOUR_KEYS_PER_DEPTH as usize].map(|()| Bands::new(TOUR_DEPTHS));
    let mut tours = [(0, 0); CELLS / 2];
    for step in slides(steps) {
        let (length, hash) = &mut tours[step.snake];
        (*length, *hash) = (*length + 1, mix(*hash, step.effect.views[0]));
        bands[(*hash % TOUR_KEYS_PER_DEPTH) as usize].offer(*length, *hash);
    }
    bands.into_iter().flat_map(Bands::keys)
}

/// A key stands for a set: the first few slides, all of them, or what each of them destroyed.
fn set_keys(steps: &[Step]) -> Vec<u64> {
    let mut keys = Vec::new();
    let (mut count, mut ends, mut destroyed) = (0, 0u64, 0u64);
    for step in slides(steps) {
        count += 1;
        ends = ends.wrapping_add(step.effect.views[0]);
        if step.destroyed != 0 {
            destroyed = destroyed.wrapping_add(mix(0, step.destroyed));
        }
        if OPENING_LENGTHS.contains(&count) {
            keys.push(ends);
        }
    }
    if count >= Position::LEAST_SHARED {
        keys.extend([ends, destroyed]);
    }
    keys
}
