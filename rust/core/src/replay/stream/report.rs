//! Verdicts as lines of output. A million of them leave no time for `format!`.

use super::Place;
use crate::replay::{Verdict, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Coloured,
    /// One object a line.
    Json,
}

/// The lines for the verdicts of one file.
pub struct Report {
    style: Style,
    /// What every line begins with.
    opening: String,
    text: String,
}

impl Report {
    pub fn new(source: &str, style: Style) -> Self {
        let opening = match style {
            Style::Json => format!(r#"{{"source": {}, "index": "#, json::quote(source)),
            Style::Plain | Style::Coloured => format!("{}[", without_controls(source)),
        };
        Self { style, opening, text: String::new() }
    }

    pub fn add(&mut self, place: Place, verdict: &Verdict) {
        self.text.push_str(&self.opening);
        self.number(Some(place.index));
        match self.style {
            Style::Json => self.finish_object(place, verdict),
            Style::Plain | Style::Coloured => self.finish_line(place, verdict),
        }
        self.text.push('\n');
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn finish_line(&mut self, place: Place, verdict: &Verdict) {
        const GREEN: &str = "\x1b[32m";
        const BOLD_RED: &str = "\x1b[1;31m";
        const RESET: &str = "\x1b[0m";

        self.text.push(']');
        if !verdict.is_ok() && place.index > 0 {
            self.text.push_str(" at offset ");
            self.number(Some(place.offset));
        }
        let (colour, reset) = match (self.style, verdict.is_ok()) {
            (Style::Coloured, true) => (GREEN, RESET),
            (Style::Coloured, false) => (BOLD_RED, RESET),
            _ => ("", ""),
        };
        self.text.extend([": ", colour, verdict.code().name(), reset, ": "]);
        verdict.write_message(&mut self.text);
    }

    fn finish_object(&mut self, place: Place, verdict: &Verdict) {
        self.text.push_str(r#", "offset": "#);
        self.number(Some(place.offset));
        let ok = if verdict.is_ok() { "true" } else { "false" };
        self.text.extend([r#", "ok": "#, ok, r#", "code": ""#, verdict.code().name()]);
        self.text.push_str(r#"", "score": "#);
        self.number(verdict.score());
        self.text.push_str(r#", "move": "#);
        self.number(verdict.move_number());
        self.text.push_str(r#", "rule": "#);
        match verdict.rule() {
            Some(rule) => self.text.extend(["\"", rule.name(), "\""]),
            None => self.text.push_str("null"),
        }
        self.text.push_str(r#", "message": "#);
        match verdict.rejection() {
            Some(rejection) => self.text.push_str(&json::quote(&rejection.message)),
            // A good replay's message has nothing in it to escape.
            None => {
                self.text.push('"');
                verdict.write_message(&mut self.text);
                self.text.push('"');
            }
        }
        self.text.push('}');
    }

    fn number(&mut self, number: Option<impl itoa::Integer>) {
        let mut digits = itoa::Buffer::new();
        self.text.push_str(number.map_or("null", |number| digits.format(number)));
    }
}

fn without_controls(text: &str) -> String {
    let show = |symbol: char| match symbol.is_control() {
        true => symbol.escape_default().to_string(),
        false => symbol.to_string(),
    };
    text.chars().map(show).collect()
}
