//! Reading and writing a replay in whichever form.

use super::encode::WriteError;
use super::form::Form;
use super::value::{MAX_BYTES, Replay};
use super::verdict::ReplayError;
use super::{decode, fields, json, text};
use crate::puzzle::Puzzle;

impl<'a> Replay<'a> {
    /// Reads msgpack or JSON.
    #[inline]
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, ReplayError> {
        Self::read(bytes, Form::of_value(bytes))
    }

    #[inline]
    pub fn read(bytes: &'a [u8], form: Form) -> Result<Self, ReplayError> {
        Self::read_beside(bytes, form, None)
    }

    /// A replay that names the seed of the `known` puzzle need not be dealt again.
    #[inline(always)]
    pub(super) fn read_beside(
        bytes: &'a [u8],
        form: Form,
        known: Option<&Puzzle>,
    ) -> Result<Self, ReplayError> {
        if bytes.len() > MAX_BYTES {
            return Err(ReplayError::over_limit());
        }
        match form {
            Form::Msgpack => decode::decode(bytes, known),
            Form::Json => json::read(bytes, known),
            Form::Text => text::read(bytes),
        }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, WriteError> {
        self.write_as("msgpack", Ok)
    }

    /// One line, without a line break.
    pub fn to_json(&self) -> Result<String, WriteError> {
        self.write_as("JSON", |canonical| json::write(&canonical))
    }

    pub fn to_text(&self) -> Result<String, WriteError> {
        self.write_as("text", |canonical| text::write(self, &canonical))
    }

    /// What it says as JSON, with every key present and its moves as text.
    pub fn describe(&self) -> String {
        let mut keys = serde_json::json!({
            "puzzle": self.puzzle.describe(),
            "moves": self.moves.texts(),
            "score": self.score,
            "times": self.times(),
            "checks": self.checks(),
            "player": self.player(),
            "ticket": self.ticket(),
            "fingerprint": self.fingerprint().to_string(),
        })
        .to_string();
        let meta = self.meta().map(|meta| json::write_loosely(&meta));
        keys.insert_str(
            keys.len() - 1,
            &format!(r#","meta":{}"#, meta.as_deref().unwrap_or("null")),
        );
        keys
    }

    /// Fails rather than lose a value, or write what would get another verdict.
    fn write_as<T: AsRef<[u8]>>(
        &self,
        form: &str,
        write: impl FnOnce(Vec<u8>) -> Result<T, WriteError>,
    ) -> Result<T, WriteError> {
        if let Some(key) = &self.reading.rounded_key {
            return Err(WriteError::cannot_hold(form, key, "a number beyond 64 bits"));
        }
        let written = write(self.canonical())?;
        if written.as_ref().len() <= MAX_BYTES {
            return Ok(written);
        }
        Err(self.too_large_for(form))
    }

    /// Blames the largest key, or the unknown keys if together they are much larger.
    #[cold]
    fn too_large_for(&self, form: &str) -> WriteError {
        let canonical = self.canonical();
        let sizes = fields::entries(&canonical).map(|(key, value)| (key.len() + value.len(), key));
        let (largest, key) = sizes.max().unwrap_or_default();
        let unknown: usize = self.unknown.iter().map(|(key, value)| key.len() + value.len()).sum();
        if unknown > 2 * largest {
            return WriteError::too_many_keys(form, self.unknown.len());
        }
        WriteError::cannot_hold(form, key, "so much that the replay would be over 1 MiB")
    }
}
