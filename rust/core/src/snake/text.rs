//! Boards as text: `rb .g pp …`.

use super::geometry::{CELLS, Cell};
use super::moves::Move;
use super::options::Options;
use super::position::{COLOURS, DESTROYED, Position};
use crate::board_text::{self, BoardError};
use crate::grid::Colour;
use crate::wording::shortened;

/// Links can add 42 more, and the energy must still fit its position byte.
const MAX_GIVEN_ENERGY: u8 = 200;

impl Position {
    /// Any position: a board whose colours have seven circles each, and the links of its snakes.
    pub fn from_board<'a>(
        text: &str,
        snakes: impl IntoIterator<Item = Move<'a>>,
        energy: u8,
        options: Options,
    ) -> Result<Self, BoardError> {
        let (mut squares, mut circles, mut standing) = ([DESTROYED; CELLS], [0; CELLS], 0);
        board_text::read(text, "rb or .g", |cell: Cell, word| {
            let &[square, circle] = word else { return None };
            circles[cell.index()] = Colour::from_letter(circle)?.0;
            if square != b'.' {
                squares[cell.index()] = Colour::from_letter(square)?.0;
                standing |= cell.bit();
            }
            Some(())
        })?;
        board_text::check_counts(circles.into_iter().map(Colour), "circle", COLOURS, COLOURS)?;

        let mut position = Self::new(squares, circles, standing, options);
        let mut earned = 0;
        for snake in snakes {
            let body = position.chain(snake).ok().filter(|body| body.length() >= 2);
            let body = body.ok_or_else(|| {
                let snake = shortened(&snake.to_string());
                BoardError(format!("the snake {snake} is no chain of loose circles of one colour"))
            })?;
            position.place(body);
            earned += body.length() - 1;
        }
        if energy > MAX_GIVEN_ENERGY + earned {
            return Err(BoardError(format!("the energy can be at most {MAX_GIVEN_ENERGY}")));
        }
        position.board.energy = energy;
        Ok(position)
    }
}

pub(super) fn read_start_board(text: &str, options: Options) -> Result<Position, BoardError> {
    let position = Position::from_board(text, [], 0, options)?;
    if let Some(cell) = Cell::all().find(|&cell| position.square(cell).is_none()) {
        return Err(BoardError(format!("{cell} has no square, but a start board has all 49")));
    }
    let squares = Cell::all().filter_map(|cell| position.square(cell));
    board_text::check_counts(squares, "square", COLOURS, COLOURS)?;
    Ok(position)
}

pub(super) fn write_board(position: &Position) -> String {
    board_text::write(|cell: Cell, text| {
        text.push(position.square(cell).map_or('.', Colour::letter));
        text.push(position.circle(cell).letter());
    })
}
