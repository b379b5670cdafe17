//! Verdicts as lines of output. A million of them leave no time for `format!`.

use plurisnake_core::Scalar;
use plurisnake_core::replay::{Field, Place, Verdict, push_json_string};

/// The fields of a verdict that a row has.
const ROW: [Field; 6] =
    [Field::Ok, Field::Code, Field::Score, Field::Move, Field::Rule, Field::Message];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Coloured,
    /// One object a line.
    Json,
    Csv,
}

/// The lines for the verdicts of one source.
pub struct Report {
    style: Style,
    /// What every line begins with.
    opening: String,
    text: String,
}

impl Report {
    pub fn new(source: &str, style: Style) -> Self {
        let mut opening = String::new();
        match style {
            Style::Json => {
                opening.push_str(r#"{"source": "#);
                push_json_string(&mut opening, source);
            }
            Style::Csv => push_csv_text(&mut opening, source),
            Style::Plain | Style::Coloured => {
                source.chars().for_each(|it| push_shown(&mut opening, it))
            }
        }
        Self { style, opening, text: String::new() }
    }

    pub fn add(&mut self, place: Place, verdict: &Verdict) {
        match self.style {
            Style::Json | Style::Csv => self.add_row(place.index, Some(place.offset), verdict, &[]),
            Style::Plain | Style::Coloured => self.add_line(place, verdict),
        }
    }

    /// A row with `more` cells at its end. JSON leaves out those of them that are null.
    pub(crate) fn add_row(
        &mut self,
        index: u64,
        offset: Option<u64>,
        verdict: &Verdict,
        more: &[(&str, Scalar<'_>)],
    ) {
        self.text.push_str(&self.opening);
        self.cell("index", &Scalar::number(Some(index)));
        self.cell("offset", &Scalar::number(offset));
        ROW.into_iter().for_each(|field| self.cell(field.name(), &verdict.field(field)));
        for (key, value) in more {
            if self.style == Style::Csv || *value != Scalar::Null {
                self.cell(key, value);
            }
        }
        self.text.push_str(if self.style == Style::Json { "}\n" } else { "\n" });
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    #[inline]
    fn cell(&mut self, key: &str, value: &Scalar<'_>) {
        let is_json = self.style == Style::Json;
        if is_json {
            self.text.extend([", \"", key, "\": "])
        } else {
            self.text.push(',')
        }
        match value {
            Scalar::Null => self.text.push_str(if is_json { "null" } else { "" }),
            Scalar::Flag(flag) => self.text.push_str(if *flag { "true" } else { "false" }),
            Scalar::Number(number) => self.text.push_str(itoa::Buffer::new().format(*number)),
            Scalar::Text(text) if is_json => push_json_string(&mut self.text, text),
            Scalar::Text(name) if key != Field::Message.name() => self.text.push_str(name),
            Scalar::Text(text) => push_csv_text(&mut self.text, text),
        }
    }

    fn add_line(&mut self, place: Place, verdict: &Verdict) {
        const GREEN: &str = "\x1b[32m";
        const BOLD_RED: &str = "\x1b[1;31m";
        const RESET: &str = "\x1b[0m";

        let mut digits = itoa::Buffer::new();
        self.text.extend([&self.opening, "[", digits.format(place.index), "]"]);
        if !verdict.is_ok() && place.index > 0 {
            self.text.extend([" at offset ", digits.format(place.offset)]);
        }
        let (colour, reset) = match (self.style, verdict.is_ok()) {
            (Style::Coloured, true) => (GREEN, RESET),
            (Style::Coloured, false) => (BOLD_RED, RESET),
            _ => ("", ""),
        };
        self.text.extend([
            ": ",
            colour,
            verdict.code().name(),
            reset,
            ": ",
            &verdict.message(),
            "\n",
        ]);
    }
}

/// A cell that stays on its line, and that a spreadsheet shows as text and never runs.
fn push_csv_text(out: &mut String, text: &str) {
    out.push('"');
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        out.push('\'');
    }
    for symbol in text.chars() {
        if symbol == '"' { out.push_str("\"\"") } else { push_shown(out, symbol) }
    }
    out.push('"');
}

#[inline]
fn push_shown(out: &mut String, symbol: char) {
    if symbol.is_control() { out.extend(symbol.escape_default()) } else { out.push(symbol) }
}
