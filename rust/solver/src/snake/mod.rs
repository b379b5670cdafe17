//! The search for PluriSnake. It tries every link, and the best slides of each snake.

pub mod evaluation;
pub(crate) mod likeness;
mod reasons;
mod slides;

use plurisnake_core::snake::{CELLS, Kind, Move, Position};
use plurisnake_core::{Rules, cpu};

use crate::beam::{self, Offers, Space};
use crate::explanation::{Explanation, Turn};
use crate::search::{Aim, Ladder, Line, Pass, Solution, Solvable};
use evaluation::{CLEARING, Evaluation, SALVAGING, Sets, Weights};
use slides::Reach;

/// Narrower passes keep to nearby slides, which are enough to clear most boards.
const FAR_REACH_WIDTH: usize = 40;
/// A pass that scores less is run again, with the weights for jammed boards.
const NEARLY_CLEAR: u32 = CELLS as u32 - 1;
/// Repeated passes add up to this much to each rank, at random.
const JITTER: u64 = 64;

impl Solvable for Position {
    const LADDER: Ladder = Ladder { positions: 4_000.0, growth: 3, narrowest: 4, widest: 1 << 13 };
    const SCORE_COUNTS_MOVES: bool = false;
    const HAS_HARD_MOVES: bool = true;

    fn ceiling(&self) -> u32 {
        if self.is_over() { self.score() } else { CELLS as u32 }
    }

    fn horizon(&self) -> u32 {
        /// Even a last square can take several moves, and a whole board about thirty.
        const ENDGAME: u32 = 6;
        self.standing().count_ones() / 2 + ENDGAME
    }

    /// Slides are found step by step, so they cost as much as there is room for them.
    fn work(&self) -> f64 {
        const LEAST_ROOM: u32 = 16;
        let room = (CELLS as u32 - self.taken().count_ones()).max(LEAST_ROOM);
        f64::from(self.horizon() * room) / CELLS as f64
    }

    fn search(&self, pass: Pass<'_>) -> Solution {
        let mut line =
            search_with(&CLEARING, self, Pass { meter: pass.meter.part(0.0, 0.5), ..pass });
        if line.score < NEARLY_CLEAR && pass.most_moves.is_none() {
            let pass = Pass { meter: pass.meter.part(0.5, 0.5), ..pass };
            line.raise(Some(search_with(&SALVAGING, self, pass)));
        }
        Solution { line, optimal: false }
    }

    fn explain_turn(first: &Turn<Self>, later: &[Turn<Self>]) -> Explanation {
        reasons::explain(first, later)
    }
}

pub fn search_with(weights: &Weights, start: &Position, pass: Pass<'_>) -> Line {
    let reach = match pass {
        Pass { aim: Aim::Easy, .. } => Reach::EASY,
        Pass { most_moves: Some(_), .. } => Reach::SHORTENING,
        Pass { width: ..FAR_REACH_WIDTH, .. } => Reach::NEAR,
        _ => Reach::FAR,
    };
    let mut space =
        Search { evaluation: Evaluation::new(weights, start), reach, variant: pass.variant };
    let codes = beam::search(&mut space, start, *start, pass).steps;
    Line::play(start, codes.iter().filter_map(|code| Move::new(code))).expect("each was played")
}

struct Search<'a> {
    evaluation: Evaluation<'a>,
    reach: Reach,
    variant: u64,
}

impl Search<'_> {
    #[inline(always)]
    fn offer(&self, parent: &Position, code: Vec<u8>, offers: &mut Offers<Vec<u8>>) {
        let child = self.after(parent, &code);
        let jitter = match self.variant {
            0 => 0,
            variant => beam::scramble(self.key(&child) ^ u128::from(variant)) % JITTER,
        };
        let rank = self.evaluation.rank(&child) + code.len() as i32 * slides::STEP_COST;
        offers.offer(child.score(), rank + jitter as i32, || code.clone());
    }
}

impl Space for Search<'_> {
    type Node = Position;
    /// A move's code.
    type Step = Vec<u8>;

    const CANDIDATES_FOR_A_PLACE: usize = 4;
    const PARENTS_IN_A_TASK: usize = 1;

    fn expand(&self, parent: &Position, offers: &mut Offers<Vec<u8>>) {
        if parent.is_cleared() {
            return;
        }
        cpu::vectorised(
            #[inline(always)]
            || {
                // Seven circles in a heap link in hundreds of orders, which mostly come to the same.
                let mut links = parent.links();
                links.sort_by_key(|link| (link.set(), link.head(), link.tail()));
                links.dedup_by_key(|link| (link.set(), link.head(), link.tail()));
                for link in links {
                    self.offer(parent, Move::code_of(Kind::Link, link.cells()), offers);
                }
                if parent.energy() == 0 {
                    return;
                }
                let sets = Sets::of(parent);
                for snake in parent.snakes() {
                    for code in slides::best(parent, &sets, snake, &self.evaluation, self.reach) {
                        self.offer(parent, code, offers);
                    }
                }
            },
        );
    }

    #[inline]
    fn after(&self, parent: &Position, code: &Vec<u8>) -> Position {
        let mut position = *parent;
        let played = Move::new(code).map(|next| position.play(next));
        assert_eq!(played, Some(Ok(())), "only legal moves are offered");
        position
    }

    /// It leaves out the circles, so that the beam does not fill with variations on one idea.
    fn key(&self, position: &Position) -> u128 {
        let high = position.standing() << u8::BITS | u64::from(position.energy());
        u128::from(high) << 64 | u128::from(position.taken())
    }
}

#[cfg(test)]
mod tests;
