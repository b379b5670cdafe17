//! A position and a swipe, as a renderer sees them.

use std::sync::OnceLock;

use super::position::{COLOURS, Piece, Position};
use super::swipe::{CELLS, Cell, Swipe, WIDTH};
use crate::data::{Data, Fields, fields};
use crate::rules::Happening;

/// The size of a tile in the corner opposite its gate, where a gate's is 1.
const SMALLEST_SIZE: f64 = 0.45;

pub(super) fn keys(position: &Position) -> Fields {
    let mut gates = position.gates();
    gates.sort_by_key(|&gate| position.piece(gate).map(Piece::byte));
    let cells = Cell::all().map(|cell| {
        position.piece(cell).map(|piece| describe(piece, cell, gates[piece.colour.index()]))
    });
    fields!(moves_left: position.moves_left(), empty: position.empty(), cells: Data::from_iter(cells))
}

/// A piece's record depends only on its byte and on how far it is from the `gate` of its colour.
fn describe(piece: Piece, cell: Cell, gate: Cell) -> Data {
    static RECORDS: [[OnceLock<Fields>; CELLS]; 2 * COLOURS] =
        [const { [const { OnceLock::new() }; CELLS] }; 2 * COLOURS];
    let (rows, columns) = (gate.row().abs_diff(cell.row()), gate.column().abs_diff(cell.column()));
    let record = &RECORDS[usize::from(piece.byte())][usize::from(rows * WIDTH + columns)];
    Data::Constant(record.get_or_init(|| {
        let (colour, size) = (piece.colour.index(), size(rows, columns));
        fields!(colour: colour, shape: piece.shape(), gate: piece.is_gate, size: size)
    }))
}

/// Falls in step with the straight distance to the gate of the piece's colour.
fn size(rows: u8, columns: u8) -> f64 {
    let distance = |rows: u8, columns: u8| f64::from(rows * rows + columns * columns).sqrt();
    let shrinkage = (1.0 - SMALLEST_SIZE) * distance(rows, columns);
    let size = 1.0 - shrinkage / distance(WIDTH - 1, WIDTH - 1);
    (size * 1000.0).round() / 1000.0
}

pub(super) fn happening(before: &Position, swipe: Swipe, after: &Position) -> Happening {
    let lane = before.lane(swipe);
    let (landing, hopper, gate) = (lane.ring[0], lane.ring[4], lane.gate.index());

    let along = |step| if swipe.is_forward() { step } else { WIDTH - 1 - step };
    let line: Data = (0..WIDTH).map(|step| swipe.cell(along(step)).index()).collect();
    let shift = |pair: &[Cell]| pair.iter().map(|cell| cell.index()).collect::<Data>();
    let shifts: Data = lane.ring.windows(2).map(shift).collect();
    let direction = match (swipe.is_row(), swipe.is_forward()) {
        (true, false) => "left",
        (true, true) => "right",
        (false, false) => "up",
        (false, true) => "down",
    };
    let mut events = vec![
        fields!(type: "shifted", direction: direction, line: line, shifts: shifts).into(),
        fields!(type: "hopped", from: hopper.index(), to: landing.index(), gate: gate).into(),
    ];

    let tile_event = |kind: &'static str, tile: Piece| {
        let (cell, colour) = (landing.index(), tile.colour.index());
        fields!(type: kind, cell: cell, colour: colour, shape: tile.shape()).into()
    };
    let flipped = |cell: usize| fields!(type: "flipped", cell: cell).into();
    let look = |piece: Piece| [piece.colour.name(), piece.shape()].join(" ");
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
