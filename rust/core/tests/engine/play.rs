//! A simulated player, for the tests and the benchmarks.

use plurisnake_core::options::OptionSet;
use plurisnake_core::replay::Replay;
use plurisnake_core::snake::{self, Kind, Move};
use plurisnake_core::wipeout::{self, Swipe};
use plurisnake_core::{
    AnyGame, Game, Listed, Moves, Puzzle, Recorder, Rules, Seed, SplitMix64, with_game,
};

/// Each seed has its own reading of the rules, so that many seeds cover them all.
pub fn options<P: Rules>(seed: u64) -> P::Options {
    let readings = P::Options::default().readings();
    readings[seed as usize % readings.len()]
}

fn begin<P: Listed>(seed: u64, options: P::Options) -> (Game<P>, SplitMix64) {
    let puzzle = Puzzle::deal::<P>(Seed::from_bits(seed), options);
    (Game::begin(&puzzle).unwrap(), SplitMix64::new(!seed))
}

pub fn wipeout_game(seed: u64) -> Game<wipeout::Position> {
    wipeout_game_under(seed, options::<wipeout::Position>(seed))
}

pub fn snake_game(seed: u64) -> Game<snake::Position> {
    snake_game_under(seed, options::<snake::Position>(seed))
}

/// A hundred random swipes.
pub fn wipeout_game_under(seed: u64, options: wipeout::Options) -> Game<wipeout::Position> {
    let (mut game, mut random) = begin(seed, options);
    while game.play(random.pick(Swipe::all()).unwrap()).is_ok() {}
    game
}

/// Random links and slides, until none can be made.
pub fn snake_game_under(seed: u64, options: snake::Options) -> Game<snake::Position> {
    let (mut game, mut random) = begin(seed, options);
    while let Some(code) = snake_move(game.position(), &mut random) {
        game.play(Move::new(&code).unwrap()).unwrap();
    }
    game
}

fn snake_move(position: &snake::Position, random: &mut SplitMix64) -> Option<Vec<u8>> {
    let can_slide = |&slider: &_| position.energy() > 0 && position.step_options(slider) != 0;
    let link = random.pick(position.links());
    let slider = random.pick(position.sliders().filter(can_slide));
    let slider = slider.filter(|_| link.is_none() || random.next_number() % 10 < 7);
    let Some(mut slider) = slider.filter(|_| !position.is_cleared()) else {
        return link.map(|body| Move::code_of(Kind::Link, body.cells()));
    };

    // Some slides are long enough for msgpack's wider array header.
    let steps = 1 + random.next_number() % random.pick([4, 8, 8, 20])?;
    let mut cells = vec![slider.body().head()];
    for _ in 0..steps {
        let Some(cell) = random.pick(snake::Cell::each_in(position.step_options(slider))) else {
            break;
        };
        slider = slider.stepped(cell);
        cells.push(cell);
    }
    Some(Move::code_of(Kind::Slide, cells))
}

/// The position after each move.
pub fn positions<P: Listed>(game: &Game<P>) -> Vec<P> {
    let mut position = *game.first_position();
    game.moves().iter::<P>().map(|next| position.play(next).map(|()| position).unwrap()).collect()
}

/// The game's replay, with times and checks.
pub fn recorded<P: Listed>(game: &Game<P>) -> Replay<'static> {
    let mut again = AnyGame::begin(game.puzzle().unwrap());
    let mut recorder = Recorder::new(&again);
    for (time, text) in (0..).step_by(900).zip(game.moves().texts()) {
        let mut next = Moves::new(P::KIND);
        next.push_text(&text).unwrap();
        with_game!(&mut again, game => game.play_all(&next)).unwrap();
        recorder.note(&again, time);
    }
    recorder.replay(&game.replay().unwrap()).unwrap()
}
