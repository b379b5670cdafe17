//! What links and slides do.
//!
//! A snake is known by the cells that were linked, in whichever direction. A slide is described by
//! its *ends*, the cells that the head left and reached, and by its *landing*, the cells where the
//! body came to rest. The route is in neither. Ends are the same when a loop swings the tail
//! elsewhere, and landings when the other end leads or a slide is split.

mod keys;
mod worth;

use self::worth::{ENDS, MoveClass};
use super::effects::{Reading, Screened, VIEWS, mix};
use crate::moves::Moves;
use crate::rules::Rules;
use crate::snake::{CELLS, Move, Position};

/// Shorter games get no keys for how they end, since independent players share those.
const LONG_GAME: usize = 14;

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
    fn read(&self, moves: &Moves<'_>) -> Reading {
        let (mut position, mut snakes) = (*self, Vec::new());
        let (mut classes, mut effects) = (Vec::new(), Vec::new());
        // Sums, since they are the same in any order.
        let (mut all_ends, mut all_destroyed) = (0u64, 0u64);
        for (number, next) in (1..).zip(moves.iter::<Position>()) {
            let before = position;
            if position.play(next).is_err() {
                break;
            }
            let (class, views) = describe(self, &before, next, &position, &mut snakes);
            all_ends = all_ends.wrapping_add(views[ENDS]);
            if let destroyed @ 1.. = before.standing() ^ position.standing() {
                all_destroyed = all_destroyed.wrapping_add(mix(0, destroyed));
            }
            effects.push(class.effect(number, views));
            classes.push(class);
        }

        let mut keys = keys::sample_keys(&effects, &classes);
        if effects.len() >= LONG_GAME {
            let last_landings = snakes.iter().map(Snake::landing).fold(0, u64::wrapping_add);
            keys.extend([all_ends, all_destroyed, last_landings]);
        }
        Reading {
            // Independent players do make the same links, but not in the same order.
            whole: effects.iter().fold(0, |hash, effect| mix(hash, effect.views[ENDS])),
            effects,
            keys,
            score: position.score(),
            is_cleared: position.is_cleared(),
        }
    }
}

fn describe(
    start: &Position,
    before: &Position,
    played: Move<'_>,
    after: &Position,
    snakes: &mut Vec<Snake>,
) -> (MoveClass, [u64; VIEWS]) {
    let ends = played.cells().next().zip(played.cells().next_back());
    let (first, last) = ends.expect("a legal move has cells");
    let moved = before.taken() ^ after.taken();
    let Some(snake) = snakes.iter_mut().find(|snake| snake.body & first.bit() != 0) else {
        snakes.push(Snake { linked: moved, body: moved });
        return (MoveClass::link(start, first, played), [mix(0, moved); VIEWS]);
    };

    snake.body ^= moved;
    let views = [mix(snake.linked, (first.index() * CELLS + last.index()) as u64), snake.landing()];
    (MoveClass::slide(before, first, last, after), views)
}
