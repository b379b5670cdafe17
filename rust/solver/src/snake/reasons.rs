//! Why a link or a slide is good: the squares that it breaks, and the later move that it prepares.

use plurisnake_core::snake::{Cell, Position};
use plurisnake_core::wording::{counted, listed};
use plurisnake_core::{Colour, Rules};

use crate::explanation::{self, Explanation, cell, when};

type Turn = explanation::Turn<Position>;

pub(super) fn explain(first: &Turn, later: &[Turn]) -> Explanation {
    let linked = cells(first, "linked", "cells");
    if linked.is_empty() { slide(first, later) } else { link(first, later, linked) }
}

fn link(first: &Turn, later: &[Turn], linked: Vec<Cell>) -> Explanation {
    let (colour, length) = (first.before.circle(linked[0]), linked.len());
    let breaks = breakage(first).map(|squares| format!(", and breaks {squares}"));
    let breaks = breaks.unwrap_or_default();
    let reason = format!("Links {length} {colour} circles for {} energy{breaks}.", length - 1);

    let (mut body, mut broken) = (set(&linked), Vec::new());
    for turn in later {
        let slid = set(&cells(turn, "slid", "body"));
        if slid == body {
            body = turn.after.taken() & !(turn.before.taken() ^ slid);
            broken.extend(cells(turn, "destroyed", "cells"));
        }
    }
    let future = if broken.is_empty() {
        let reason = "The energy is for another snake.".to_owned();
        let is_spent = later.iter().any(|turn| turn.after.energy() <= first.before.energy());
        is_spent.then_some(Explanation { reason, cells: Vec::new() })
    } else {
        let squares = counted(broken.len(), &format!("{colour} square"));
        Some(Explanation::new(format!("The new snake goes on to break {squares}."), broken))
    };
    Explanation::new(reason, linked).and(future)
}

fn slide(first: &Turn, later: &[Turn]) -> Explanation {
    let prepared = |verb| {
        let found = [gathering(first, later, verb), uncovering(first, later, verb)];
        found.into_iter().flatten().min_by_key(|&(between, _)| between).map(|(_, found)| found)
    };
    match breakage(first) {
        Some(squares) => {
            Explanation::new(format!("Breaks {squares}."), cells(first, "destroyed", "cells"))
                .and(prepared("It also moves"))
        }
        None => prepared("Moves").unwrap_or_else(|| outcome(first, later)),
    }
}

/// Such as `the last 2 red squares, at c3 and d4`, if the move broke any.
fn breakage(turn: &Turn) -> Option<String> {
    let broken = cells(turn, "destroyed", "cells");
    let colour = turn.before.square(*broken.first()?)?;
    let is_last = Cell::all().all(|cell| turn.after.square(cell) != Some(colour));
    let places = listed(broken.iter().map(Cell::to_string), "and");
    Some(match (is_last, broken.len()) {
        (true, 1) => format!("the last {colour} square, at {places}"),
        (true, count) => format!("the last {count} {colour} squares, at {places}"),
        (false, 1) => format!("the {colour} square at {places}"),
        (false, count) => format!("{count} {colour} squares, at {places}"),
    })
}

/// The earliest link that uses a circle where the slide left it, and the moves until then.
fn gathering(first: &Turn, later: &[Turn], verb: &str) -> Option<(usize, Explanation)> {
    // Where each circle that the slide moved lies, and where it began.
    let mut moved: Vec<(Cell, Cell)> = Vec::new();
    for (from, to) in teleports(first) {
        match moved.iter_mut().find(|(place, _)| *place == from) {
            Some((place, _)) => *place = to,
            None => moved.push((to, from)),
        }
    }
    moved.retain(|&(place, origin)| first.before.circle(place) != first.before.circle(origin));

    for (between, turn) in later.iter().enumerate() {
        let linked = cells(turn, "linked", "cells");
        if let Some(&(place, origin)) = moved.iter().find(|(place, _)| linked.contains(place)) {
            let (colour, link, when) = (first.after.circle(place), &turn.text, when(between));
            let reason = format!(
                "{verb} the {colour} circle from {origin} to {place}, for the link {link} {when}."
            );
            return Some((between, Explanation::new(reason, [origin, place])));
        }
        moved.retain(|&(place, _)| teleports(turn).all(|(from, _)| from != place));
    }
    None
}

/// The earliest breaking of a square that the snake lay on, and the moves until then.
fn uncovering(first: &Turn, later: &[Turn], verb: &str) -> Option<(usize, Explanation)> {
    let (left, own) = (first.before.taken() & !first.after.taken(), slider_colour(first));
    later.iter().enumerate().find_map(|(between, turn)| {
        let broken = set(&cells(turn, "destroyed", "cells"));
        let freed = Cell::each_in(broken & left).next()?;
        let colour = first.before.square(freed).filter(|&colour| colour != own)?;
        let reason = format!(
            "{verb} the {own} snake off the {colour} square at {freed}, which breaks {}.",
            when(between)
        );
        Some((between, Explanation::new(reason, [freed])))
    })
}

/// For a slide that leads to nothing in particular.
fn outcome(first: &Turn, later: &[Turn]) -> Explanation {
    let gain = later.last().unwrap_or(first).after.score() - first.before.score();
    let (colour, squares) = (slider_colour(first), counted(gain as usize, "square"));
    let reason = format!("Moves the {colour} snake aside, for a line that breaks {squares}.");
    Explanation::new(reason, cells(first, "slid", "body"))
}

fn slider_colour(slide: &Turn) -> Colour {
    slide.before.circle(cells(slide, "slid", "body")[0])
}

/// Where each circle in a slide's way was, and where it went.
fn teleports(turn: &Turn) -> impl Iterator<Item = (Cell, Cell)> {
    turn.items("teleported", "circles").filter_map(|jump| cell(&jump[0]).zip(cell(&jump[1])))
}

fn cells(turn: &Turn, kind: &str, key: &str) -> Vec<Cell> {
    turn.items(kind, key).filter_map(cell).collect()
}

fn set(cells: &[Cell]) -> u64 {
    cells.iter().fold(0, |set, cell| set | cell.bit())
}
