//! Reading JSON, and saying what is wrong with it.

use serde::de::IgnoredAny;

use super::transcode::{Fault, transcode};
use crate::games::GameKind;
use crate::moves::Moves;
use crate::msgpack::{Reader, Writer};
use crate::puzzle::Puzzle;
use crate::replay::encoding::{checked_utf8, unmarked_utf8};
use crate::replay::fields::too_deep;
use crate::replay::value::{MAX_BYTES, Replay};
use crate::replay::verdict::ReplayError;
use crate::replay::{decode, hints};
use crate::wording::quoted;

pub fn read(bytes: &[u8], known: Option<&Puzzle>) -> Result<Replay<'static>, ReplayError> {
    if hints::is_unmarked_wide_text(bytes) {
        return Err(ReplayError::malformed(hints::UTF16_WITHOUT_BOM.to_owned()));
    }
    let mut transcoder = Transcoder::default();
    transcoder.json(&unmarked_utf8(bytes)?, 0)?;
    transcoder.into_replay(known)
}

/// One move, in any form that a JSON replay may give it.
pub fn read_move(game: GameKind, json: &[u8]) -> Result<Moves<'static>, ReplayError> {
    let mut moves = Moves::new(game);
    let pushed = moves.push_value(&mut Reader::new(&to_msgpack(json)?));
    pushed.map(|()| moves).map_err(|error| ReplayError::malformed(error.0))
}

/// One value in UTF-8, within a replay's limits.
pub fn to_msgpack(json: &[u8]) -> Result<Vec<u8>, ReplayError> {
    if json.len() > MAX_BYTES {
        return Err(ReplayError::too_large("the JSON is over 1 MiB".to_owned()));
    }
    let mut transcoder = Transcoder::default();
    transcoder.json(json, 0)?;
    Ok(transcoder.out.into_bytes())
}

#[derive(Default)]
pub struct Transcoder {
    pub out: Writer,
    /// The key whose value is being written, in the text form.
    pub key: String,
    rounded_key: Option<String>,
}

impl Transcoder {
    /// Writes one JSON value that lies inside `depth` arrays and maps, or nothing if it is invalid.
    pub fn json(&mut self, json: &[u8], depth: usize) -> Result<(), ReplayError> {
        let written = self.out.written();
        let outcome = transcode(json, depth, &mut self.out);
        // Only a fault before the first level too many comes first.
        let unread = if let Err(Fault::TooDeep(unread)) = outcome { unread } else { 0 };
        let error = match (checked_utf8(&json[..json.len() - unread]), outcome) {
            (Ok(_), Ok(rounded)) => {
                let key = rounded.map(|key| if depth == 0 { key } else { self.key.clone() });
                self.rounded_key = self.rounded_key.take().or(key);
                return Ok(());
            }
            (Err(error), _) => error,
            (_, Err(Fault::TooDeep(_))) => too_deep(),
            (Ok(text), Err(Fault::Invalid)) => invalid(text),
        };
        self.out.truncate(written);
        Err(error)
    }

    pub fn into_replay(self, known: Option<&Puzzle>) -> Result<Replay<'static>, ReplayError> {
        let mut replay = decode::decode(&self.out.into_bytes(), known)?.into_owned();
        replay.reading.rounded_key = self.rounded_key;
        Ok(replay)
    }
}

/// A line and a column say little about one long line, so the text there is shown too.
#[cold]
fn invalid(text: &str) -> ReplayError {
    let Err(error) = serde_json::from_str::<IgnoredAny>(text) else {
        return ReplayError::malformed("the JSON is invalid".to_owned());
    };
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let start = (0..error.column().max(1)).rfind(|&at| line.is_char_boundary(at)).unwrap_or(0);
    let found = match line[start..].trim_end() {
        rest if rest.is_empty() || error.is_eof() => String::new(),
        rest => format!(", where it has {}", quoted(rest)),
    };
    ReplayError::malformed(format!("the JSON is invalid: {error}{found}"))
}
