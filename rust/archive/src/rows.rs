//! A line for each replay. Screening ends later, and adds to the few lines that it concerns.

use std::io::{self, BufRead};

use plurisnake_core::Scalar;
use plurisnake_core::replay::Field;

use crate::compare::Link;
use crate::files;
use crate::report::{ROW, Style};

pub const ROWS_FILE: &str = "rows";
/// The columns that follow a verdict's: a database's two, and then screening's.
const FURTHER: [&str; 7] =
    ["player", "stored_score", "group", "copy_of", "shared", "overlap", "flags"];
/// The empty cells of a row that is in no group.
const CSV_UNMARKED: &str = ",,,,";

pub fn csv_header() -> String {
    [&["source", "index", "offset"][..], &ROW.map(Field::name), &FURTHER].concat().join(",") + "\n"
}

/// The further cells of a row, before copies are looked for.
pub fn further_cells(
    player: Option<u64>,
    stored_score: Option<i64>,
    flags: &[&str],
) -> [(&'static str, Scalar<'static>); 7] {
    let mut cells = FURTHER.map(|key| (key, Scalar::Null));
    (cells[0].1, cells[1].1) = (Scalar::number(player), Scalar::number(stored_score));
    if !flags.is_empty() {
        cells[6].1 = Scalar::Text(flags.join(" ").into());
    }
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
        let (last, unmarked) = if self == Self::Csv { (b',', CSV_UNMARKED) } else { (b'}', "") };
        let mut out = Vec::with_capacity(rows.len() + rows.len() / 8);
        let (mut rest, mut next_row) = (rows, 0);
        for mark in marks {
            for _ in next_row..=mark.row {
                rest.read_until(b'\n', &mut out)?;
            }
            next_row = mark.row + 1;
            // The marks go before JSON's closing brace, or before CSV's last cell.
            let end = out.iter().rposition(|&byte| byte == last).ok_or_else(files::damaged)?;
            let kept = out[..end].strip_suffix(unmarked.as_bytes()).ok_or_else(files::damaged)?;
            out.splice(kept.len()..end, self.cells(&mark).into_bytes());
        }
        out.extend_from_slice(rest);
        Ok(out)
    }

    /// Who copied whom is said only where a server saw who came first.
    fn cells(self, Mark { group, link, .. }: &Mark) -> String {
        let blame = link.and_then(|Link { entries, overlap, .. }| {
            Some((entries?.1, overlap.shared, (overlap.fraction() * 1e3).round() / 1e3))
        });
        match (self, blame) {
            (Self::Csv, None) => format!(",{group},,,"),
            (Self::Csv, Some((earlier, shared, overlap))) => {
                format!(",{group},{earlier},{shared},{overlap:?}")
            }
            (Self::Json, None) => format!(r#", "group": {group}"#),
            (Self::Json, Some((earlier, shared, overlap))) => format!(
                r#", "group": {group}, "copy_of": {earlier}, "shared": {shared}, "overlap": {overlap:?}"#
            ),
        }
    }
}
