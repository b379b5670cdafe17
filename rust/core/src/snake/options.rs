//! PluriSnake's options. Each bears on where a slide may step.

use crate::options::options;

options! {
    /// let a slide cross another snake's link
    crossing: bool = false, since 1, readings [false, true];
    /// keep a snake's head out of the cell that its own tail is leaving
    tail_blocks: bool = true, since 2, readings [true, false];
    /// let a slide enter a cell that the snake has covered during it
    loops: bool = true, since 2, readings [false, true];
}
