//! A replay as text.

use super::keys::is_known;
use crate::moves::Moves;
use crate::msgpack::Reader;
use crate::replay::encode::WriteError;
use crate::replay::fields::{self, Key};
use crate::replay::json;
use crate::replay::value::Replay;

/// Moves go on to a new line rather than past this column.
const LINE_WIDTH: usize = 80;

pub fn write(replay: &Replay<'_>, canonical: &[u8]) -> Result<String, WriteError> {
    let (moves, revision) = (spell(&replay.moves), replay.puzzle.rules().revision());
    let mut text = String::new();
    for (name, value) in fields::entries(canonical) {
        let key = Key::from_name(name.as_bytes());
        let value = match key {
            Some(Key::Moves) if moves.is_some() => continue,
            Some(Key::Format | Key::Game | Key::Board) => {
                Reader::new(value).token().text().unwrap_or_default().to_owned()
            }
            _ => json::write_value("text", name, value)?,
        };
        let name = if is_known(name, revision) { name.to_owned() } else { json::quote(name) };
        text.push_str(&format!("{name}: {value}\n"));
    }
    let mut column = LINE_WIDTH;
    for word in moves.unwrap_or_default() {
        let fits = column + 1 + word.len() <= LINE_WIDTH;
        column = if fits { column + 1 + word.len() } else { word.len() };
        text.push(if fits { ' ' } else { '\n' });
        text.push_str(&word);
    }
    Ok(if text.ends_with('\n') { text } else { text + "\n" })
}

/// The moves as text. A link or slide of fewer than two cells has none, so such moves stay codes.
fn spell(moves: &Moves<'_>) -> Option<Vec<String>> {
    let mut again = Moves::new(moves.game());
    Some(moves.texts()).filter(|words| words.iter().all(|word| again.push_text(word).is_ok()))
}
