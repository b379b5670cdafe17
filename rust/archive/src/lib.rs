//! Screens an archive that is too large for memory, in steps that can run anywhere.
//!
//! Each step reads the folders of earlier steps and fills its own:
//!
//! | Step | One for each | Leaves |
//! |---|---|---|
//! | [`Segment`] | stretch of the archive | `rows`, the accepted `games`, their `keys`, and the first of each puzzle's, or `fields` |
//! | [`join_keys`] | range of keys | `lists` of the games under a key, `hits` on them, and `fields` |
//! | [`compare`] | segment | `links` from its games to earlier ones that they copy |
//! | [`Groups`] | archive | the groups, and each segment's finished rows |
//!
//! The result is the same as from screening the games one by one, in order. The files live only
//! as long as one audit, so their layout is free to change.

mod compare;
mod cutter;
mod fields;
mod file_scan;
mod files;
mod games;
mod groups;
mod join;
mod report;
mod rows;
mod segment;
mod signals;
mod sketch;
mod slots;

pub use compare::{Link, compare, links};
pub use cutter::Cutter;
pub use file_scan::FileScan;
pub use games::{Game, Origin};
pub use groups::{Group, Groups, Pair};
pub use join::join_keys;
pub use report::{Report, Style};
pub use rows::{ROWS_FILE, RowForm, csv_header};
pub use segment::{Entry, LISTED_REJECTIONS, Rejection, Segment, Suspect, Tally};
pub use signals::Thresholds;
pub use slots::KEY_SLOTS;
