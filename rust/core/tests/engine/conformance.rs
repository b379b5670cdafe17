//! Every line of `replays/conformance`.

use std::collections::HashSet;

use plurisnake_core::replay::{Expect, Replay, verify};
use plurisnake_core::wipeout::{self, Swipe};
use plurisnake_core::{Listed, Rule, Rules, Seed, SplitMix64, snake, with_game};
use serde_json::{Value, json};

fn lines(name: &str) -> Vec<Value> {
    let path = format!("{}/../../replays/conformance/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    assert!(!text.is_empty());
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn bytes(hex: &Value) -> Vec<u8> {
    hex::decode(hex.as_str().unwrap()).unwrap()
}

#[test]
fn deals() {
    for line in lines("deals") {
        let seed = Seed::new(line["seed"].as_u64().unwrap()).unwrap();
        let first = SplitMix64::new(seed.get()).next_number();
        assert_eq!(format!("{first:016x}"), line["first_number"]);

        let snake = snake::Position::deal(seed, Default::default());
        assert_eq!(snake.board_text(), line["snake"]);
        assert_eq!(snake.links().len(), line["snake_links"]);

        let wipeout = wipeout::Position::deal(seed, Default::default());
        assert_eq!(wipeout.board_text(), line["wipeout"]);
        let mut reached = HashSet::from([wipeout]);
        for count in line["wipeout_positions"].as_array().unwrap() {
            let swiped = |mut position: wipeout::Position, swipe| {
                position.turn(swipe);
                position
            };
            let onward = |&from: &_| Swipe::all().map(move |swipe| swiped(from, swipe));
            reached = reached.iter().flat_map(onward).collect();
            assert_eq!(reached.len(), *count);
        }
    }
}

#[test]
fn games() {
    fn check_end<P: Listed>(start: &P, replay: &Replay<'_>, line: &Value) {
        let texts: Vec<String> = replay.moves().iter::<P>().map(|it| it.to_string()).collect();
        assert_eq!(texts.join(" "), line["move_text"]);
        let end = replay.moves().played_from(start).unwrap();
        assert_eq!(end.board_text(), line["final_board"]);
        assert_eq!(end.position_bytes(), bytes(&line["final_bytes"]));
    }

    for line in lines("games") {
        let json = line["replay"].to_string();
        let replay = Replay::from_bytes(json.as_bytes()).unwrap();
        assert_eq!(replay.to_bytes().unwrap(), bytes(&line["msgpack"]));
        let verdict = verify(&bytes(&line["msgpack"]), Expect::Puzzle(replay.puzzle()));
        assert!(verdict.is_ok(), "{}", verdict.message());
        assert_eq!(json!(verdict.score()), line["replay"]["score"]);
        with_game!(replay.puzzle().start(), start => check_end(start, &replay, &line));
    }
}

#[test]
fn verdicts() {
    for line in [lines("verdicts"), lines("verdicts-rules-2")].concat() {
        let got = verify(&bytes(&line["msgpack"]), Expect::AnyPuzzle);
        assert_eq!(
            json!([got.code().name(), got.score(), got.move_number(), got.rule().map(Rule::name)]),
            json!([line["code"], line["score"], line["move"], line["rule"]]),
            "{}: {}",
            line["name"],
            got.message()
        );
    }
}
