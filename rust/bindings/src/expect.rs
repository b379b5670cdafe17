//! The argument `expect`: a `Puzzle`, or `ANY_PUZZLE`.

use plurisnake_core::replay::Expect;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::type_error;
use crate::puzzle::Puzzle;

const BOTH_WAYS: &str = "pass expect=Puzzle(game, seed=...), or expect=plurisnake.ANY_PUZZLE to \
                         accept whatever puzzle a replay's author chose";

/// The type of `ANY_PUZZLE`. As `expect`, it accepts the board and the rules that a replay's author
/// chose, however easy they are.
#[pyclass(module = "plurisnake", frozen)]
pub struct AnyPuzzle;

#[pymethods]
impl AnyPuzzle {
    fn __repr__(&self) -> &'static str {
        "ANY_PUZZLE"
    }

    /// A name makes `pickle` and `copy` give back the one instance.
    fn __reduce__(&self) -> &'static str {
        "ANY_PUZZLE"
    }
}

/// The argument as it was given. It is optional to PyO3 only so that the error for leaving it out
/// can show both ways to give it.
pub struct Argument<'a, 'py>(Option<Borrowed<'a, 'py, PyAny>>);

impl<'a, 'py> FromPyObject<'a, 'py> for Argument<'a, 'py> {
    type Error = std::convert::Infallible;

    #[inline]
    fn extract(value: Borrowed<'a, 'py, PyAny>) -> Result<Self, Self::Error> {
        Ok(Self(Some(value)))
    }
}

impl<'py> Argument<'_, 'py> {
    pub const MISSING: Self = Self(None);

    #[inline]
    pub fn required(&self) -> PyResult<&Bound<'py, PyAny>> {
        self.0.as_deref().ok_or_else(missing)
    }
}

#[inline(always)]
pub fn read<'a>(value: &'a Bound<'_, PyAny>) -> PyResult<Expect<'a>> {
    match value.cast_exact::<Puzzle>() {
        Ok(puzzle) => Ok(Expect::Puzzle(&puzzle.get().0)),
        Err(_) if value.is_exact_instance_of::<AnyPuzzle>() => Ok(Expect::AnyPuzzle),
        Err(_) => Err(type_error("expect must be a Puzzle or plurisnake.ANY_PUZZLE", value)),
    }
}

/// Raises what `verify` would for this `expect`, where `...` stands for a missing one.
#[pyfunction]
pub fn check_expect(expect: &Bound<'_, PyAny>) -> PyResult<()> {
    if expect.is(expect.py().Ellipsis()) { Err(missing()) } else { read(expect).map(drop) }
}

#[cold]
fn missing() -> PyErr {
    PyTypeError::new_err(format!("say which puzzle you expect: {BOTH_WAYS}"))
}
