//! Taking one typed line apart.

use std::borrow::Cow;

use super::keys::is_known;
use crate::games::GameKind;
use crate::keyboard::{plain, plain_text};
use crate::moves::Moves;
use crate::options::Revision;
use crate::replay::fields::Key;

/// A line as it was meant to be typed. Names, notes and JSON keep their own characters.
pub fn plain_line(line: &str) -> Cow<'_, str> {
    if line.is_ascii() || line.starts_with('"') {
        return line.into();
    }
    let entry = line.split_once(|symbol| plain(symbol) == ':');
    let Some((typed_name, value)) = entry.filter(|(name, _)| !plain_text(name).contains('#'))
    else {
        return plain_text(line);
    };
    let name = joined(&plain_text(typed_name));
    let is_free =
        matches!(Key::from_name(name.as_bytes()), Some(Key::Player | Key::Ticket | Key::Meta));
    if !is_known(&name, Revision::LATEST) {
        format!("{typed_name}:{value}").into()
    } else if is_free || trim(value).starts_with(['"', '[', '{']) {
        format!("{name}:{value}").into()
    } else {
        plain_text(line)
    }
}

/// The key and the value of a `key: value` line. A key may be a JSON string.
pub fn split_entry(line: &str, revision: Revision) -> Option<(String, &str)> {
    let mut strings = serde_json::Deserializer::from_str(line).into_iter::<String>();
    if line.starts_with('"')
        && let Some(Ok(name)) = strings.next()
    {
        return Some((name, trim(trim(&line[strings.byte_offset()..]).strip_prefix(':')?)));
    }
    let (name, value) = line.split_once(':').filter(|(name, _)| !name.contains('#'))?;
    let joined = joined(name);
    if is_known(&joined, revision) {
        return Some((joined, trim(value)));
    }
    // Moves would be lost in an unknown key, as in `1: 3R`, so such a line is left to fail as moves.
    let listed = without_comment(value);
    let hides_moves = words(listed).next().is_some() && words(listed).all(is_move)
        || words(name).count() > 1 && words(name).any(is_move);
    (!hides_moves).then(|| (trim(name).to_owned(), trim(value)))
}

/// `move limit` is `move_limit`.
fn joined(name: &str) -> String {
    name.split(is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

pub fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(moves, _comment)| moves)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |symbol| is_blank(symbol) || symbol == ',' || symbol == ';';
    text.split(is_gap).filter(|word| !word.is_empty())
}

pub fn is_move(word: &str) -> bool {
    GameKind::ALL.into_iter().any(|game| Moves::new(game).push_text(word).is_ok())
}

/// White space, and the invisible marks that editors and pasting leave: a byte order mark, a
/// zero-width space, the marks of direction, and the Ctrl-Z that ends a DOS file.
fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{1a}')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}
