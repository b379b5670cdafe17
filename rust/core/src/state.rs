//! A position as plain data, which a host may have had from anyone.

use serde_json::{Map, Value};

use crate::board_text::BoardError;

pub type State = Map<String, Value>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StateError {
    #[error("{key} must be {expected}")]
    WrongType { key: &'static str, expected: String },
    #[error("{0}")]
    WrongValue(String),
    #[error(transparent)]
    Board(#[from] BoardError),
}

/// One key of a state, which `read` turns down if it is not what is `expected`.
pub(crate) fn state_key<'a, T>(
    state: &'a State,
    key: &'static str,
    expected: impl ToString,
    read: impl FnOnce(&'a Value) -> Option<T>,
) -> Result<T, StateError> {
    let missing = || StateError::WrongValue(format!("the state has no {key}"));
    let value = state.get(key).ok_or_else(missing)?;
    read(value).ok_or_else(|| StateError::WrongType { key, expected: expected.to_string() })
}

/// A count, where any that does not fit becomes `too_many`, for the game to refuse with its limit.
pub(crate) fn state_count<T: TryFrom<u64>>(
    state: &State,
    key: &'static str,
    too_many: T,
) -> Result<T, StateError> {
    let number =
        state_key(state, key, "a whole number", |it| it.as_number().filter(|it| !it.is_f64()))?;
    Ok(number.as_u64().and_then(|number| number.try_into().ok()).unwrap_or(too_many))
}
