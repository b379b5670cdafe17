//! The search for Tile Wipeout. A small network guesses how many moves a board will waste.

pub mod layout;
pub(crate) mod likeness;
pub mod network;
mod reasons;

use plurisnake_core::wipeout::{Options, Position, Swipe, TILES};
use plurisnake_core::{Rules, cpu};

use crate::beam::{self, Offers, Space};
use crate::explanation::{Explanation, Turn};
use crate::search::{Ladder, Line, Pass, Solution, Solvable};
use layout::{Layout, ORIENTATIONS};
use network::{MOVE, Network, Weights};

/// What a tile adds to a rank. It is more than the one move that removes it, because the network
/// learned its waste from a narrow search, and a wide one wastes less.
pub const TILE_RANK: i32 = MOVE * 13 / 10;
/// When passes have used up the orientations, they go on with slightly dearer tiles.
const TILE_RANK_STEP: i32 = MOVE / 64;
const TILE_RANK_STEPS: u64 = 32;
/// With more tiles than this, making another hardly ever earns a place in a crowded beam.
const FEW_TILES: u8 = 6;

impl Solvable for Position {
    const LADDER: Ladder =
        Ladder { positions: 550_000.0, growth: 16, narrowest: 16, widest: 1 << 18 };
    const SCORE_COUNTS_MOVES: bool = true;
    const HAS_HARD_MOVES: bool = false;

    fn ceiling(&self) -> u32 {
        ceiling(self.options(), tiles_on(self), self.moves_left())
    }

    fn horizon(&self) -> u32 {
        /// Even a few tiles can take this many moves to bring to their gates.
        const ENDGAME: u32 = 12;
        (u32::from(tiles_on(self)) + ENDGAME).min(self.moves_left().into()).max(1)
    }

    fn reply_undoing(played: Self::Move<'_>) -> Option<Self::Move<'_>> {
        Some(played.opposite())
    }

    fn search(&self, pass: Pass<'_>) -> Solution {
        let layout = Layout::new(self, pass.variant % ORIENTATIONS);
        let network = Network::new(Weights::fitted(), &layout);
        let dearer = (pass.variant / ORIENTATIONS % TILE_RANK_STEPS) as i32;
        // A wide search wastes about half of what the network expects.
        let needed = i32::from(tiles_on(self)) + network.waste(&layout.tiles(self)) / (2 * MOVE);
        let space = Search {
            layout: &layout,
            network: &network,
            tile_rank: TILE_RANK + dearer * TILE_RANK_STEP,
            shortfall: (needed - i32::from(self.moves_left())).max(0),
            floor: pass.floor,
        };
        let outcome = beam::search(&space, self, pass);
        let line = Line::play(self, outcome.steps).expect("the search counts its moves");
        Solution { line, optimal: outcome.exhaustive }
    }

    fn explain_turn(first: &Turn<Self>, later: &[Turn<Self>]) -> Explanation {
        reasons::explain(first, later)
    }
}

pub fn tiles_on(position: &Position) -> u8 {
    TILES as u8 - position.empty()
}

/// The score if every move from now on removed a tile.
#[inline]
fn ceiling(options: Options, tiles: u8, moves_left: u16) -> u32 {
    let removed = moves_left.min(tiles.into());
    options.score(TILES as u8 - tiles + removed as u8, moves_left - removed)
}

struct Search<'a> {
    layout: &'a Layout,
    network: &'a Network,
    tile_rank: i32,
    /// About how many moves too few there are to clear the board.
    shortfall: i32,
    floor: u32,
}

impl Search<'_> {
    /// How much waste matters, out of `MOVE`. What would come after the last move does not.
    fn weight_of_waste(&self, moves_left: u16) -> i32 {
        let ahead = i32::from(moves_left);
        MOVE * ahead / (ahead + self.shortfall).max(1)
    }
}

impl Space for Search<'_> {
    type Position = Position;
    type Step = Swipe;

    const CANDIDATES_FOR_A_PLACE: usize = 2;
    const PARENTS_IN_A_TASK: usize = 32;

    fn expand(&self, parent: &Position, offers: &mut Offers<Swipe>) {
        let Some(moves_left) = parent.moves_left().checked_sub(1) else { return };
        let to_beat = self.floor.max(offers.best_score());
        let (now, options) = (tiles_on(parent), parent.options());
        let most = now + u8::from(now <= FEW_TILES || !offers.is_crowded());
        let can_win = |tiles| tiles <= most && ceiling(options, tiles, moves_left) > to_beat;
        let weight = self.weight_of_waste(moves_left);
        let offer = |swipe, tiles: u8, waste: i32| {
            let rank = i32::from(tiles) * self.tile_rank + waste * weight / MOVE;
            offers.offer(options.score(TILES as u8 - tiles, moves_left), rank, || swipe);
        };
        cpu::vectorised(
            #[inline(always)]
            || self.network.look_ahead(self.layout, &self.layout.tiles(parent), can_win, offer),
        );
    }

    fn after(&self, parent: &Position, &swipe: &Swipe) -> Position {
        let mut position = *parent;
        position.play(swipe).expect("only a position with moves left is expanded");
        position
    }

    fn key(&self, position: &Position) -> u128 {
        self.layout.tiles(position).key()
    }
}

#[cfg(test)]
mod tests;
