//! Plain values between Python and the core.

use std::fmt::Display;
use std::iter::Take;

use plurisnake_core::msgpack::{Reader, Token};
use plurisnake_core::replay::MAX_BYTES;
use plurisnake_core::{GameKind, Scalar};
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyBytes, PyDict, PyFloat, PyIterator, PyList, PyMemoryView, PyString, PyTuple,
};
use pyo3::{IntoPyObjectExt, intern};
use serde_json::Value;

use crate::errors::{type_error, value_error};

/// The items of something that a replay would hold, and that may never end.
///
/// It stops where no replay could hold more, so whatever judges the items refuses them.
pub fn items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Take<Bound<'py, PyIterator>>> {
    Ok(value.try_iter()?.take(MAX_BYTES + 1))
}

/// Raises `MemoryError` unless there is room for so many things. Rust would abort the process.
pub fn check_room(count: usize, bytes_each: usize) -> PyResult<()> {
    const SURELY_FITS: usize = 1 << 24;
    let (bytes, mut trial) = (count.saturating_mul(bytes_each), Vec::<u8>::new());
    if bytes > SURELY_FITS && trial.try_reserve_exact(bytes).is_err() {
        let gigabytes = bytes as f64 / 1e9;
        return Err(PyMemoryError::new_err(format!("{count} of these need {gigabytes:.1} GB")));
    }
    // Or the optimiser would leave out an allocation that nothing uses.
    std::hint::black_box(trial);
    Ok(())
}

/// An `int`, or anything that stands for one, such as NumPy's. A `bool` does not.
#[inline]
pub fn integer(value: &Bound<'_, PyAny>, expected: impl Display) -> PyResult<Token<'static>> {
    match value.extract::<i64>() {
        Ok(number) if !value.is_exact_instance_of::<PyBool>() => Ok(Token::Int(number)),
        _ => huge_integer(value, expected),
    }
}

/// One beyond 64 bits is out of every range, which the core will say.
#[cold]
fn huge_integer(value: &Bound<'_, PyAny>, expected: impl Display) -> PyResult<Token<'static>> {
    if value.is_exact_instance_of::<PyBool>() || value.call_method0("__index__").is_err() {
        return Err(type_error(expected, value));
    }
    let rounded = || Token::Float(value.extract().unwrap_or(f64::INFINITY));
    Ok(value.extract().map_or_else(|_| rounded(), Token::Huge))
}

/// The same, or a float with a whole value, which is how pandas holds a column with gaps.
pub fn whole_number(value: &Bound<'_, PyAny>, expected: impl Display) -> PyResult<Token<'static>> {
    match value.cast::<PyFloat>().map(|float| float.value()) {
        Ok(float) if float.fract() == 0.0 => Ok(Token::Float(float)),
        Ok(float) => Err(PyTypeError::new_err(format!("{expected}, not {float}"))),
        Err(_) => integer(value, expected),
    }
}

pub fn number(value: &Bound<'_, PyAny>, expected: &str) -> PyResult<Token<'static>> {
    match value.cast::<PyFloat>() {
        Ok(float) => Ok(Token::Float(float.value())),
        Err(_) => integer(value, expected),
    }
}

pub fn text<'a>(value: &'a Bound<'_, PyAny>, expected: impl Display) -> PyResult<&'a str> {
    value.cast::<PyString>().map_err(|_| type_error(expected, value))?.to_str()
}

pub fn flag(value: &Bound<'_, PyAny>, expected: impl Display) -> PyResult<bool> {
    value.extract().map_err(|_| type_error(expected, value))
}

/// Any bytes-like object as `bytes`. Others are copied, since they could change while being read.
#[inline]
pub fn bytes<'py>(value: &Bound<'py, PyAny>, expected: &str) -> PyResult<Bound<'py, PyBytes>> {
    match value.cast::<PyBytes>() {
        Ok(bytes) => Ok(bytes.clone()),
        Err(_) => copy_buffer(value, expected),
    }
}

fn copy_buffer<'py>(value: &Bound<'py, PyAny>, expected: &str) -> PyResult<Bound<'py, PyBytes>> {
    let py = value.py();
    let view = PyMemoryView::from(value).map_err(|_| type_error(expected, value))?;
    // What is over the limit gets the same verdict whatever it holds, so it need not be copied.
    if view.getattr(intern!(py, "nbytes"))?.extract::<usize>()? > MAX_BYTES {
        return PyBytes::new_with(py, MAX_BYTES + 1, |_| Ok(()));
    }
    Ok(view.call_method0(intern!(py, "tobytes"))?.cast_into()?)
}

pub fn read_game(name: &str) -> PyResult<GameKind> {
    GameKind::from_name(name.as_bytes())
        .ok_or_else(|| value_error(format!("there is no game {name:?}")))
}

/// Numbers, text and lists of them, so many levels `deep`. Anything else becomes a null.
pub fn to_json(value: &Bound<'_, PyAny>, deep: usize) -> PyResult<Value> {
    /// More than any state holds, so a list that is cut here is still refused.
    const LONGEST_LIST: usize = 256;
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(text.to_string_lossy().into());
    }
    Ok(match (integer(value, ""), value.extract::<bool>(), value.try_iter()) {
        (Ok(number), ..) => number.whole().unwrap_or(i64::MAX).into(),
        (_, Ok(flag), _) => flag.into(),
        (.., Ok(items)) if deep > 0 => items
            .take(LONGEST_LIST)
            .map(|item| to_json(&item?, deep - 1))
            .collect::<PyResult<_>>()?,
        _ => Value::Null,
    })
}

pub fn from_scalar<'py>(py: Python<'py>, value: Scalar<'_>) -> PyResult<Bound<'py, PyAny>> {
    from_json(py, &value.into())
}

pub fn from_json<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.into_bound_py_any(py),
            None => number.as_f64().into_bound_py_any(py),
        },
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            let items: PyResult<Vec<_>> = items.iter().map(|item| from_json(py, item)).collect();
            Ok(PyList::new(py, items?)?.into_any())
        }
        Value::Object(entries) => {
            let dict = PyDict::new(py);
            for (key, item) in entries {
                dict.set_item(PyString::intern(py, key), from_json(py, item)?)?;
            }
            Ok(dict.into_any())
        }
    }
}

/// The reader's next value. It never fails over its content, which any player can choose: broken
/// text is mended, and what must be `hashable` to serve as a key comes as tuples.
pub fn from_msgpack<'py>(
    py: Python<'py>,
    reader: &mut Reader<'_>,
    hashable: bool,
) -> PyResult<Bound<'py, PyAny>> {
    match reader.token() {
        Token::Nil | Token::Invalid | Token::Missing => Ok(py.None().into_bound(py)),
        Token::Bool(flag) => flag.into_bound_py_any(py),
        Token::Int(number) => number.into_bound_py_any(py),
        Token::Huge(number) => number.into_bound_py_any(py),
        Token::Float(number) => number.into_bound_py_any(py),
        Token::Str(text) => String::from_utf8_lossy(text).into_bound_py_any(py),
        Token::Bin(bytes) => bytes.into_bound_py_any(py),
        Token::Ext(kind, bytes) => {
            python_function(py, "replay.meta", "extension")?.call1((kind, bytes))
        }
        Token::Map(entries) if !hashable => {
            let dict = PyDict::new(py);
            for _ in 0..entries {
                dict.set_item(from_msgpack(py, reader, true)?, from_msgpack(py, reader, false)?)?;
            }
            Ok(dict.into_any())
        }
        header => {
            let items = (0..header.contents()).map(|_| from_msgpack(py, reader, hashable));
            let items = items.collect::<PyResult<Vec<_>>>()?;
            if hashable {
                PyTuple::new(py, items)?.into_bound_py_any(py)
            } else {
                items.into_bound_py_any(py)
            }
        }
    }
}

/// A function of the Python package, which loads its module on first use.
pub fn python_function<'py>(
    py: Python<'py>,
    module: &str,
    name: &str,
) -> PyResult<Bound<'py, PyAny>> {
    py.import(format!("plurisnake.{module}"))?.getattr(name)
}

/// `name=repr, name=repr` for a dict's entries.
pub fn keywords(entries: &Bound<'_, PyDict>) -> PyResult<String> {
    let parts = entries.iter().map(|(name, value)| Ok(format!("{name}={}", value.repr()?)));
    Ok(parts.collect::<PyResult<Vec<_>>>()?.join(", "))
}
