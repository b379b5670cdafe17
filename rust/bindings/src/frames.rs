//! Frames as dicts.

use std::sync::Mutex;

use plurisnake_core::{Data, frames};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use rustc_hash::FxHashMap;

#[pyclass(module = "plurisnake._native")]
pub struct Frames(pub frames::Frames);

#[pymethods]
impl Frames {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.next().map(|frame| from_frame(py, &frame)).transpose()
    }
}

/// A frame that shares no dict or list with any other.
pub fn from_frame<'py>(py: Python<'py>, frame: &Data) -> PyResult<Bound<'py, PyAny>> {
    static CONVERTER: Mutex<Option<Converter>> = Mutex::new(None);
    // Making an object can run finalizers and switch threads, so waiting here could deadlock.
    match CONVERTER.try_lock() {
        Ok(mut shared) => shared.get_or_insert_default().convert(py, frame),
        Err(_) => Converter::default().convert(py, frame),
    }
}

/// Keeps the objects of the core's static words and records, by their addresses.
#[derive(Default)]
struct Converter {
    words: FxHashMap<(usize, usize), Py<PyString>>,
    constants: FxHashMap<usize, Py<PyDict>>,
}

impl Converter {
    fn convert<'py>(&mut self, py: Python<'py>, data: &Data) -> PyResult<Bound<'py, PyAny>> {
        match data {
            Data::Null => Ok(py.None().into_bound(py)),
            Data::Flag(flag) => flag.into_bound_py_any(py),
            Data::Integer(number) => number.into_bound_py_any(py),
            Data::Float(number) => number.into_bound_py_any(py),
            Data::Word(word) => self.word(py, word).into_bound_py_any(py),
            Data::Text(text) => text.into_bound_py_any(py),
            Data::List(items) => {
                let mut objects = Vec::with_capacity(items.len());
                for item in items {
                    objects.push(self.convert(py, item)?);
                }
                Ok(PyList::new(py, objects)?.into_any())
            }
            Data::Record(fields) => Ok(self.dict(py, fields)?.into_any()),
            Data::Constant(fields) => Ok(self.constant(py, fields)?.into_any()),
        }
    }

    fn word(&mut self, py: Python<'_>, word: &'static str) -> &Py<PyString> {
        let entry = self.words.entry((word.as_ptr().addr(), word.len()));
        entry.or_insert_with(|| PyString::intern(py, word).unbind())
    }

    fn dict<'py>(
        &mut self,
        py: Python<'py>,
        fields: &[(&'static str, Data)],
    ) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        for (key, value) in fields {
            let value = self.convert(py, value)?;
            dict.set_item(self.word(py, key), value)?;
        }
        Ok(dict)
    }

    /// Copying a dict is several times as fast as filling one.
    fn constant<'py>(
        &mut self,
        py: Python<'py>,
        fields: &'static [(&'static str, Data)],
    ) -> PyResult<Bound<'py, PyDict>> {
        let address = fields.as_ptr().addr();
        if let Some(known) = self.constants.get(&address) {
            return known.bind(py).copy();
        }
        let dict = self.dict(py, fields)?;
        self.constants.insert(address, dict.copy()?.unbind());
        Ok(dict)
    }
}
