//! A person removes the tiles that are on offer, and is left with awkward ones. The solver passes
//! some by to prepare others, and its forecast of the game's length keeps falling.

use std::collections::HashMap;

use plurisnake_core::wipeout::{Position, Swipe};
use plurisnake_core::{Moves, Rules, cpu};

use super::layout::Layout;
use super::network::{MOVE, Network, Weights};
use super::tiles_on;
use crate::clues::{Clue, Likeness, Stretches};

/// A swipe starts with these points. It gains one for each move that it takes off the forecast.
const ALLOWANCE: f64 = 0.3;
/// It loses this much for each move by which another swipe would have done better, up to a limit.
const REGRET_COST: f64 = 0.5;
const MOST_REGRET: f64 = 1.5;
/// To have no tile to remove is the mark of a player who did not prepare.
const STUCK_COST: f64 = 1.0;
/// A swipe is hard to see when it passes a tile by, and yet is this near the best.
const HARD_REGRET: f64 = 0.5;
const HARD_BONUS: f64 = 0.3;
/// On a board that is made to be easy anyone does well, so points need hard moves to stand on.
const MOST_FOR_A_HARD_MOVE: f64 = 5.0;
/// A game that never had so many cells empty is not worth the network's time.
const LEAST_PROGRESS: u8 = 8;

pub(crate) fn of(start: &Position, moves: &Moves<'_>) -> Likeness {
    let (mut position, mut played, mut progress) = (*start, Vec::new(), 0);
    for (number, swipe) in (1..).zip(moves.iter::<Position>()) {
        if position.play(swipe).is_err() {
            break;
        }
        progress = position.empty().max(progress);
        add_or_cancel(&mut played, number, swipe);
    }
    if progress < LEAST_PROGRESS {
        return Likeness::default();
    }

    let layout = Layout::new(start, 0);
    let network = Network::new(Weights::fitted(), &layout);
    let mut stretches = Stretches::default();
    for (number, before, swipe) in without_loops(*start, &played) {
        stretches.add(cpu::vectorised(
            #[inline(always)]
            || clue(&network, &layout, number, &before, swipe),
        ));
    }
    let found = stretches.best(|_| true);
    Likeness {
        points: found.points.min(f64::from(found.hard_moves) * MOST_FOR_A_HARD_MOVE),
        ..found
    }
}

/// A swipe takes back its opposite if only parallel lines have moved since.
fn add_or_cancel(played: &mut Vec<(u16, Swipe)>, number: u16, swipe: Swipe) {
    let parallel = played.iter().rev().take_while(|(_, other)| other.is_row() == swipe.is_row());
    match parallel.map(|&(_, other)| other).position(|other| other == swipe.opposite()) {
        Some(since) => drop(played.remove(played.len() - 1 - since)),
        None => played.push((number, swipe)),
    }
}

/// Each swipe with the position before it, less those that only return to a position, or that go
/// round a line the long way.
fn without_loops(start: Position, played: &[(u16, Swipe)]) -> Vec<(u16, Position, Swipe)> {
    let turned = |mut position: Position, swipe| {
        position.turn(swipe);
        position
    };
    let mut positions = vec![start];
    for &(_, swipe) in played {
        positions.push(turned(positions[positions.len() - 1], swipe));
    }
    let last_visit: HashMap<&Position, usize> = positions.iter().zip(0..).collect();

    let (mut kept, mut at) = (Vec::new(), last_visit[&start]);
    while let Some(&(number, swipe)) = played.get(at) {
        let (before, onward) = (positions[at], last_visit[&positions[at + 1]]);
        let back = last_visit.get(&turned(before, swipe.opposite())).filter(|&&it| it > onward);
        kept.push((number, before, if back.is_some() { swipe.opposite() } else { swipe }));
        at = back.copied().unwrap_or(onward);
    }
    kept
}

#[inline(always)]
fn clue(network: &Network, layout: &Layout, number: u16, before: &Position, played: Swipe) -> Clue {
    let forecast = |tiles: u8, waste: i32| f64::from(tiles) + f64::from(waste) / f64::from(MOVE);
    let (board, tiles) = (layout.tiles(before), tiles_on(before));
    let (mut own, mut best, mut removes, mut could_remove) = (0.0, f64::INFINITY, false, false);
    network.look_ahead(
        layout,
        &board,
        |_| true,
        |swipe, left, waste| {
            best = best.min(forecast(left, waste));
            could_remove |= left < tiles;
            if swipe == played {
                (own, removes) = (forecast(left, waste), left < tiles);
            }
        },
    );
    let (saved, regret) = (forecast(tiles, network.waste(&board)) - own - 1.0, own - best);
    let is_hard = could_remove && !removes && regret < HARD_REGRET;
    let points = ALLOWANCE + saved - REGRET_COST * regret.min(MOST_REGRET)
        + HARD_BONUS * f64::from(is_hard)
        - STUCK_COST * f64::from(!could_remove);
    Clue { number, points, is_hard }
}
