//! A person removes the tiles that are on offer, and is left with awkward ones. The solver passes
//! some by to prepare others, and its forecast of the game's length keeps falling.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use plurisnake_core::wipeout::{Position, Swipe};
use plurisnake_core::{Moves, Rules, cpu};

use super::layout::Layout;
use super::network::{MOVE, Network, Weights};
use super::tiles_on;
use crate::clues::{Clue, Likeness, best_stretch};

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

    let swipes: Vec<Swiped> = without_loops(*start, &played).into_iter().map(Swiped::new).collect();
    if !swipes.iter().any(Swiped::passes_a_tile_by) {
        return Likeness::default();
    }
    let judge = Judge::of(start);
    let found = cpu::vectorised(
        #[inline(always)]
        || judge.best_stretch(&swipes),
    );
    let points = found.points.min(f64::from(found.hard_moves) * MOST_FOR_A_HARD_MOVE);
    if points > 0.0 { Likeness { points, ..found } } else { Likeness::default() }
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

struct Swiped {
    number: u16,
    before: Position,
    after: Position,
    could_remove: bool,
}

impl Swiped {
    fn new((number, before, swipe): (u16, Position, Swipe)) -> Self {
        let board = before.position_bytes();
        // The last tile of a ring hops the gate, and goes if it is the gate's twin.
        let mut lanes = Swipe::all().map(|other| before.lane(other));
        let could_remove =
            lanes.any(|lane| board[lane.ring[4].index()] == board[lane.gate.index()]);
        Self { number, before, after: turned(before, swipe), could_remove }
    }

    fn passes_a_tile_by(&self) -> bool {
        self.could_remove && self.after.empty() <= self.before.empty()
    }

    /// It took `saved` moves off the forecast, and the best swipe would have taken `regret` more.
    fn clue(&self, saved: f64, regret: f64) -> Clue {
        let is_hard = self.passes_a_tile_by() && regret < HARD_REGRET;
        let points = ALLOWANCE + saved - REGRET_COST * regret.min(MOST_REGRET)
            + HARD_BONUS * f64::from(is_hard)
            - STUCK_COST * f64::from(!self.could_remove);
        Clue { number: self.number, points, is_hard }
    }
}

/// The solver's network for one start board.
struct Judge {
    start: Position,
    layout: Layout,
    network: Network,
}

impl Judge {
    /// Games come in runs on one puzzle, so each thread keeps its last.
    fn of(start: &Position) -> Rc<Self> {
        thread_local!(static LAST: Cell<Option<Rc<Judge>>> = const { Cell::new(None) });
        let judge = LAST.take().filter(|last| last.start == *start).unwrap_or_else(|| {
            let layout = Layout::new(start, 0);
            let network = Network::new(Weights::fitted(), &layout);
            Rc::new(Self { start: *start, layout, network })
        });
        LAST.set(Some(judge.clone()));
        judge
    }

    #[inline(always)]
    fn best_stretch(&self, swipes: &[Swiped]) -> Likeness {
        let mut forecasts = vec![self.forecast(&self.start)];
        for swiped in swipes {
            forecasts.push(self.forecast(&swiped.after));
        }
        let clue =
            |at: usize, regret| swipes[at].clue(forecasts[at] - forecasts[at + 1] - 1.0, regret);
        let settle =
            |at: usize| clue(at, forecasts[at + 1] - self.best_forecast(&swipes[at].before));
        let bounds = (0..swipes.len()).map(|at| clue(at, 0.0)).collect();
        best_stretch(bounds, 0.0, settle, |_| true).unwrap_or_default()
    }

    /// How many more moves the solver expects to need.
    #[inline(always)]
    fn forecast(&self, position: &Position) -> f64 {
        moves_for(tiles_on(position), self.network.waste(&self.layout.tiles(position)))
    }

    /// The forecast after the best swipe.
    fn best_forecast(&self, position: &Position) -> f64 {
        let (tiles, mut best) = (self.layout.tiles(position), f64::INFINITY);
        let visit = |_, left, waste| best = moves_for(left, waste).min(best);
        cpu::vectorised(
            #[inline(always)]
            || self.network.look_ahead(&self.layout, &tiles, visit),
        );
        best
    }
}

#[inline(always)]
fn moves_for(tiles: u8, waste: i32) -> f64 {
    f64::from(tiles) + f64::from(waste) / f64::from(MOVE)
}

fn turned(mut position: Position, swipe: Swipe) -> Position {
    position.turn(swipe);
    position
}
