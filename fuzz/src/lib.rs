//! What must hold for any bytes, in any form.

use plurisnake_core::frames::Frames;
use plurisnake_core::replay::{Expect, Form, Replay, Verdict, verify_as};

/// What a conversion must never change.
pub fn outcome(verdict: &Verdict) -> impl PartialEq + std::fmt::Debug + use<> {
    (verdict.code(), verdict.tally(), verdict.move_number(), verdict.rule())
}

/// The verdict is fit to print, and whatever loads goes through every form unchanged.
pub fn check_replay(bytes: &[u8], form: Form) {
    let verdict = verify_as(bytes, form, Expect::AnyPuzzle);
    assert!(!verdict.message().contains(char::is_control), "{verdict:?}");
    let loaded = Replay::read(bytes, form);
    assert_eq!(loaded.is_ok(), verdict.code().loads());
    let Ok(replay) = loaded else { return };

    let written = [
        (Form::Msgpack, replay.to_bytes()),
        (Form::Json, replay.to_json().map(String::into_bytes)),
        (Form::Text, replay.to_text().map(String::into_bytes)),
    ];
    for (form, bytes) in written {
        let Ok(bytes) = bytes else { continue };
        assert_eq!(Form::of_file(&bytes), form);
        let again = Replay::read(&bytes, form).unwrap();
        assert_eq!(again.canonical(), replay.canonical(), "through {form:?}");
        assert_eq!(outcome(&again.verify(Expect::AnyPuzzle)), outcome(&verdict));
    }

    // Frames play the moves on a path of their own. They are slow, so only short games get them.
    if verdict.is_ok() && replay.moves().len() <= 3 {
        let last = Frames::new(replay.puzzle(), replay.moves().clone()).last().unwrap();
        assert_eq!(last["score"], verdict.score().unwrap().into());
    }
}
