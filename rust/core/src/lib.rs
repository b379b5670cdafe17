//! The rules, replay format and verifier of PluriSnake and Tile Wipeout.
//!
//! ```
//! use plurisnake_core::{Game, Puzzle, Rules, Seed, replay, wipeout};
//!
//! let seed = Seed::new(7).unwrap();
//! let puzzle = Puzzle::deal::<wipeout::Position>(seed, wipeout::MoveLimit::default());
//! let mut game = Game::<wipeout::Position>::begin(&puzzle).unwrap();
//! game.play("3R".parse()?)?;
//!
//! let bytes = game.replay().unwrap().to_bytes()?;
//! let verdict = replay::verify(&bytes, Some(&puzzle));
//! assert_eq!(verdict.score(), Some(game.position().score()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod batch;
mod board_text;
mod cpu;
mod deal;
pub mod frames;
mod game;
mod grid;
mod moves;
mod puzzle;
pub mod replay;
mod rules;
pub mod screen;
pub mod snake;
pub mod solve;
pub mod wipeout;
mod wording;

pub use board_text::BoardError;
pub use cpu::uses_vector_instructions;
pub use deal::{Seed, SplitMix64};
pub use game::Game;
pub use grid::{Cell, Colour};
pub use moves::{MoveError, Moves, Notation};
pub use puzzle::{Digest, GameKind, Puzzle, Start};
pub use rules::{GameOption, IllegalMove, REVISION, Refusal, Rule, Rules};
