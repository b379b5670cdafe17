//! NumPy arrays in and out. Input is copied, since it could change while the GIL is released.

use numpy::ndarray::Dimension;
use numpy::prelude::*;
use numpy::{Element, PyArray, PyArray1, PyArray2, PyUntypedArray};
use plurisnake_core::Seed;
use plurisnake_core::cpu::vectorised;
use pyo3::exceptions::{PyImportError, PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::convert::check_room;
use crate::errors::value_error;

/// The `numpy` crate panics without NumPy, so every batch begins here.
pub fn require_numpy(py: Python<'_>) -> PyResult<()> {
    py.import("numpy").map(drop).map_err(|cause| {
        let error =
            PyImportError::new_err("batches need NumPy: install it, or plurisnake's rl extra");
        error.set_cause(py, Some(cause));
        error
    })
}

/// Reads a row of `T` from any array or sequence whose dtype is one of these `kinds`.
fn read_row<T: Element + Copy, R>(
    value: &Bound<'_, PyAny>,
    name: &str,
    (kinds, described): (&[u8], &str),
    read: impl FnOnce(&[T]) -> PyResult<R>,
) -> PyResult<R> {
    if let Ok(ready) = value.cast::<PyArray1<T>>()
        && let Ok(row) = ready.try_readonly()?.as_slice()
    {
        return read(row);
    }
    let numpy = value.py().import("numpy")?;
    let array: Bound<'_, PyUntypedArray> = numpy.call_method1("asarray", (value,))?.cast_into()?;
    if !kinds.contains(&array.dtype().kind()) && !array.is_empty() {
        // NumPy wraps a generator or a set as one object, so its dtype says nothing of the items.
        let found = match array.ndim() {
            0 => {
                format!(" in a list or an array, not a value of type {}", value.get_type().name()?)
            }
            _ => format!(", not of dtype {}", array.dtype()),
        };
        return Err(PyTypeError::new_err(format!("{name} must be {described}{found}")));
    }
    if array.ndim() != 1 {
        let found = array.getattr("shape")?;
        return Err(value_error(format!("{name} must have one dimension, not the shape {found}")));
    }
    let copy = array.call_method1("astype", (T::get_dtype(value.py()), "C"))?;
    read(copy.cast::<PyArray1<T>>()?.try_readonly()?.as_slice()?)
}

const INTEGERS: (&[u8], &str) = (b"iu", "integers");

pub fn check_length(name: &str, found: usize, games: usize) -> PyResult<()> {
    if found != games {
        return Err(value_error(format!("{name} must have the shape ({games},), not ({found},)")));
    }
    Ok(())
}

/// One code below `limit` for each game.
pub fn read_codes(
    value: &Bound<'_, PyAny>,
    name: &str,
    games: usize,
    limit: u8,
) -> PyResult<Vec<u8>> {
    read_row(value, name, INTEGERS, |codes: &[i64]| {
        check_length(name, codes.len(), games)?;
        // A code out of range sets the sign bit. Without a branch, this becomes vector instructions.
        let mut bytes = vec![0; games];
        let bits = vectorised(
            #[inline(always)]
            || {
                let (mut bits, highest) = (0, i64::from(limit) - 1);
                for (byte, &code) in bytes.iter_mut().zip(codes) {
                    *byte = code as u8;
                    bits |= code | highest.wrapping_sub(code);
                }
                bits
            },
        );
        if bits < 0
            && let Some(at) = codes.iter().position(|&code| code as u64 >= limit.into())
        {
            let (code, highest) = (codes[at], limit - 1);
            return Err(value_error(format!(
                "{name}[{at}] is {code}, but a code is from 0 to {highest}"
            )));
        }
        Ok(bytes)
    })
}

/// Before anything is read from what has an item for each game of a new batch.
fn check_room_for_games(value: &Bound<'_, PyAny>) -> PyResult<()> {
    /// A new game takes from 160 to 330 bytes, and its moves will take more.
    const GAME_BYTES: usize = 512;
    check_room(value.len().unwrap_or(0), GAME_BYTES)
}

/// Floats may be whole numbers, which is how pandas holds a column with gaps.
pub fn read_seeds(value: &Bound<'_, PyAny>) -> PyResult<Vec<Seed>> {
    check_room_for_games(value)?;
    let read = |(at, &number): (usize, &i64)| {
        Seed::new(number as u64).ok_or_else(|| {
            value_error(format!("seeds[{at}] is {number}, but a seed is from 0 to 2^53 - 1"))
        })
    };
    let read_float = |(at, &number): (usize, &f64)| {
        if number.fract() != 0.0 {
            let message = format!("seeds must be integers, but seeds[{at}] is {number}");
            return Err(PyTypeError::new_err(message));
        }
        read((at, &(number as i64)))
    };
    let array = value.py().import("numpy")?.call_method1("asarray", (value,))?;
    if array.cast::<PyArray1<f64>>().is_ok() {
        let read_all = |seeds: &[f64]| seeds.iter().enumerate().map(read_float).collect();
        return read_row(&array, "seeds", (b"f", "integers"), read_all);
    }
    let row = if array.cast::<PyArray1<i64>>().is_ok() { &array } else { value };
    read_row(row, "seeds", INTEGERS, |seeds| seeds.iter().enumerate().map(read).collect())
}

/// An index that may count from the end, as Python's do.
pub fn resolve_index(index: i64, games: usize) -> PyResult<usize> {
    let from_start = if index < 0 { index + games as i64 } else { index };
    let resolved = usize::try_from(from_start).ok().filter(|&at| at < games);
    resolved.ok_or_else(|| PyIndexError::new_err(format!("there is no game {index} among {games}")))
}

pub fn read_indices(value: &Bound<'_, PyAny>, games: usize) -> PyResult<Vec<usize>> {
    check_room_for_games(value)?;
    let resolve = |&index: &i64| resolve_index(index, games);
    read_row(value, "indices", INTEGERS, |indices| indices.iter().map(resolve).collect())
}

/// The games that a mask picks.
pub fn read_mask(mask: &Bound<'_, PyAny>, games: usize) -> PyResult<Vec<usize>> {
    read_row(mask, "mask", (b"b", "booleans"), |flags: &[bool]| {
        check_length("mask", flags.len(), games)?;
        Ok((0..games).filter(|&index| flags[index]).collect())
    })
}

/// A fresh array with a row for each game, which `fill` writes without the GIL.
pub fn table<T: Element>(
    py: Python<'_>,
    shape: [usize; 2],
    fill: impl FnOnce(&mut [T]) + Send,
) -> PyResult<Bound<'_, PyArray2<T>>> {
    check_room(shape[0], shape[1] * size_of::<T>())?;
    let array = PyArray2::zeros(py, shape, false);
    let mut guard = array.try_readwrite()?;
    let cells = guard.as_slice_mut()?;
    py.detach(|| fill(cells));
    drop(guard);
    Ok(array)
}

/// An array in which the caller writes every number. One of objects is full of `None`.
pub fn empty<'py, T: Element, D: Dimension>(
    py: Python<'py>,
    shape: impl IntoPyObject<'py>,
) -> PyResult<Bound<'py, PyArray<T, D>>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(EMPTY.import(py, "numpy", "empty")?.call1((shape, T::get_dtype(py)))?.cast_into()?)
}
