//! Revisions and options, in replays and in their refusals.

use plurisnake_core::msgpack::Token;
use plurisnake_core::replay::{Changes, Code, Expect, Form, Key, Replay, Verdict, verify_as};
use plurisnake_core::{Puzzle, Revision};

/// A game in which a snake of two steps onto its tail.
fn typed(keys: &str) -> String {
    let start = Replay::read(b"game: snake\nseed: 7", Form::Text).unwrap();
    let plurisnake_core::PerGame::Snake(position) = start.puzzle().start() else { panic!() };
    let pair = position.links().into_iter().find(|link| link.length() == 2).unwrap();
    format!("game: snake\nseed: 7\n{pair} {}-{}\n{keys}", pair.head(), pair.tail())
}

fn judged(text: &str, expect: Option<&Puzzle>) -> Verdict {
    verify_as(text.as_bytes(), Form::Text, Expect::puzzle_or_any(expect))
}

fn snake(rules: Option<i64>, loops: bool) -> Result<Puzzle, String> {
    let mut keys = Changes::default();
    keys.set(Key::Game, Token::Str(b"snake"));
    keys.set(Key::Seed, Token::Int(7));
    keys.set(Key::Rules, rules.map_or(Token::Nil, Token::Int));
    keys.set_named("loops", Token::Bool(loops));
    keys.into_puzzle().map_err(|error| error.to_string())
}

#[test]
fn keys_take_the_lowest_revision_that_can_express_them() {
    let revision = |rules, loops| snake(rules, loops).map(|it| it.rules().revision().get());
    assert_eq!(revision(None, true), Ok(1));
    assert_eq!(revision(Some(1), true), Ok(1));
    assert_eq!(revision(None, false), Ok(2));
    assert_eq!(revision(Some(2), true), Ok(2));
    assert_eq!(revision(Some(1), false).unwrap_err(), "loops false needs rules 2, not rules 1");
    assert!(revision(Some(Revision::LATEST.get() + 1), true).unwrap_err().contains("knows only"));
}

#[test]
fn a_refusal_names_the_option_that_would_have_avoided_it() {
    let message = judged(&typed(""), None).message().into_owned();
    assert!(message.contains("legal with tail_blocks false, under rules 2"), "{message}");
    let message = judged(&typed("rules: 2\nloops: false"), None).message().into_owned();
    assert!(message.contains("legal with tail_blocks false and loops true"), "{message}");

    let claiming = |score| judged(&format!("game: wipeout\nseed: 7\nscore: {score}\n4R"), None);
    assert!(claiming(3099).message().contains("would earn that with whole_percent true"));
    assert!(!claiming(3098).message().contains("would earn"));
}

#[test]
fn an_option_is_read_only_under_its_revision_and_a_refusal_says_so() {
    assert!(judged(&typed("Tail Blocks: False\nrules: 2"), None).is_ok());
    let verdict = judged(&typed("tail_blocks: false"), None);
    assert_eq!(verdict.code(), Code::IllegalMove);
    let remedy =
        "the key \"tail_blocks\" was ignored under rules 1: the replay has to say rules: 2";
    assert!(verdict.message().contains(remedy), "{}", verdict.message());
}

#[test]
fn a_wrong_puzzle_names_all_that_differs() {
    let verdict = judged("game: snake\nseed: 7", Some(&snake(None, false).unwrap()));
    let difference =
        "has rules 1 and loops true, but the expected puzzle has rules 2 and loops false";
    assert!(verdict.message().contains(difference), "{}", verdict.message());
    let verdict = judged("game: snake\nseed: 7", Some(&snake(Some(2), true).unwrap()));
    assert_eq!(verdict.code(), Code::WrongPuzzle);
}
