//! The core's hot paths without Python around them, each over a thousand different games.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/engine/play.rs"]
mod play;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use plurisnake_core::replay::{Expect, Replay, verify};
use plurisnake_core::{Game, Listed, Seed};

const GAMES: u64 = 1000;

fn bench_game<P: Listed>(criterion: &mut Criterion, simulate: fn(u64, P::Options) -> Game<P>) {
    let games: Vec<Game<P>> = (0..GAMES).map(|seed| simulate(seed, Default::default())).collect();
    let pack = |replay: Replay<'_>| replay.to_bytes().unwrap();
    let bare: Vec<_> = games.iter().map(|game| pack(game.replay().unwrap())).collect();
    let recorded: Vec<_> = games.iter().map(|game| pack(play::recorded(game))).collect();

    let mut group = criterion.benchmark_group(P::NAME);
    group.throughput(Throughput::Elements(GAMES));
    let mut bench = |name: &str, work: &dyn Fn(usize) -> bool| {
        group.bench_function(name, |timer| timer.iter(|| assert!((0..games.len()).all(work))));
    };
    bench("deal", &|at| {
        !black_box(P::deal(Seed::from_bits(at as u64), Default::default())).is_cleared()
    });
    bench("play", &|at| {
        black_box(games[at].moves().played_from(games[at].first_position())).is_some()
    });
    bench("decode and deal", &|at| black_box(Replay::from_bytes(&bare[at])).is_ok());
    bench("verify", &|at| verify(&bare[at], Expect::AnyPuzzle).is_ok());
    bench("verify with times and checks", &|at| verify(&recorded[at], Expect::AnyPuzzle).is_ok());
    group.finish();
}

fn engine(criterion: &mut Criterion) {
    bench_game(criterion, play::wipeout_game_under);
    bench_game(criterion, play::snake_game_under);
}

criterion_group!(benches, engine);
criterion_main!(benches);
