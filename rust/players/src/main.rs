//! Simulated honest players, for `benches/screening`.
//!
//!     plurisnake-players FAMILY SEED... < replay.msgpack
//!
//! Prints a line of moves for each seed, played on that replay's puzzle. A seed is one player: it
//! gives the same skill and habits on any puzzle.

mod chance;
mod families;
mod player;
mod snake;
mod wipeout;

use std::error::Error;
use std::io::{self, Read};

use plurisnake_core::replay::{Form, Replay};
use plurisnake_core::with_game;

use player::{Played, Player};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let family = arguments.next().ok_or("name a family of players")?;
    let seeds: Vec<u64> = arguments.map(|seed| seed.parse()).collect::<Result<_, _>>()?;
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let replay = Replay::read(&bytes, Form::Msgpack).map_err(|_| "the input is no replay")?;
    with_game!(replay.puzzle().start(), start => print_games(start, &family, &seeds))
}

fn print_games<P: Played>(start: &P, family: &str, seeds: &[u64]) -> Result<(), Box<dyn Error>> {
    let play = families::named(family).ok_or_else(|| format!("there is no family {family}"))?;
    for &seed in seeds {
        let line = play(&mut Player::new(seed, start.check().into()), *start);
        let moves: Vec<String> = line.steps.iter().map(P::text).collect();
        println!("{}", moves.join(" "));
    }
    Ok(())
}
