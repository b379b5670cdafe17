//! A line for each replay. Screening ends later, and adds to the few lines that it concerns.

use std::fmt::{Display, Write};
use std::io::{self, BufRead};

use serde_json::{Value, json};

use super::{Entry, Link, files};
use crate::replay::Verdict;
use crate::replay::stream::{Place, Report, Style};

pub const ROWS_FILE: &str = "rows";
pub const CSV_HEADER: &str = "source,index,offset,ok,code,score,move,rule,message,\
    player,stored_score,group,copy_of,shared,overlap\n";
/// The columns from `group` on.
const CSV_UNMARKED_END: &str = ",,,,\n";
const JSON_END: &str = "}\n";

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

pub enum FileRows {
    /// The very rows of `plurisnake verify --json`.
    Json(Report),
    Csv {
        source: String,
        text: String,
    },
}

impl FileRows {
    pub fn add(&mut self, place: Place, verdict: &Verdict) {
        match self {
            Self::Json(report) => report.add(place, verdict),
            Self::Csv { source, text } => {
                push_csv_verdict(text, source, place.index, Some(place.offset), verdict);
                text.extend([",,", CSV_UNMARKED_END]);
            }
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Json(report) => report.text(),
            Self::Csv { text, .. } => text,
        }
    }
}

impl RowForm {
    pub(super) fn for_file(self, source: &str) -> FileRows {
        match self {
            Self::Json => FileRows::Json(Report::new(source, Style::Json)),
            Self::Csv => FileRows::Csv { source: csv_text(source), text: String::new() },
        }
    }

    pub(super) fn of_entry(self, source: &str, entry: &Entry<'_>, verdict: &Verdict) -> String {
        let Entry { id, player, stored_score, .. } = entry;
        if self == Self::Csv {
            let mut row = String::new();
            push_csv_verdict(&mut row, &csv_text(source), *id, None, verdict);
            return format!("{row},{player},{stored_score}{CSV_UNMARKED_END}");
        }
        let members = [
            ("source", json!(source)),
            ("index", json!(id)),
            ("offset", Value::Null),
            ("ok", json!(verdict.is_ok())),
            ("code", json!(verdict.code().name())),
            ("score", json!(verdict.score())),
            ("move", json!(verdict.move_number())),
            ("rule", json!(verdict.rule().map(|rule| rule.name()))),
            ("message", json!(verdict.message())),
            ("player", json!(player)),
            ("stored_score", json!(stored_score)),
        ];
        let members = members.map(|(key, value)| format!(r#""{key}": {value}"#));
        format!("{{{}{JSON_END}", members.join(", "))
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
            Some((entries?.1, overlap.shared, json!((overlap.fraction() * 1e3).round() / 1e3)))
        });
        match (self, blame) {
            (Self::Csv, None) => format!(",{group},,,\n"),
            (Self::Csv, Some((earlier, shared, overlap))) => {
                format!(",{group},{earlier},{shared},{overlap}\n")
            }
            (Self::Json, None) => format!(r#", "group": {group}{JSON_END}"#),
            (Self::Json, Some((earlier, shared, overlap))) => format!(
                r#", "group": {group}, "copy_of": {earlier}, "shared": {shared}, "overlap": {overlap}{JSON_END}"#
            ),
        }
    }
}

/// The columns from `source` to `message`.
fn push_csv_verdict(
    out: &mut String,
    source: &str,
    index: u64,
    offset: Option<u64>,
    verdict: &Verdict,
) {
    fn push(out: &mut String, cell: Option<impl Display>) {
        out.push(',');
        if let Some(cell) = cell {
            write!(out, "{cell}").expect("a string takes any text");
        }
    }
    out.push_str(source);
    push(out, Some(index));
    push(out, offset);
    push(out, Some(verdict.is_ok()));
    push(out, Some(verdict.code()));
    push(out, verdict.score());
    push(out, verdict.move_number());
    push(out, verdict.rule());
    out.push(',');
    if verdict.is_ok() {
        // A good replay's message has nothing in it to escape.
        out.push('"');
        verdict.write_message(out);
        out.push('"');
    } else {
        out.push_str(&csv_text(&verdict.message()));
    }
}

/// A cell that stays on its line, and that a spreadsheet shows as text and never runs.
fn csv_text(text: &str) -> String {
    let mut cell = String::from('"');
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        cell.push('\'');
    }
    for symbol in text.chars() {
        match symbol {
            '"' => cell.push_str("\"\""),
            _ if symbol.is_control() => cell.extend(symbol.escape_default()),
            _ => cell.push(symbol),
        }
    }
    cell + "\""
}
