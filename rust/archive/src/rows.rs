//! A line for each replay. Screening ends later, and adds to the few lines that it concerns.

use std::io::{self, BufRead};

use plurisnake_core::Scalar;
use plurisnake_core::replay::Field;

use crate::compare::Link;
use crate::files;
use crate::report::{ROW, Style};

pub const ROWS_FILE: &str = "rows";
/// The columns that follow a verdict's: a database's two, and then screening's.
const FURTHER: [&str; 6] = ["player", "stored_score", "group", "copy_of", "shared", "overlap"];
const CSV_UNMARKED_END: &str = ",,,,\n";
const JSON_END: &str = "}\n";

pub fn csv_header() -> String {
    [&["source", "index", "offset"][..], &ROW.map(Field::name), &FURTHER].concat().join(",") + "\n"
}

/// The further cells of a row that screening has not seen yet.
pub fn further_cells(
    player: Option<u64>,
    stored_score: Option<i64>,
) -> [(&'static str, Scalar<'static>); 6] {
    let mut cells = FURTHER.map(|key| (key, Scalar::Null));
    (cells[0].1, cells[1].1) = (Scalar::number(player), Scalar::number(stored_score));
    cells
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowForm {
    Json,
    Csv,
}

/// What screening found about one row.
pub struct Mark {
    pub row: u32,
    pub group: u32,
    pub link: Option<Link>,
}

impl RowForm {
    pub(crate) fn style(self) -> Style {
        if self == Self::Csv { Style::Csv } else { Style::Json }
    }

    /// The rows with the marks, which come in their order, added.
    pub(super) fn marked(
        self,
        rows: &[u8],
        marks: impl Iterator<Item = Mark>,
    ) -> io::Result<Vec<u8>> {
        let end = if self == Self::Csv { CSV_UNMARKED_END } else { JSON_END };
        let mut out = Vec::with_capacity(rows.len() + rows.len() / 8);
        let (mut rest, mut next_row) = (rows, 0);
        for mark in marks {
            for _ in next_row..=mark.row {
                rest.read_until(b'\n', &mut out)?;
            }
            next_row = mark.row + 1;
            out.truncate(out.strip_suffix(end.as_bytes()).ok_or_else(files::damaged)?.len());
            out.extend_from_slice(self.marked_end(&mark).as_bytes());
        }
        out.extend_from_slice(rest);
        Ok(out)
    }

    /// Who copied whom is said only where a server saw who came first.
    fn marked_end(self, Mark { group, link, .. }: &Mark) -> String {
        let blame = link.and_then(|Link { entries, overlap, .. }| {
            Some((entries?.1, overlap.shared, (overlap.fraction() * 1e3).round() / 1e3))
        });
        match (self, blame) {
            (Self::Csv, None) => format!(",{group},,,\n"),
            (Self::Csv, Some((earlier, shared, overlap))) => {
                format!(",{group},{earlier},{shared},{overlap:?}\n")
            }
            (Self::Json, None) => format!(r#", "group": {group}{JSON_END}"#),
            (Self::Json, Some((earlier, shared, overlap))) => format!(
                r#", "group": {group}, "copy_of": {earlier}, "shared": {shared}, "overlap": {overlap:?}{JSON_END}"#
            ),
        }
    }
}
