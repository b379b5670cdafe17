//! Many games stepped at once by small integer codes, for search and for learning.

mod episodes;
mod games;
mod transcripts;

pub use episodes::{Episodes, Outcomes, Schedule};
pub use games::{Batch, Origin, SavedGame};
pub use transcripts::Transcripts;

pub use crate::controls::Controls;
