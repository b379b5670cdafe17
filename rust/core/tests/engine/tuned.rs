//! Each tuned path, held to a plain one.

use plurisnake_core::batch::{Batch, Controls, Origin};
use plurisnake_core::msgpack::{Reader, Token, Writer};
use plurisnake_core::replay::{Changes, Expect, Form, Input, Key, Replay, verify, verify_many};
use plurisnake_core::snake::{self, Controller as Touches};
use plurisnake_core::wipeout::{self, Controller as Swipes, MoveLimit, Swipe};
use plurisnake_core::{Game, Listed, Puzzle, Rules, Ruleset, Seed, SplitMix64};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::Value;

use crate::play::{options, positions, recorded, snake_game, wipeout_game};

const JSON_PIECES: &[&str] = &[
    "0",
    "1",
    "7,",
    "23,",
    "05,",
    "99, ",
    "100",
    ",",
    ", ",
    " ",
    "-3",
    ".5",
    "e+0",
    "[",
    "]",
    "[1,2]",
    "{",
    "}",
    ":",
    "\"k\"",
    "\"k\":",
    "\"",
    "\\",
    "\"\\u00e9\\n\"",
    "\n",
    "null",
    "tru",
];

fn plain_shuffle(random: &mut SplitMix64, length: u8, repeats: u8) -> Vec<u8> {
    let mut items: Vec<u8> = (0..length).map(|at| at / repeats).collect();
    for last in (1..items.len()).rev() {
        items.swap(last, (random.next_number() % (last as u64 + 1)) as usize);
    }
    items
}

/// The same msgpack with every small integer two bytes wide, which no shortcut of the reader takes.
fn widened(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut reader, mut out) = (Reader::new(bytes), Writer::default());
    while !reader.rest().is_empty() {
        match reader.token() {
            Token::Missing | Token::Invalid => return None,
            Token::Int(small @ 0..128) => out.raw(&[0xcc, small as u8]),
            token => out.token(token),
        }
    }
    Some(out.into_bytes())
}

fn check_shortcuts<P: Listed>(game: &Game<P>, damage: &[(usize, u8)]) {
    assert_eq!(game.moves().played_from(game.first_position()).as_ref(), positions(game).last());

    let mut checks: Vec<u32> = positions(game).iter().map(P::check).collect();
    let checked =
        |checks: &[u32]| game.first_position().after_packed(game.moves().packed(), checks);
    assert_eq!(checked(&checks).as_ref(), Some(game.position()));
    for &(at, bit) in damage.iter().take(1) {
        checks[at % game.moves().len()] ^= 1 << (bit % 32);
        assert_eq!(checked(&checks), None);
    }

    let mut bytes = game.replay().unwrap().to_bytes().unwrap();
    for &(at, byte) in damage {
        // The header is left alone, so that most damage lands among the moves.
        let from_end = at % (game.moves().packed().len() + 10);
        *bytes.iter_mut().nth_back(from_end).unwrap() = byte;
    }
    let Some(wide) = widened(&bytes) else {
        return assert!(!verify(&bytes, Expect::AnyPuzzle).is_ok());
    };
    let outcome = |bytes: &[u8]| {
        let verdict = verify(bytes, Expect::AnyPuzzle);
        let replay = Replay::from_bytes(bytes).ok().map(|replay| replay.canonical());
        (verdict.code(), verdict.score(), verdict.move_number(), verdict.rule(), replay)
    };
    assert_eq!(outcome(&bytes), outcome(&wide));
}

/// Plays the game again in a batch.
fn check_batch<C: Controls<Position: Listed>>(
    game: &Game<C::Position>,
    actions: impl Iterator<Item = u8>,
) {
    let seed = game.puzzle().unwrap().seed().unwrap();
    let mut batch = Batch::<C>::new(vec![Origin::Seed(seed)], game.rules());
    actions.for_each(|action| batch.step(&[action]));
    assert_eq!(batch.replay(0).unwrap().canonical(), game.replay().unwrap().canonical());
}

fn plain_observation(position: &wipeout::Position) -> impl Iterator<Item = i16> {
    let observed = |cell| match position.piece(cell) {
        Some(it) => i16::from(position.position_bytes()[cell.index()]) + 13 * i16::from(it.is_gate),
        None => 12,
    };
    wipeout::Cell::all().map(observed).chain([position.moves_left().cast_signed()])
}

/// Interleaved games that are stopped, restarted, copied and restored at random, beside single ones.
fn check_interleaved(games: usize, options: wipeout::Options, random: &mut SplitMix64) {
    let begin =
        |seed| Game::<wipeout::Position>::begin(&Puzzle::deal::<wipeout::Position>(seed, options));
    let seeds: Vec<Seed> = (0..games).map(|_| Seed::from_bits(random.next_number())).collect();
    let mut singles: Vec<_> = seeds.iter().map(|&seed| (begin(seed).unwrap(), false)).collect();
    let mut batch = Batch::<Swipes>::new(
        seeds.iter().copied().map(Origin::Seed).collect(),
        Ruleset::of::<wipeout::Position>(options),
    );
    let mut below = |bound: usize| random.next_number() as usize % bound;
    for _ in 0..100 {
        let actions: Vec<u8> = (0..games).map(|_| below(25) as u8).collect();
        batch.step(&actions);
        for ((game, stopped), &action) in singles.iter_mut().zip(&actions) {
            match Swipe::new(action) {
                Some(swipe) if !*stopped && !game.position().is_over() => game.play(swipe).unwrap(),
                swipe => *stopped |= swipe.is_none(),
            }
        }
        match below(20) {
            0 => batch.restore(&batch.save()),
            1 => {
                let indices: Vec<usize> = (0..games).map(|_| below(games)).collect();
                batch = batch.take(&indices);
                singles = indices.iter().map(|&at| singles[at].clone()).collect();
            }
            2 => {
                // A game in progress, perhaps with more moves left than the batch has had room for.
                let move_limit = MoveLimit::new(2 + below(90) as u16).unwrap();
                let options = wipeout::Options { move_limit, ..options };
                let mut game =
                    Game::begin(&Puzzle::deal::<wipeout::Position>(seeds[0], options)).unwrap();
                game.play(Swipe::new(below(24) as u8).unwrap()).unwrap();
                let index = below(games);
                batch.restart(index, Some(Origin::Game(game.clone().into())));
                singles[index] = (game, false);
            }
            _ => {
                let (index, seed) = (below(games), Seed::from_bits(below(1000) as u64));
                batch.restart(index, Some(Origin::Seed(seed)));
                singles[index] = (begin(seed).unwrap(), false);
            }
        }

        let (mut rows, (scores, done)) = (vec![0; games * batch.observed()], batch.standings());
        batch.observe(&mut rows);
        for (index, ((game, stopped), row)) in
            singles.iter().zip(rows.chunks(batch.observed())).enumerate()
        {
            let position = game.position();
            assert_eq!(row, Vec::from_iter(plain_observation(position)));
            assert_eq!(
                (scores[index], done[index]),
                (position.score(), stopped | position.is_over())
            );
            assert_eq!(batch.replay(index).unwrap().moves(), game.moves());
        }
    }
}

/// Up to a hundred random swipes on the puzzle of this seed.
fn wipeout_game_from(seed: u64, random: &mut SplitMix64) -> Game<wipeout::Position> {
    let options = options::<wipeout::Position>(seed);
    let puzzle = Puzzle::deal::<wipeout::Position>(Seed::from_bits(seed), options);
    let mut game = Game::begin(&puzzle).unwrap();
    for _ in 0..(random.next_number() % 150).min(100) {
        game.play(Swipe::new((random.next_number() % 24) as u8).unwrap()).unwrap();
    }
    game
}

/// A replay that is mostly a good game on this seed, and otherwise has one thing out of the usual.
fn odd_replay(seed: u64, random: &mut SplitMix64) -> Replay<'static> {
    let game =
        wipeout_game_from(if random.next_number().is_multiple_of(20) { 0 } else { seed }, random);
    let (mut changes, moves) = (Changes::default(), game.moves().len());
    // Without a claim, nothing would hide a wrong score.
    let mut claim = Token::Nil;
    match random.next_number() % 16 {
        0 => return snake_game(random.next_number()).replay().unwrap(),
        1 => return recorded(&game),
        2 => return game.replay().unwrap(),
        3 => claim = Token::Int(game.position().score() as i64 + 1),
        4 => changes.set_array(Key::Checks, (0..moves).map(|_| Token::Int(7))),
        5 => changes.set_array(Key::Times, (0..moves).rev().map(|at| Token::Int(at as i64))),
        6 => changes.set_array(Key::Moves, (0..101).map(|_| Token::Int(3))),
        _ => {}
    }
    changes.set(Key::Score, claim);
    game.replay().unwrap().changed(changes).unwrap()
}

#[test]
fn the_switch_turns_vector_instructions_off() {
    let is_off = std::env::var_os("PLURISNAKE_NO_SIMD").is_some_and(|value| value != "0");
    assert!(!(is_off && plurisnake_core::uses_vector_instructions()));
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn deals_follow_the_plain_shuffle(seed in 0..=Seed::MAX) {
        let mut random = SplitMix64::new(seed);
        let planes = [plain_shuffle(&mut random, 49, 7), plain_shuffle(&mut random, 49, 7)];
        let dealt = snake::Position::deal(Seed::from_bits(seed), Default::default());
        prop_assert_eq!(&dealt.position_bytes()[..98], planes.concat());

        let mut random = SplitMix64::new(seed);
        let columns = plain_shuffle(&mut random, 6, 1);
        let gates = plain_shuffle(&mut random, 6, 1);
        let mut colours = plain_shuffle(&mut random, 30, 5);
        for row in 0..6 {
            colours.insert(row * 6 + usize::from(columns[row]), gates[row]);
        }
        let cells: Vec<u8> =
            colours.iter().map(|colour| colour * 2 + (random.next_number() % 2) as u8).collect();
        let dealt = wipeout::Position::deal(Seed::from_bits(seed), Default::default());
        prop_assert_eq!(dealt.position_bytes(), cells);
        prop_assert_eq!(dealt.gates().map(|gate| gate.column()), &columns[..]);
    }

    #[test]
    fn the_readers_shortcuts_change_no_verdict(seed: u64, damage in vec(any::<(usize, u8)>(), 0..3)) {
        check_shortcuts(&wipeout_game(seed), &damage);
        check_shortcuts(&snake_game(seed), &damage);
    }

    #[test]
    fn json_is_taken_just_when_serde_takes_it(pieces in vec(prop::sample::select(JSON_PIECES), 1..9)) {
        let meta = pieces.concat();
        let head = r#""format": "plurisnake-replay", "version": 1, "game": "snake", "seed": 7"#;
        let json = format!(r#"{{{head}, "moves": [], "meta": {{"a": [{meta}]}}}}"#);
        let ours = Replay::from_bytes(json.as_bytes()).ok().map(|it| it.to_json().unwrap());
        let read = |json: &str| serde_json::from_str::<Value>(json).ok().map(|it| it["meta"].clone());
        prop_assert_eq!(ours.and_then(|json| read(&json)), read(&json));
    }

    #[test]
    fn our_own_opening_is_read_as_any_other(seed: u64, damage in vec(any::<(usize, u8)>(), 0..3)) {
        for replay in [wipeout_game(seed).replay(), snake_game(seed).replay()] {
            let mut bytes = replay.unwrap().canonical();
            for &(at, byte) in &damage {
                let at = 1 + at % (bytes.len() - 1).min(100);
                bytes[at] = byte;
            }
            // The same map under a wider header, which our writer would not give it.
            let other = [&[0xde, 0, bytes[0] & 0x0f], &bytes[1..]].concat();
            let read = |bytes| Replay::from_bytes(bytes).map(|it| (it.canonical(), it.verify(Expect::AnyPuzzle)));
            prop_assert_eq!(read(&bytes).map_err(|it| it.code()), read(&other).map_err(|it| it.code()));
        }
    }

    #[test]
    fn the_cells_on_offer_are_those_that_the_rules_allow(seed: u64) {
        let allowed = |check: &dyn Fn(snake::Cell) -> bool| -> u64 {
            snake::Cell::all().filter(|&cell| check(cell)).map(snake::Cell::bit).sum()
        };
        let position = *snake_game(seed).position();
        for slider in position.sliders() {
            let steps = allowed(&|cell| position.check_step_to(slider, cell).is_ok());
            prop_assert_eq!(position.step_options(slider), steps);
        }
        for chain in position.links() {
            let onward = allowed(&|cell| position.check_link_to(chain, cell).is_ok());
            prop_assert_eq!(position.link_options(chain), onward);
        }
    }

    #[test]
    fn a_batch_plays_what_a_game_does(seed: u64) {
        let game = wipeout_game(seed);
        check_batch::<Swipes>(&game, game.moves().packed().iter().copied());

        let (game, lift) = (snake_game(seed), Touches::STOP - 1);
        let moves = game.moves().iter::<snake::Position>();
        check_batch::<Touches>(&game, moves.flat_map(|it| [&it.code()[1..], &[lift]].concat()));
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn replays_verified_together_get_the_verdicts_of_single_ones(count in 1..300_usize, seed: u64) {
        let mut random = SplitMix64::new(seed);
        let replays: Vec<_> = (0..count).map(|_| odd_replay(seed, &mut random)).collect();
        let bytes: Vec<_> = replays.iter().map(Replay::canonical).collect();
        let inputs = replays.iter().zip(&bytes).map(|(replay, bytes)| match random.next_number() % 8 {
            0 => (Input::Replay(replay), Expect::AnyPuzzle),
            1 => (Input::Bytes(&bytes[..50], Form::Msgpack), Expect::AnyPuzzle),
            2 => (Input::Bytes(bytes, Form::Msgpack), Expect::Puzzle(replays[0].puzzle())),
            _ => (Input::Bytes(bytes, Form::Msgpack), Expect::Puzzle(replay.puzzle())),
        });
        let (inputs, mut together) = (Vec::from_iter(inputs), vec![None; count]);
        verify_many(&inputs, &mut together);
        prop_assert_eq!(together, Vec::from_iter(inputs.iter().map(|(it, expect)| Some(it.verify(*expect)))));
    }

    #[test]
    fn interleaved_games_play_as_single_ones(games in 1..70_usize, limit in 1..40_u16, seed: u64) {
        let move_limit = MoveLimit::new(limit).unwrap();
        let options = wipeout::Options { move_limit, ..options::<wipeout::Position>(seed) };
        check_interleaved(games, options, &mut SplitMix64::new(seed));
    }
}
