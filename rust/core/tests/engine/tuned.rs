//! Each tuned path, held to a plain one.

use plurisnake_core::batch::{Batch, Controls};
use plurisnake_core::replay::msgpack::{Reader, Token, Writer};
use plurisnake_core::replay::{Replay, verify};
use plurisnake_core::snake::{self, Finger};
use plurisnake_core::wipeout::{self, Swipes};
use plurisnake_core::{Game, Rules, Seed, SplitMix64};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::play::{positions, snake_game, wipeout_game};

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

fn check_shortcuts<P: Rules>(game: &Game<P>, damage: &[(usize, u8)]) {
    assert_eq!(game.first_position().after(game.moves()).as_ref(), positions(game).last());

    let mut bytes = game.replay().unwrap().to_bytes().unwrap();
    for &(at, byte) in damage {
        // The header is left alone, so that most damage lands among the moves.
        let from_end = at % (game.moves().packed().len() + 10);
        *bytes.iter_mut().nth_back(from_end).unwrap() = byte;
    }
    let Some(wide) = widened(&bytes) else { return assert!(!verify(&bytes, None).is_ok()) };
    let outcome = |bytes: &[u8]| {
        let verdict = verify(bytes, None);
        let replay = Replay::from_bytes(bytes).ok().map(|replay| replay.canonical());
        (verdict.code(), verdict.score(), verdict.move_number(), verdict.rule(), replay)
    };
    assert_eq!(outcome(&bytes), outcome(&wide));
}

/// Plays the game again in a batch.
fn check_batch<C: Controls>(game: &Game<C::Position>, actions: impl Iterator<Item = u8>) {
    let seed = game.puzzle().unwrap().seed().unwrap();
    let mut batch = Batch::<C>::new(&[seed], game.first_position().option());
    actions.for_each(|action| batch.step(&[action]));
    assert_eq!(batch.replay(0).canonical(), game.replay().unwrap().canonical());

    let (mut tuned, mut plain) = (vec![0; C::OBSERVED], vec![0; C::OBSERVED]);
    batch.observe(&mut tuned);
    C::new(*game.position()).observe(&mut plain);
    assert_eq!(tuned, plain);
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
    fn a_batch_plays_what_a_game_does(seed: u64) {
        let game = wipeout_game(seed);
        check_batch::<Swipes>(&game, game.moves().packed().iter().copied());

        let (game, lift) = (snake_game(seed), Finger::STOP - 1);
        let moves = game.moves().iter::<snake::Position>();
        check_batch::<Finger>(&game, moves.flat_map(|it| [&it.code()[1..], &[lift]].concat()));
    }
}
