//! A simulated player, for the tests and the benchmarks.

use plurisnake_core::replay::msgpack::Token;
use plurisnake_core::replay::{Changes, Key, Replay};
use plurisnake_core::snake::{self, Crossing, Kind, Move};
use plurisnake_core::wipeout::{self, MoveLimit, Swipe};
use plurisnake_core::{Game, Puzzle, Rules, Seed, SplitMix64};

fn pick<T: Copy>(random: &mut SplitMix64, items: &[T]) -> Option<T> {
    items.get(random.next_number() as usize % items.len().max(1)).copied()
}

/// A hundred random swipes.
pub fn wipeout_game(seed: u64) -> Game<wipeout::Position> {
    let puzzle = Puzzle::deal::<wipeout::Position>(Seed::from_bits(seed), MoveLimit::default());
    let (mut game, mut random) = (Game::begin(&puzzle).unwrap(), SplitMix64::new(!seed));
    let swipes: Vec<Swipe> = Swipe::all().collect();
    while game.play(pick(&mut random, &swipes).unwrap()).is_ok() {}
    game
}

/// Random links and slides, until the one that is picked cannot be made.
pub fn snake_game(seed: u64) -> Game<snake::Position> {
    let puzzle = Puzzle::deal::<snake::Position>(Seed::from_bits(seed), Crossing(seed % 4 == 1));
    let (mut game, mut random) = (Game::begin(&puzzle).unwrap(), SplitMix64::new(!seed));
    while let Some(code) = snake_move(game.position(), &mut random) {
        game.play(Move::new(&code).unwrap()).unwrap();
    }
    game
}

fn snake_move(position: &snake::Position, random: &mut SplitMix64) -> Option<Vec<u8>> {
    let others = |body: snake::Body| position.taken() ^ body.set();
    let movable: Vec<_> = snake::Cell::all()
        .filter_map(|end| position.snake_led_by(end))
        .filter(|&body| position.energy() > 0 && position.step_options(body, others(body)) != 0)
        .collect();
    let link = pick(random, &position.links());
    let slider = pick(random, &movable).filter(|_| link.is_none() || random.next_number() % 10 < 7);
    let Some(start) = slider.filter(|_| !position.is_over()) else {
        return link.map(|body| Move::code_of(Kind::Link, body.cells()));
    };

    // Some slides are long enough for msgpack's wider array header.
    let steps = 1 + random.next_number() % pick(random, &[4, 8, 8, 20])?;
    let (mut body, mut cells) = (start, vec![start.head()]);
    for _ in 0..steps {
        let options = snake::Cell::each_in(position.step_options(body, others(start)));
        let Some(cell) = pick(random, &options.collect::<Vec<_>>()) else { break };
        body = body.stepped(cell);
        cells.push(cell);
    }
    Some(Move::code_of(Kind::Slide, cells))
}

/// The position after each move.
pub fn positions<P: Rules>(game: &Game<P>) -> Vec<P> {
    let mut position = *game.first_position();
    game.moves().iter::<P>().map(|next| position.play(next).map(|()| position).unwrap()).collect()
}

/// The game's replay, with times and checks.
pub fn recorded<P: Rules>(game: &Game<P>) -> Replay<'static> {
    let (mut changes, positions) = (Changes::default(), positions(game));
    changes.set_array(Key::Times, (0..positions.len()).map(|at| Token::Int(900 * at as i64)));
    changes.set_array(Key::Checks, positions.iter().map(|after| Token::Int(after.check().into())));
    game.replay().unwrap().changed(changes).unwrap()
}
