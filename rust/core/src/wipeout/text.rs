//! Boards as text: `rs [bc] .. gs oc ts/…`.

use super::options::{MoveLimit, Options};
use super::position::{COLOURS, EMPTY, Piece, Position, TILES_OF_A_COLOUR};
use super::swipe::{CELLS, Cell, WIDTH};
use crate::board_text::{self, BoardError};
use crate::grid::Colour;
use crate::wording::counted;

impl Position {
    /// Reads any board that has its six gates in order, with any tiles around them.
    pub fn from_board(text: &str, moves_left: u16, options: Options) -> Result<Self, BoardError> {
        if moves_left > MoveLimit::MAX {
            return Err(BoardError(format!("at most {} moves can be left", MoveLimit::MAX)));
        }
        let mut cells = [EMPTY; CELLS];
        let mut gates = Vec::new();
        board_text::read(text, "rs, [bc] or ..", |cell: Cell, word| {
            if word != b".." {
                let piece = read_piece(word)?;
                cells[cell.index()] = piece.byte();
                gates.extend(piece.is_gate.then_some((cell, piece.colour)));
            }
            Some(())
        })?;
        check_one_gate_each(&gates, Cell::row, |row| format!("row {}", row + 1))?;
        check_one_gate_each(&gates, Cell::column, |at| {
            format!("column {}", char::from(b'a' + at))
        })?;
        board_text::check_counts(gates.iter().map(|&(_, colour)| colour), "gate", COLOURS, 1)?;
        Ok(Self::new(cells, std::array::from_fn(|row| gates[row].0.column()), moves_left, options))
    }
}

fn read_piece(word: &[u8]) -> Option<Piece> {
    let (colour, shape, is_gate) = match *word {
        [colour, shape] => (colour, shape, false),
        [b'[', colour, shape, b']'] => (colour, shape, true),
        _ => return None,
    };
    let colour = Colour::from_letter(colour).filter(|colour| colour.index() < COLOURS)?;
    let shape = b"sc".iter().position(|letter| letter.eq_ignore_ascii_case(&shape))?;
    Some(Piece { colour, is_circle: shape == 1, is_gate })
}

fn check_one_gate_each(
    gates: &[(Cell, Colour)],
    line_of: fn(Cell) -> u8,
    name: fn(u8) -> String,
) -> Result<(), BoardError> {
    (0..WIDTH).try_for_each(|line| {
        match gates.iter().filter(|&&(cell, _)| line_of(cell) == line).count() {
            1 => Ok(()),
            count => {
                let (line, found) = (name(line), counted(count, "gate"));
                Err(BoardError(format!("{line} of the board has {found}, not 1")))
            }
        }
    })
}

pub(super) fn read_start_board(text: &str, options: Options) -> Result<Position, BoardError> {
    let position = Position::from_board(text, options.move_limit.get(), options)?;
    if let Some(cell) = Cell::all().find(|&cell| position.piece(cell).is_none()) {
        return Err(BoardError(format!("{cell} is empty, but a start board is full")));
    }
    let tiles = Cell::all().filter_map(|cell| position.piece(cell)).filter(|piece| !piece.is_gate);
    board_text::check_counts(tiles.map(|tile| tile.colour), "tile", COLOURS, TILES_OF_A_COLOUR)?;
    Ok(position)
}

pub(super) fn write_board(position: &Position) -> String {
    board_text::write(|cell: Cell, text| match position.piece(cell) {
        None => text.push_str(".."),
        Some(piece) => {
            text.extend(piece.is_gate.then_some('['));
            text.extend([piece.colour.letter(), if piece.is_circle { 'c' } else { 's' }]);
            text.extend(piece.is_gate.then_some(']'));
        }
    })
}
