//! Verdicts as lines of output, and the verifying of an archive in pieces.
//!
//! A [`Cutter`] finds where a large file can be cut, a [`FileScan`] verifies one piece, and a
//! [`Segment`] gathers the rows, the counts and the accepted replays for screening.

mod cutter;
mod file_scan;
mod report;
mod segment;

pub use cutter::Cutter;
pub use file_scan::FileScan;
pub use report::{Report, Style};
pub use segment::{Accepted, Entry, LISTED_REJECTIONS, Rejection, Segment, Tally};
