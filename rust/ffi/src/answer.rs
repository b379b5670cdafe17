//! What every function returns.

use std::panic::{AssertUnwindSafe, catch_unwind};

use plurisnake_core::replay::{ReplayError, WriteError};
use plurisnake_core::{IllegalMove, MoveError, frames};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
enum Status {
    Ok,
    BadInput,
    IllegalMove,
    Bug,
}

#[repr(C)]
pub struct Answer {
    status: Status,
    size: usize,
    data: *const u8,
    /// What `data` points into. The header's struct ends before it.
    owned: Vec<u8>,
}

pub struct Failure(Status, String);

impl Failure {
    pub fn bad_input(cause: impl ToString) -> Self {
        Self(Status::BadInput, cause.to_string())
    }

    pub fn null(what: &str) -> Self {
        Self::bad_input(format!("the pointer to the {what} is null"))
    }
}

macro_rules! bad_input {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::bad_input(error)
            }
        }
    )*};
}
bad_input!(MoveError, ReplayError, WriteError);

impl From<Box<IllegalMove>> for Failure {
    fn from(illegal: Box<IllegalMove>) -> Self {
        Self(Status::IllegalMove, frames::refusal(&illegal).to_string())
    }
}

/// Does a function's work, and lets no panic out into the host.
pub fn answer<T: Into<Vec<u8>>>(work: impl FnOnce() -> Result<T, Failure>) -> Box<Answer> {
    let (status, mut owned) = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(data)) => (Status::Ok, data.into()),
        Ok(Err(Failure(status, cause))) => (status, cause.into()),
        Err(_) => (Status::Bug, "the engine failed, which is a bug in plurisnake".into()),
    };
    let size = owned.len();
    owned.push(0);
    Box::new(Answer { status, size, data: owned.as_ptr(), owned })
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_free_answer(_answer: Option<Box<Answer>>) {}

#[test]
fn a_panic_becomes_an_answer() {
    let answered = answer::<String>(|| panic!("on purpose"));
    assert_eq!(answered.status, Status::Bug);
    assert_eq!(answered.owned[answered.size..], [0]);
}
