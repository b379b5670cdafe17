//! Fits a solver's evaluation afresh, and writes its weights. Rebuild to use them.
//!
//! ```sh
//! cargo run --release --example fit -- wipeout 2400 rust/core/src/solve/wipeout/weights.bin
//! cargo run --release --example fit -- snake 40 rust/core/src/solve/snake/weights.in
//! ```

use std::error::Error;

use plurisnake_core::{GameKind, solve};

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
    // Its searches are too narrow to share out.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let weights = pool.install(|| match game {
        GameKind::Wipeout => solve::wipeout::fit::fit(rounds, report),
        GameKind::Snake => solve::snake::fit::fit(rounds, report),
    });
    Ok(std::fs::write(path, weights)?)
}
