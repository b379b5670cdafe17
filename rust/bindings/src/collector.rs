//! Keeping plain values from Python's garbage collector.

use pyo3::prelude::*;
use pyo3::{PyClass, ffi};

/// For objects that can be in no cycle, and that come by the million. The full collections that
/// they would set off cost more than making them.
#[inline]
pub fn untracked<T: PyClass>(object: Bound<'_, T>) -> Bound<'_, T> {
    #[allow(unsafe_code)]
    // SAFETY: the object is alive, and the GIL is held. Untracking it a second
    // time, as its deallocation does, is allowed.
    unsafe {
        if ffi::PyObject_GC_IsTracked(object.as_ptr()) == 1 {
            ffi::PyObject_GC_UnTrack(object.as_ptr().cast());
        }
    }
    object
}
