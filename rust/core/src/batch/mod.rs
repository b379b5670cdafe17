//! Many games stepped at once by small integer codes, for search and for learning.

mod episodes;
mod games;

pub use episodes::{Episodes, Outcomes, Schedule};
pub use games::{Batch, Origin, SavedGame};

pub use crate::controls::Controls;
