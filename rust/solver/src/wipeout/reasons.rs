//! Why a swipe is good: the tile that it removes, and the next one that it prepares.

use plurisnake_core::Rules;
use plurisnake_core::wipeout::{Cell, Piece, Position};
use plurisnake_core::wording::counted;

use crate::explanation::{self, Explanation, cell, when};

type Turn = explanation::Turn<Position>;

/// A swipe that removes a tile is also credited with preparing one that goes within so many moves.
const SOON: usize = 2;
/// Fewer removals in a row than this are not worth a mention.
const SHORTEST_RUN: usize = 3;

pub(super) fn explain(first: &Turn, later: &[Turn]) -> Explanation {
    let Hop { from, to, gate } = Hop::of(first);
    if removes(first) {
        let tile = look(&first.before, from);
        let reason = if first.after.is_cleared() {
            format!("Removes the last tile, the {tile} at {from}.")
        } else {
            format!("Removes the {tile} at {from}, which matches its gate.")
        };
        let soon = &later[..later.len().min(SOON)];
        return Explanation::new(reason, [from, gate])
            .and(preparation(first, soon, true).or_else(|| run(later)));
    }
    let price = first.event("created").map(|_| {
        let tile = look(&first.after, to);
        Explanation::new(format!("That is worth the new {tile} at {to}."), [to])
    });
    preparation(first, later, false).unwrap_or_else(|| outcome(first, later)).and(price)
}

/// What passed the gate: a tile or an empty cell.
struct Hop {
    from: Cell,
    to: Cell,
    gate: Cell,
}

impl Hop {
    fn of(turn: &Turn) -> Self {
        let named = |key| turn.event("hopped").and_then(|event| cell(&event[key]));
        let [from, to, gate] = ["from", "to", "gate"].map(|key| named(key).expect("a swipe hops"));
        Self { from, to, gate }
    }
}

fn removes(turn: &Turn) -> bool {
    turn.event("removed").is_some()
}

/// Where the contents of a cell were before a swipe. `None` if the swipe made them.
fn source(turn: &Turn, place: Cell) -> Option<Cell> {
    let hop = Hop::of(turn);
    if place == hop.to {
        return turn.event("flipped").map(|_| hop.from);
    }
    let shift = turn.items("shifted", "shifts").find(|shift| cell(&shift[1]) == Some(place));
    shift.map_or(Some(place), |shift| cell(&shift[0]))
}

/// The earliest removal whose tile the first swipe moved, or whose gate it gave the right shape.
fn preparation(first: &Turn, later: &[Turn], is_extra: bool) -> Option<Explanation> {
    let hop = Hop::of(first);
    let mut removals = later.iter().enumerate().filter(|(_, turn)| removes(turn));
    removals.find_map(|(between, removal)| {
        let Hop { from, gate, .. } = Hop::of(removal);
        let place = later[..between].iter().rev().try_fold(from, |at, turn| source(turn, at))?;
        let origin = source(first, place)?;
        let tile = look(&first.before, origin);
        let flips_gate = |turn: &Turn| turn.before.piece(gate) != turn.after.piece(gate);

        let (action, mark) = if origin == hop.from {
            let shape = shape(&first.after, place);
            (format!("Turns the {tile} at {origin} into a {shape} at {place}"), place)
        } else if origin != place {
            let verb = if is_extra { "It also moves" } else { "Moves" };
            (format!("{verb} the {tile} from {origin} to {place}"), place)
        } else if flips_gate(first)
            && !later[..between].iter().any(flips_gate)
            && tile == look(&first.after, gate)
        {
            let (colour, shape) = (piece(&first.after, gate).colour, shape(&first.after, gate));
            let turned = format!("Turns the {colour} gate into a {shape}");
            (format!("{turned} to match the {tile} at {origin}"), gate)
        } else {
            return None;
        };
        let reason = format!("{action}, for {} to remove {}.", removal.text, when(between));
        Some(Explanation::new(reason, [origin, mark]))
    })
}

fn run(later: &[Turn]) -> Option<Explanation> {
    let length = 1 + later.iter().take_while(|turn| removes(turn)).count();
    let reason = format!("It is the first of {length} removals in a row.");
    (length >= SHORTEST_RUN).then_some(Explanation { reason, cells: Vec::new() })
}

/// For a swipe that leads to no removal in particular.
fn outcome(first: &Turn, later: &[Turn]) -> Explanation {
    let left = super::tiles_on(&later.last().unwrap_or(first).after);
    let (tiles, moves) = (counted(left.into(), "tile"), counted(later.len() + 1, "move"));
    Explanation {
        reason: format!("Begins a line that leaves {tiles} after {moves}."),
        cells: vec![],
    }
}

fn piece(position: &Position, cell: Cell) -> Piece {
    position.piece(cell).expect("an event said that a piece is here")
}

fn shape(position: &Position, cell: Cell) -> &'static str {
    if piece(position, cell).is_circle { "circle" } else { "square" }
}

/// Such as `red circle`.
fn look(position: &Position, cell: Cell) -> String {
    format!("{} {}", piece(position, cell).colour, shape(position, cell))
}
