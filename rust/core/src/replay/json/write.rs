//! Canonical msgpack to JSON.

use std::fmt::Write as _;

use serde_json::Value;

use crate::msgpack::{Reader, Token};
use crate::replay::encode::WriteError;
use crate::replay::fields;

pub fn write(canonical: &[u8]) -> Result<String, WriteError> {
    let entries = fields::entries(canonical)
        .map(|(key, value)| Ok(format!("{}: {}", quote(key), write_value("JSON", key, value)?)));
    Ok(format!("{{{}}}", entries.collect::<Result<Vec<_>, _>>()?.join(", ")))
}

/// One key's value as JSON. `form` is the name of what is being written, for the error.
pub fn write_value(form: &str, key: &str, value: &[u8]) -> Result<String, WriteError> {
    let mut json = String::new();
    match append(&mut Reader::new(value), &mut json) {
        Ok(()) => Ok(json),
        Err(unfit) => Err(WriteError::cannot_hold(form, key, &unfit)),
    }
}

/// A map as JSON, with words in place of each key or value that JSON cannot hold.
pub fn write_loosely(map: &[u8]) -> String {
    let mut reader = Reader::new(map);
    let entries = (0..reader.token().contents() / 2).map_while(|_| {
        let (key, value) = (Reader::new(reader.value(1).ok()?).token(), reader.value(1).ok()?);
        let (key, mut json) = (key.text().map_or(key.to_string(), str::to_owned), String::new());
        let written = append(&mut Reader::new(value), &mut json);
        Some(format!("{}: {}", quote(&key), written.map_or_else(|unfit| quote(&unfit), |()| json)))
    });
    format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
}

pub fn quote(text: &str) -> String {
    let mut quoted = String::new();
    push_quoted(&mut quoted, text);
    quoted
}

/// Appends a JSON string that is safe to print: JSON itself lets some control characters stand.
pub fn push_quoted(quoted: &mut String, text: &str) {
    let is_plain = |byte| (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\\');
    if text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        return quoted.extend(["\"", text, "\""]);
    }
    for symbol in Value::from(text).to_string().chars() {
        match symbol {
            '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                let _infallible = write!(quoted, "\\u{:04x}", u32::from(symbol));
            }
            printable => quoted.push(printable),
        }
    }
}

/// The error describes the value that JSON cannot hold.
fn append(reader: &mut Reader<'_>, json: &mut String) -> Result<(), String> {
    let token = reader.token();
    match token {
        Token::Nil => json.push_str("null"),
        Token::Bool(_) | Token::Int(_) | Token::Huge(_) => json.push_str(&token.to_string()),
        Token::Float(number) if number.is_finite() => json.push_str(&token.to_string()),
        Token::Str(_) => json.push_str(&quote(token.text().ok_or_else(|| token.to_string())?)),
        Token::Array(length) | Token::Map(length) => {
            let is_map = matches!(token, Token::Map(_));
            json.push(if is_map { '{' } else { '[' });
            for at in 0..length {
                json.push_str(if at > 0 { ", " } else { "" });
                if is_map {
                    append_key(reader, json)?;
                }
                append(reader, json)?;
            }
            json.push(if is_map { '}' } else { ']' });
        }
        unfit => return Err(unfit.to_string()),
    }
    Ok(())
}

fn append_key(reader: &mut Reader<'_>, json: &mut String) -> Result<(), String> {
    match reader.clone().token() {
        Token::Str(_) => append(reader, json).map(|()| json.push_str(": ")),
        other => Err(format!("{other} as a map's key")),
    }
}
