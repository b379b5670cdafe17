//! Many games stepped at once by small integer codes, for search and for learning.

mod episodes;
mod games;

pub use episodes::{Episodes, Outcomes, SavedEpisodes, Schedule};
pub use games::{Batch, SavedGame};

pub use crate::controls::Controls;
