//! A line for a person to follow, which is not always the strongest.

use crate::search::{Aim, Effort, Line, Solvable, solve_on};
use crate::watch::Watch;

/// A line with hard moves is advised only if it scores at least this much more.
const WORTH_HARD_MOVES: u32 = 2;

/// A strong line of easy moves, unless hard ones gain much more or are all that gains anything.
pub fn hint<P: Solvable>(position: &P, effort: Effort, watch: &Watch) -> Line {
    let easy = solve_on(position, Aim::Easy, effort, watch.meter()).line;
    let wanted = easy.score + if easy.moves.is_empty() { 1 } else { WORTH_HARD_MOVES };
    if !P::HAS_HARD_MOVES || wanted > position.ceiling() {
        return easy;
    }
    let strongest = solve_on(position, Aim::Score, effort, watch.meter()).line;
    if strongest.score >= wanted { strongest } else { easy }
}
