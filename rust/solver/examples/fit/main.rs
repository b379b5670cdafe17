//! Fits a solver's evaluation afresh, and writes its weights. Rebuild to use them.
//!
//! ```sh
//! cargo run --release -p plurisnake-solver --example fit -- wipeout 2400 rust/solver/src/wipeout/weights.bin
//! cargo run --release -p plurisnake-solver --example fit -- policy 300 rust/solver/src/wipeout/policy.bin
//! cargo run --release -p plurisnake-solver --example fit -- snake 40 rust/solver/src/snake/weights.in
//! ```
//!
//! The policy imitates Tile Wipeout's network, so fit it again after that.

mod model;
mod policy;
mod snake;
mod wipeout;

use std::error::Error;

use plurisnake_core::{Seed, SplitMix64};

const USAGE: &str =
    "give what to fit (wipeout, policy or snake), a number of rounds and a file to write";
const REPORTS: u32 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [subject, rounds, path] = &arguments[..] else { return Err(USAGE.into()) };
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
    let weights = match subject.as_str() {
        "wipeout" => wipeout::fit(rounds, report),
        "policy" => policy::fit(rounds, report),
        "snake" => snake::fit(rounds, report),
        _ => return Err(USAGE.into()),
    };
    Ok(std::fs::write(path, weights)?)
}

/// A seed to fit an evaluation on. It is at least 2^52, far from any that results are measured on.
fn training_seed(random: &mut SplitMix64) -> Seed {
    Seed::from_bits(random.next_number() | 1 << 52)
}
