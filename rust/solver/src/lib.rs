//! Finds strong games: a beam search for each game, run at growing widths.
//!
//! Effort sets the widths, all ranks are integers and ties break by a fixed order, so an answer
//! does not depend on the machine or on the rayon pool that the search runs in.
//!
//! ```
//! use plurisnake_solver::{Effort, Watch, solve};
//! use plurisnake_core::{Rules, Seed, wipeout};
//!
//! let start = wipeout::Position::deal(Seed::new(7).unwrap(), Default::default());
//! let found = solve(&start, Effort::new(0.002).unwrap(), &Watch::default());
//! assert_eq!(found.line.moves.played_from(&start).unwrap().empty(), 30);
//! ```

// The modules that are public but hidden are for `examples/fit`, which trains the evaluations.
#[doc(hidden)]
pub mod beam;
mod clues;
mod explanation;
mod hint;
mod likeness;
mod review;
mod search;
mod sharing;
#[doc(hidden)]
pub mod snake;
mod trails;
mod watch;
#[doc(hidden)]
pub mod wipeout;

pub use clues::Likeness;
pub use explanation::Explanation;
pub use hint::{explain, hint};
pub use likeness::likeness;
pub use review::{Mistake, Review, review};
pub use search::{Effort, Line, Pass, Solution, Solvable, solve};
pub use watch::Watch;
