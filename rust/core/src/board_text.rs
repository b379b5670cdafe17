//! Rows and cells as text. What a cell's text means is up to each game.

use crate::grid::{Cell, Colour};
use crate::keyboard::plain_text;
use crate::wording::{counted, quoted_ascii};

const ROW_ENDS: [char; 3] = ['/', '\n', '\r'];
/// Spreadsheets put quotes round cells.
const CELL_GAPS: [char; 7] = [' ', '\t', ',', ';', '|', '"', '\''];

/// Why a board is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BoardError(pub(crate) String);

/// Hands each cell's text to `read_cell`, which says whether it has the shape of the `examples`.
pub(crate) fn read<const WIDTH: u8>(
    text: &str,
    examples: &str,
    mut read_cell: impl FnMut(Cell<WIDTH>, &[u8]) -> Option<()>,
) -> Result<(), BoardError> {
    let width = usize::from(WIDTH);
    let text = plain_text(text);
    let rows = || text.split(ROW_ENDS).filter(|row| !is_heading(row) && !row.starts_with("```"));
    let height = rows().count();
    if height != width {
        return Err(BoardError(format!("the board has {}, not {width}", counted(height, "row"))));
    }
    let mut cells = Cell::<WIDTH>::all();
    for (number, row) in (1..).zip(rows()) {
        let row = without_label(row, number);
        let length = words(row).count();
        if length != width {
            let found = counted(length, "cell");
            return Err(BoardError(format!("row {number} of the board has {found}, not {width}")));
        }
        for (word, cell) in words(row).zip(&mut cells) {
            read_cell(cell, word.as_bytes()).ok_or_else(|| {
                let word = quoted_ascii(word);
                BoardError(format!("{cell} of the board is {word}, but cells look like {examples}"))
            })?;
        }
    }
    Ok(())
}

/// Whether it is blank, or the letters that [`draw`] puts over the columns.
fn is_heading(row: &str) -> bool {
    words(row)
        .zip(b'a'..=b'z')
        .all(|(word, letter)| word.as_bytes().eq_ignore_ascii_case(&[letter]))
}

fn without_label(row: &str, number: u8) -> &str {
    let rest = row.trim_start_matches(CELL_GAPS).strip_prefix(char::from(b'0' + number));
    rest.filter(|rest| rest.starts_with(CELL_GAPS)).unwrap_or(row)
}

/// Whether a line is meant as a row of some game's board, even one with a slip in it.
pub(crate) fn looks_like_row(line: &str) -> bool {
    const FEWEST_CELLS: usize = 4;
    let is_cell = |word: &&str| match word.trim_matches(['[', ']']).as_bytes() {
        &[first, second] => {
            Colour::from_letter(first).is_some()
                && (Colour::from_letter(second).is_some() || b"scSC".contains(&second))
        }
        _ => false,
    };
    let (cells, all) = (words(line).filter(is_cell).count(), words(line).count());
    all >= FEWEST_CELLS && (2 * cells > all || is_heading(line))
}

fn words(row: &str) -> impl Iterator<Item = &str> {
    row.split(CELL_GAPS).filter(|word| !word.is_empty())
}

pub(crate) fn write<const WIDTH: u8>(write_cell: impl Fn(Cell<WIDTH>, &mut String)) -> String {
    let mut text = String::with_capacity(4 * Cell::<WIDTH>::COUNT);
    for cell in Cell::<WIDTH>::all() {
        if cell.index() > 0 {
            text.push(if cell.column() == 0 { '/' } else { ' ' });
        }
        write_cell(cell, &mut text);
    }
    text
}

/// Checks that each of the first `colours` colours is found `expected` times among the `pieces`.
pub(crate) fn check_counts(
    pieces: impl Iterator<Item = Colour>,
    noun: &str,
    colours: usize,
    expected: usize,
) -> Result<(), BoardError> {
    let mut counts = [0; 7];
    pieces.for_each(|colour| counts[colour.index()] += 1);
    match Colour::all().zip(counts).take(colours).find(|&(_, count)| count != expected) {
        None => Ok(()),
        Some((colour, count)) => {
            let found = counted(count, &format!("{colour} {noun}"));
            Err(BoardError(format!("the board has {found}, not {expected}")))
        }
    }
}

/// The board with a letter over each column and a number beside each row.
pub(crate) fn draw(board: &str) -> String {
    let line = |label: String, cells: &mut dyn Iterator<Item = String>| {
        let cells: String = cells.map(|cell| format!("{cell:^4}")).collect();
        format!("{label} {cells}").trim_end().to_owned()
    };
    let letters = ('a'..).take(board.split('/').count());
    let mut lines = vec![line(" ".to_owned(), &mut letters.map(String::from))];
    for (number, row) in (1..).zip(board.split('/')) {
        lines.push(line(number.to_string(), &mut words(row).map(String::from)));
    }
    lines.join("\n")
}
