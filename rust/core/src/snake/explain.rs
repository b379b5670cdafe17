//! A refused move, in the player's terms.

use super::geometry::step;
use super::moves::{Kind, MAX_STEPS, Move};
use super::position::Position;
use crate::refusal::{Refusal, Rule};

pub(super) fn explain(
    position: &Position,
    refused: Move<'_>,
    refusal: Refusal,
) -> (Option<String>, String) {
    let cause = match (refusal.rule, refused.kind()) {
        (Rule::GameOver, _) => "the game is over, as no square is left".to_owned(),
        (Rule::TooShort, Kind::Link) => "a link needs at least two cells".to_owned(),
        (Rule::TooShort, Kind::Slide) => "a slide needs at least one step".to_owned(),
        (Rule::TooLong, _) => format!("a slide may have at most {MAX_STEPS} steps"),
        (Rule::NoEnergy, _) => "a slide costs 1 energy, and none is left".to_owned(),
        _ => {
            let cell = refused.cell(refusal.at.into());
            return (
                Some(cell.to_string()),
                format!("{cell} {}", fault(position, refused, refusal)),
            );
        }
    };
    (None, cause)
}

/// What is wrong with the cell that the refusal points at.
fn fault(position: &Position, refused: Move<'_>, refusal: Refusal) -> String {
    let at = usize::from(refusal.at);
    let (cell, previous) = (refused.cell(at), refused.cell(at.saturating_sub(1)));
    let colour = position.circle(cell);
    let was_taken = position.taken() & cell.bit() != 0;
    let slider = position.snake_led_by(refused.cell(0)).map_or(0, |body| body.set());
    match (refusal.rule, refused.kind()) {
        (Rule::NotAnEnd, _) if was_taken => format!("is in the middle of the {colour} snake"),
        (Rule::NotAnEnd, _) => "is a loose circle, not the end of a snake".to_owned(),
        (Rule::NotAdjacent, _) => format!("is not next to {previous}"),
        (Rule::MixedColours, _) => {
            format!("is {colour}, but {previous} is {}", position.circle(previous))
        }
        (Rule::LoopsBack, _) => "has been under the snake during this slide".to_owned(),
        (Rule::CrossesSnake, _) => {
            let crossed = position.circle(step(previous, cell).flank);
            format!("cannot be reached from {previous} without crossing the {crossed} snake")
        }
        (_, Kind::Link) if was_taken => format!("is already in the {colour} snake"),
        (_, Kind::Link) => "comes twice in the link".to_owned(),
        (_, Kind::Slide) if was_taken && slider & cell.bit() == 0 => {
            format!("is under the {colour} snake")
        }
        (_, Kind::Slide) => "is under the sliding snake itself".to_owned(),
    }
}
