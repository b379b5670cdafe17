//! The core's errors as exceptions.

use std::fmt::Display;

use plurisnake_core as core;
use pyo3::create_exception;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

create_exception!(
    plurisnake,
    IllegalMove,
    PyValueError,
    "A move broke a rule, and changed nothing. It has `rule`, `cell` and `move` (counted from 1)."
);
create_exception!(
    plurisnake,
    ReplayError,
    PyValueError,
    "The data is no replay, or names no puzzle. `code` is the verdict that it gets."
);

#[cold]
pub fn illegal_move(py: Python<'_>, illegal: Box<core::IllegalMove>) -> PyErr {
    with_attributes(py, IllegalMove::new_err(illegal.to_string()), |error| {
        error.setattr("rule", illegal.rule.name())?;
        error.setattr("cell", &illegal.cell)?;
        error.setattr("move", illegal.number)
    })
}

#[cold]
pub fn replay_error(py: Python<'_>, cause: impl Into<core::replay::ReplayError>) -> PyErr {
    let cause = cause.into();
    let error = ReplayError::new_err(cause.to_string());
    with_attributes(py, error, |error| error.setattr("code", cause.code().name()))
}

pub fn state_error(py: Python<'_>, cause: core::StateError) -> PyErr {
    match cause {
        core::StateError::WrongType { .. } => PyTypeError::new_err(cause.to_string()),
        core::StateError::WrongValue(_) => value_error(cause),
        core::StateError::Board(cause) => replay_error(py, cause),
    }
}

fn with_attributes(
    py: Python<'_>,
    error: PyErr,
    set: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<()>,
) -> PyErr {
    set(error.value(py)).err().unwrap_or(error)
}

#[cold]
pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// `{expected}, not {the value's type}`.
#[cold]
pub fn type_error(expected: impl Display, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().name() {
        _ if found.is_none() => PyTypeError::new_err(format!("{expected}, not None")),
        Ok(name) => PyTypeError::new_err(format!("{expected}, not {name}")),
        Err(error) => error,
    }
}
