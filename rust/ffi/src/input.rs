//! The host's pointers, as Rust's values. Only a host can make these, on the header's terms.

use plurisnake_core::replay::Replay;

use crate::answer::Failure;

/// `plurisnake_bytes`.
#[repr(C)]
pub struct Bytes {
    data: *const u8,
    size: usize,
}

impl Bytes {
    pub fn read(&self) -> Result<&[u8], Failure> {
        match (self.data.is_null(), self.size) {
            (_, 0) => Ok(&[]),
            (true, _) => Err(Failure::null("bytes")),
            // SAFETY: the host keeps so many bytes here until the call returns.
            (false, size) => Ok(unsafe { std::slice::from_raw_parts(self.data, size) }),
        }
    }

    pub fn replay(&self) -> Result<Replay<'_>, Failure> {
        Ok(Replay::from_bytes(self.read()?)?)
    }
}

/// `const char *`.
#[cfg(feature = "engine")]
#[repr(transparent)]
pub struct Text(*const std::ffi::c_char);

#[cfg(feature = "engine")]
impl Text {
    pub fn optional(&self) -> Option<&[u8]> {
        // SAFETY: the host keeps text with a NUL at its end here until the call returns.
        (!self.0.is_null()).then(|| unsafe { std::ffi::CStr::from_ptr(self.0) }.to_bytes())
    }

    pub fn required(&self, what: &str) -> Result<&[u8], Failure> {
        self.optional().ok_or_else(|| Failure::null(what))
    }

    pub fn puzzle(&self) -> Result<Option<plurisnake_core::Puzzle>, Failure> {
        let read = |keys| plurisnake_core::replay::Changes::from_json(keys)?.into_puzzle();
        Ok(self.optional().map(read).transpose()?)
    }

    /// `None` for `PLURISNAKE_ANY_PUZZLE`. Null is refused: it may be a look-up that found nothing.
    pub fn expected_puzzle(&self) -> Result<Option<plurisnake_core::Puzzle>, Failure> {
        match self.optional() {
            Some(b"any") => Ok(None),
            Some(_) => self.puzzle(),
            None => Err(Failure::bad_input(
                "expect is null: pass the puzzle that you expect, or PLURISNAKE_ANY_PUZZLE to \
                 accept whatever puzzle a replay's author chose",
            )),
        }
    }
}
