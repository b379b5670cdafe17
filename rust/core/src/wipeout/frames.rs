//! A position and a swipe, as a renderer sees them.

use serde_json::{Value, json};

use super::position::{Piece, Position};
use super::swipe::{Cell, Swipe, WIDTH};
use crate::rules::Happening;

/// The size of a tile in the corner opposite its gate, where a gate's is 1.
const SMALLEST_SIZE: f64 = 0.45;

pub(super) fn keys(position: &Position) -> Value {
    let describe = |cell| {
        position.piece(cell).map(|piece| {
            json!({
                "colour": piece.colour.index(),
                "shape": shape(piece),
                "gate": piece.is_gate,
                "size": size(position, cell, piece),
            })
        })
    };
    let cells: Value = Cell::all().map(describe).collect();
    json!({ "moves_left": position.moves_left(), "empty": position.empty(), "cells": cells })
}

fn shape(piece: Piece) -> &'static str {
    if piece.is_circle { "circle" } else { "square" }
}

/// Falls in step with the straight distance to the gate of the piece's colour.
fn size(position: &Position, cell: Cell, piece: Piece) -> f64 {
    let is_home = |&gate: &Cell| position.piece(gate).is_some_and(|at| at.colour == piece.colour);
    let home = position.gates().into_iter().find(is_home).unwrap_or(cell);
    let distance = |rows: u8, columns: u8| f64::from(rows * rows + columns * columns).sqrt();
    let away = distance(home.row().abs_diff(cell.row()), home.column().abs_diff(cell.column()));
    let size = 1.0 - (1.0 - SMALLEST_SIZE) * away / distance(WIDTH - 1, WIDTH - 1);
    (size * 1000.0).round() / 1000.0
}

pub(super) fn happening(before: &Position, swipe: Swipe, after: &Position) -> Happening {
    let lane = before.lane(swipe);
    let (landing, hopper, gate) = (lane.ring[0], lane.ring[4], lane.gate.index());

    let along = |step| if swipe.is_forward() { step } else { WIDTH - 1 - step };
    let line: Value = (0..WIDTH).map(|step| swipe.cell(along(step)).index()).collect();
    let shifts: Value = lane.ring.windows(2).map(|to| [to[0].index(), to[1].index()]).collect();
    let direction = match (swipe.is_row(), swipe.is_forward()) {
        (true, false) => "left",
        (true, true) => "right",
        (false, false) => "up",
        (false, true) => "down",
    };
    let mut events = vec![
        json!({ "type": "shifted", "direction": direction, "line": line, "shifts": shifts }),
        json!({ "type": "hopped", "from": hopper.index(), "to": landing.index(), "gate": gate }),
    ];

    let tile_event = |kind: &str, tile: Piece| {
        let (cell, colour) = (landing.index(), tile.colour.index());
        json!({ "type": kind, "cell": cell, "colour": colour, "shape": shape(tile) })
    };
    let flipped = |cell: usize| json!({ "type": "flipped", "cell": cell });
    let look = |piece: Piece| format!("{} {}", piece.colour, shape(piece));
    let passed = before.piece(lane.gate).expect("a gate never moves");
    let (caption, result) = match (before.piece(hopper), after.piece(landing)) {
        (Some(tile), None) => {
            events.push(tile_event("removed", tile));
            let tile = look(tile);
            let result = format!("The {tile} matches its gate in colour and shape, and vanishes.");
            (format!("the {tile} matches its gate and vanishes"), result)
        }
        (Some(tile), Some(_)) => {
            events.extend([flipped(landing.index()), flipped(gate)]);
            let hop = format!("The {} hops the {} gate.", look(tile), look(passed));
            let caption =
                format!("{} hops the {} gate: both change shape", tile.colour, passed.colour);
            (caption, format!("{hop} No match, so both change shape."))
        }
        (None, _) => {
            events.push(tile_event("created", passed));
            let appears = format!("a new {} appears at {landing}", look(passed));
            let caption = format!("a gap hops the {} gate and becomes a tile", passed.colour);
            (caption, format!("An empty cell hops the gate, so {appears}."))
        }
    };
    let line = if swipe.is_row() { "Row" } else { "Column" };
    let narration = format!("{line} {} slides {direction}. {result}", &swipe.to_string()[..1]);
    Happening { events, caption, narration }
}
