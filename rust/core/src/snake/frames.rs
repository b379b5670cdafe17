//! A position and a move, as a renderer sees them.

use super::geometry::Cell;
use super::moves::Move;
use super::position::Position;
use crate::data::{Data, Fields, fields};
use crate::grid::Colour;
use crate::rules::Happening;
use crate::wording::counted;

fn indices(cells: impl Iterator<Item = Cell>) -> Data {
    cells.map(Cell::index).collect()
}

pub(super) fn keys(position: &Position) -> Fields {
    let squares: Data = Cell::all().map(|cell| position.square(cell).map(Colour::index)).collect();
    let circles: Data = Cell::all().map(|cell| position.circle(cell).index()).collect();
    let snakes: Data = position.snakes().map(|body| indices(body.cells())).collect();
    fields!(energy: position.energy(), squares: squares, circles: circles, snakes: snakes)
}

pub(super) fn happening(before: &Position, played: Move<'_>, after: &Position) -> Happening {
    let (colour, destroyed) = (before.circle(played.cell(0)), before.standing() ^ after.standing());
    let broken = destroyed.count_ones() as usize;
    let squares = (broken > 0).then(|| counted(broken, &format!("{colour} square")));
    let mut happened = match before.snake_led_by(played.cell(0)) {
        None => link(played, colour, squares),
        Some(body) => slide(before, played, indices(body.cells()), colour, squares),
    };
    if broken > 0 {
        let cells = indices(Cell::each_in(destroyed));
        happened
            .events
            .push(fields!(type: "destroyed", cells: cells, colour: colour.index()).into());
        happened.caption += &format!(", breaking {}", counted(broken, "square"));
    }
    happened
}

fn link(played: Move<'_>, colour: Colour, broken: Option<String>) -> Happening {
    let (cells, earned) = (indices(played.cells()), played.cells().len() - 1);
    let circles = format!("{} {colour} circles link", earned + 1);
    let breaks =
        broken.map(|squares| format!(" It breaks {squares} under it.")).unwrap_or_default();
    Happening {
        events: vec![fields!(type: "linked", cells: cells, colour: colour.index()).into()],
        caption: format!("{circles} for {earned} energy"),
        narration: format!("{circles} into a snake and earn {earned} energy.{breaks}"),
    }
}

fn slide(
    before: &Position,
    played: Move<'_>,
    body: Data,
    colour: Colour,
    broken: Option<String>,
) -> Happening {
    let mut circles = Vec::new();
    let note = |from: Cell, to: Cell, colour: Colour| {
        circles.push(
            (from != to).then(|| Data::from_iter([from.index(), to.index(), colour.index()])),
        );
    };
    { *before }.slide(played, note).expect("it was legal when it was played");

    let (steps, last) = (indices(played.cells().skip(1)), played.cell(circles.len()));
    let distance = counted(circles.len(), "step");
    let stop = match broken {
        Some(squares) => format!("Where it stops, it breaks {squares}."),
        None => format!("It stops on no {colour} square."),
    };
    Happening {
        events: vec![
            fields!(type: "slid", body: body, steps: steps, colour: colour.index()).into(),
            fields!(type: "teleported", circles: Data::from_iter(circles)).into(),
        ],
        caption: format!("the {colour} snake crawls {distance}"),
        narration: format!(
            "The {colour} snake spends 1 energy to crawl {distance} to {last}. \
            Each circle in its way jumps to its tail. {stop}"
        ),
    }
}
