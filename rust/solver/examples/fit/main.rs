//! Fits a solver's evaluation afresh, and writes its weights. Rebuild to use them.
//!
//! ```sh
//! cargo run --release -p plurisnake-solver --example fit -- wipeout 2400 rust/solver/src/wipeout/weights.bin
//! cargo run --release -p plurisnake-solver --example fit -- snake 40 rust/solver/src/snake/weights.in
//! ```

mod snake;
mod wipeout;

use std::error::Error;

use plurisnake_core::{GameKind, Seed, SplitMix64};

const USAGE: &str = "give a game (wipeout or snake), a number of rounds and a file to write";
const REPORTS: u32 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [game, rounds, path] = &arguments[..] else { return Err(USAGE.into()) };
    let game = GameKind::from_name(game.as_bytes()).ok_or(USAGE)?;
    let rounds: u32 = rounds.parse().map_err(|_| USAGE)?;

    let interval = rounds.div_ceil(REPORTS);
    let mut sum = 0.0;
    let report = |round: u32, loss: f64| {
        sum += loss;
        if round.is_multiple_of(interval) {
            eprintln!("round {round} of {rounds}: {:.2}", sum / f64::from(interval));
            sum = 0.0;
        }
    };
    let weights = match game {
        GameKind::Wipeout => wipeout::fit(rounds, report),
        GameKind::Snake => snake::fit(rounds, report),
    };
    Ok(std::fs::write(path, weights)?)
}

/// A seed to fit an evaluation on. It is at least 2^52, far from any that results are measured on.
fn training_seed(random: &mut SplitMix64) -> Seed {
    Seed::from_bits(random.next_number() | 1 << 52)
}
