//! Tile Wipeout: swipe rows and columns through their gates until the board is empty.

mod batch;
mod bit_sliced;
mod block;
mod frames;
mod options;
mod position;
mod rules;
mod run;
mod swipe;
mod text;

pub use batch::Swipes as Controller;
pub use options::{FULL_MARKS, MoveLimit, Options, Rounding};
pub use position::{EMPTY, Piece, Position};
pub use swipe::{CELLS, Cell, Lane, Swipe, TILES, WIDTH};
