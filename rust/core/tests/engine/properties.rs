//! What holds for every game.

use std::collections::HashSet;

use plurisnake_core::msgpack::Token;
use plurisnake_core::replay::{Changes, Code, Expect, Form, Key, Replay, verify};
use plurisnake_core::snake::{self, Kind, Move};
use plurisnake_core::wipeout::{self, Swipe};
use plurisnake_core::{Colour, Game, Listed, Rules};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::play::{positions, recorded, snake_game, wipeout_game};

fn check_replay<P: Listed>(game: &Game<P>, false_claim: u32) {
    let (replay, score) = (recorded(game), game.position().score());
    let bytes = replay.to_bytes().unwrap();
    let verdict = verify(&bytes, Expect::Puzzle(game.puzzle().unwrap()));
    assert_eq!((verdict.code(), verdict.score()), (Code::Ok, Some(score)));

    let (json, text) = (replay.to_json().unwrap(), replay.to_text().unwrap());
    for (written, form) in [(json, Form::Json), (text, Form::Text)] {
        assert_eq!(Replay::read(written.as_bytes(), form).unwrap().to_bytes().unwrap(), bytes);
    }

    let mut changes = Changes::default();
    changes.set(Key::Score, Token::Int((score ^ false_claim).into()));
    let forged = replay.changed(changes).unwrap().to_bytes().unwrap();
    assert_eq!(verify(&forged, Expect::AnyPuzzle).code(), Code::ScoreMismatch);
}

fn check_state<P: Listed>(game: &Game<P>) {
    let state = game.state(game.position());
    let restored = Game::<P>::from_state(state.as_object().unwrap()).unwrap();
    assert_eq!(restored.position().key(), game.position().key());
    assert_eq!(restored.state(restored.position()), state);
}

fn check_undo<P: Listed>(mut game: Game<P>) {
    let whole = game.clone();
    for earlier in positions(&whole).iter().rev().skip(1).chain([whole.first_position()]) {
        assert!(game.undo());
        assert_eq!(game.position(), earlier);
    }
    assert!(!game.undo());
    game.play_all(whole.moves()).unwrap();
    assert_eq!(game, whole);
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn the_opposite_swipe_restores_the_board_and_gates_never_move(seed: u64) {
        let game = wipeout_game(seed);
        let gates = |position: &wipeout::Position| {
            position.gates().map(|cell| (cell, position.piece(cell).map(|gate| gate.colour)))
        };
        for (before, swipe) in positions(&game).into_iter().zip(Swipe::all().cycle()) {
            prop_assert_eq!(gates(&before), gates(game.first_position()));
            let mut after = before;
            after.turn(swipe);
            after.turn(swipe.opposite());
            prop_assert_eq!(after, before);
        }
    }

    #[test]
    fn circles_keep_their_counts_and_energy_adds_up(seed: u64) {
        let (game, mut energy) = (snake_game(seed), 0);
        for (played, after) in game.moves().iter::<snake::Position>().zip(positions(&game)) {
            match played.kind() {
                Kind::Link => energy += played.cells().len() - 1,
                Kind::Slide => energy -= 1,
            }
            prop_assert_eq!(usize::from(after.energy()), energy);
            for colour in Colour::all() {
                let circles = snake::Cell::all().filter(|&cell| after.circle(cell) == colour);
                prop_assert_eq!(circles.count(), 7);
            }
        }
    }

    #[test]
    fn a_game_is_over_just_when_no_move_can_be_found(seed: u64) {
        let mut over: Vec<bool> = positions(&snake_game(seed)).iter().map(Rules::is_over).collect();
        prop_assert_eq!(over.pop(), Some(true));
        prop_assert!(!over.contains(&true));
    }

    #[test]
    fn a_route_is_legal_and_as_short_as_any(seed: u64, target in 0..49u8) {
        let (target, positions) = (snake::Cell::new(target).unwrap(), positions(&snake_game(seed)));
        let position = positions[positions.len() / 2];
        for start in position.sliders().take(3) {
            let route = position.route(start, target);
            let mut slider = start;
            for &cell in route.iter().flatten() {
                prop_assert_eq!(position.check_step_to(slider, cell), Ok(()));
                slider = slider.stepped(cell);
            }
            const DEEPEST: usize = 5;
            let onward = |&from: &snake::Slider| {
                snake::Cell::each_in(position.step_options(from)).map(move |cell| from.stepped(cell))
            };
            let mut reached = vec![start];
            let shortest = (1..=DEEPEST).find(|_| {
                reached = reached.iter().flat_map(onward).collect();
                reached.iter().any(|slider| slider.body().head() == target)
            });
            prop_assert_eq!(route.map(|it| it.len()).filter(|&it| it <= DEEPEST), shortest);
        }
    }

    #[test]
    fn slides_lead_once_to_each_position_that_any_walk_does(seed: u64) {
        let positions = positions(&snake_game(seed));
        let position = positions[positions.len() / 2];
        let after = |code: &Vec<u8>| {
            let mut after = position;
            after.play(Move::new(code).unwrap()).ok().map(|()| after)
        };
        let onward = |walk: &Vec<u8>| {
            let (walk, last) = (walk.clone(), snake::Cell::new(walk[walk.len() - 1]).unwrap());
            snake::Cell::each_in(snake::neighbours(last)).map(move |it| [&walk[..], &[it.index() as u8]].concat())
        };
        let mut walks: Vec<_> = snake::Cell::all().map(|cell| Move::code_of(Kind::Slide, [cell])).collect();
        let mut reached = HashSet::new();
        for _ in 0..4 {
            walks = walks.iter().flat_map(onward).filter(|walk| after(walk).is_some()).collect();
            reached.extend(walks.iter().filter_map(after));
        }
        let slides = position.slides(position.sliders(), 4).unwrap();
        prop_assert_eq!(slides.len(), reached.len());
        prop_assert_eq!(slides.iter().filter_map(after).collect::<HashSet<_>>(), reached);
    }

    #[test]
    fn an_illegal_move_changes_nothing(seed: u64, tail in vec(0..49u8, 1..3)) {
        let game = snake_game(seed);
        let befores = [*game.first_position()].into_iter().chain(positions(&game));
        for (before, legal) in befores.zip(game.moves().iter::<snake::Position>()) {
            let mut after = before;
            if after.play(Move::new(&[legal.code(), &tail].concat()).unwrap()).is_err() {
                prop_assert_eq!(after, before);
            }
        }
    }

    #[test]
    fn games_verify_in_every_form_and_false_claims_do_not(seed: u64, flipped in 1..u32::MAX) {
        check_replay(&wipeout_game(seed), flipped);
        check_replay(&snake_game(seed), flipped);
    }

    #[test]
    fn a_state_gives_its_position_back(seed: u64) {
        check_state(&wipeout_game(seed));
        check_state(&snake_game(seed));
    }

    #[test]
    fn undo_goes_back_through_every_position(seed: u64) {
        check_undo(wipeout_game(seed));
        check_undo(snake_game(seed));
    }
}
