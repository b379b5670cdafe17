//! The rules, replay format and verifier of PluriSnake and Tile Wipeout. It has no I/O, clock or
//! threads, so it runs wherever a game is played.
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
//! let verdict = replay::verify(&bytes, replay::Expect::Puzzle(&puzzle));
//! assert_eq!(verdict.score(), Some(game.position().score()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A module imports only from the groups above its own, and from no cycle within it.

// Cells, deals and bytes.
mod board_text;
pub mod cpu;
mod data;
mod deal;
mod grid;
mod keyboard;
pub mod msgpack;
mod scalar;
pub mod wording;

// What a game has to supply.
mod controls;
mod notation;
pub mod options;
mod refusal;
mod rules;
mod state;

// The games.
pub mod snake;
pub mod wipeout;

// A puzzle of any game.
pub mod frames;
mod games;
mod moves;
mod puzzle;
mod ruleset;

// Replays.
pub mod replay;

// What makes replays, and what studies them.
mod game;

pub mod batch;
pub mod inference;
mod recorder;
pub mod screen;

pub use board_text::BoardError;
pub use cpu::uses_vector_instructions;
pub use data::Data;
pub use deal::{Seed, SplitMix64};
pub use game::{AnyGame, Game};
pub use games::{GameKind, Listed, PerGame, Start};
pub use grid::{Cell, Colour};
pub use moves::{Moves, read_code_item};
pub use notation::{MoveError, Notation};
pub use options::Revision;
pub use puzzle::{Digest, Puzzle};
pub use recorder::Recorder;
pub use refusal::{IllegalMove, Refusal, Rule};
pub use rules::{Rules, Tally};
pub use ruleset::Ruleset;
pub use scalar::Scalar;
pub use state::{State, StateError};
