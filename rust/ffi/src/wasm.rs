//! Room for a call's arguments, since JavaScript has no memory of its own that the module can read.

use std::alloc::{Layout, alloc, dealloc};

fn layout(size: usize) -> Option<Layout> {
    Layout::array::<usize>(size / size_of::<usize>() + 1).ok()
}

/// Null if there is not so much memory.
#[unsafe(no_mangle)]
extern "C" fn plurisnake_reserve(size: usize) -> *mut u8 {
    // SAFETY: the layout is never empty.
    layout(size).map_or(std::ptr::null_mut(), |layout| unsafe { alloc(layout) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn plurisnake_release(room: *mut u8, size: usize) {
    if let Some(layout) = layout(size) {
        // SAFETY: the host gives back what it reserved, with the same size.
        unsafe { dealloc(room, layout) };
    }
}
