//! A replay as text.

use crate::replay::msgpack::Reader;
use crate::replay::{Key, Replay, WriteError, fields, json};
use crate::{Moves, Notation, with_rules};

/// Moves go on to a new line rather than past this column.
const LINE_WIDTH: usize = 80;

pub fn write(replay: &Replay<'_>, canonical: &[u8]) -> Result<String, WriteError> {
    let moves = with_rules!(replay.puzzle.kind(), P => spell::<P>(&replay.moves));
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
        let name = if key.is_some() { name.to_owned() } else { json::quote(name) };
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
fn spell<N: Notation>(moves: &Moves<'_>) -> Option<Vec<String>> {
    let reads_back = |word: &String| N::pack_text(word, &mut Vec::new()).is_ok();
    moves.iter::<N>().map(|next| Some(next.to_string()).filter(reads_back)).collect()
}
