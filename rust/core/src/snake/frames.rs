//! A position and a move, as a renderer sees them.

use serde_json::{Value, json};

use super::{Cell, Kind, Move, Position};
use crate::Colour;

fn indices(cells: impl Iterator<Item = Cell>) -> Value {
    cells.map(Cell::index).collect()
}

pub(super) fn keys(position: &Position) -> Value {
    let squares: Value = Cell::all().map(|cell| position.square(cell).map(Colour::index)).collect();
    let circles: Value = Cell::all().map(|cell| position.circle(cell).index()).collect();
    let snakes: Value = position.snakes().map(|body| indices(body.cells())).collect();
    json!({ "energy": position.energy(), "squares": squares, "circles": circles, "snakes": snakes })
}

pub(super) fn events(before: &Position, next: Move<'_>) -> Vec<Value> {
    let mut after = *before;
    let mut circles = Vec::new();
    let outcome = match next.kind() {
        Kind::Link => after.link(next),
        Kind::Slide => after.slide(next, |from, to, colour| {
            circles.push([from.index(), to.index(), colour.index()]);
        }),
    };
    if outcome.is_err() {
        return Vec::new();
    }

    let colour = before.circle(next.cell(0)).index();
    let mut events = match before.snake_led_by(next.cell(0)) {
        None => vec![json!({ "type": "linked", "cells": indices(next.cells()), "colour": colour })],
        Some(body) => {
            let (body, steps) = (indices(body.cells()), indices(next.cells().skip(1)));
            vec![
                json!({ "type": "slid", "body": body, "steps": steps, "colour": colour }),
                json!({ "type": "teleported", "circles": circles }),
            ]
        }
    };
    let destroyed = before.standing() ^ after.standing();
    if destroyed != 0 {
        let cells = indices(Cell::each_in(destroyed));
        events.push(json!({ "type": "destroyed", "cells": cells, "colour": colour }));
    }
    events
}
