//! A line for a person to follow, which is not always the strongest, and the reason for it.

use plurisnake_core::Moves;

use crate::explanation::{Explanation, Turn};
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

/// Explains the first move of a line, or why to stop if it has none. An illegal move ends the line.
pub fn explain<P: Solvable>(position: &P, line: &Moves<'_>) -> Explanation {
    let mut current = *position;
    let turns: Vec<Turn<P>> =
        line.iter::<P>().map_while(|played| Turn::play(&mut current, played)).collect();
    let Some((first, later)) = turns.split_first() else {
        let reason = if position.is_cleared() {
            "The board is already clear."
        } else {
            "No move was found that scores more than stopping here."
        };
        return Explanation { reason: reason.to_owned(), cells: Vec::new() };
    };
    let mut explanation = P::explain_turn(first, later);
    explanation.cells.sort_unstable();
    explanation.cells.dedup();
    explanation
}
