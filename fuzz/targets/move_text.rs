//! A move that is read is written as it was typed, and is either played or changes nothing.
#![no_main]

use plurisnake_core::options::OptionSet;
use plurisnake_core::{Listed, Moves, Seed, snake, wipeout};

fn check<P: Listed>(text: &str) {
    let readings = P::Options::default().readings();
    let mut position = P::deal(Seed::from_bits(7), readings[text.len() % readings.len()]);
    for word in text.split(' ') {
        let mut moves = Moves::new(P::KIND);
        if let Err(error) = moves.push_text(word) {
            assert!(!error.to_string().contains(char::is_control) && moves.packed().is_empty());
            continue;
        }
        let (before, next) = (position, moves.iter::<P>().next().unwrap());
        let written = next.to_string();
        assert_eq!(written.len(), word.chars().count());
        let is_same = |(ours, typed): (char, char)| ours.eq_ignore_ascii_case(&typed);
        assert!(
            written.chars().zip(word.chars()).filter(|(_, typed)| typed.is_ascii()).all(is_same)
        );
        match position.play_numbered(next, 1) {
            Ok(()) => assert_eq!(moves.played_from(&before), Some(position)),
            Err(_) => assert_eq!(position, before),
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check::<wipeout::Position>(text);
    check::<snake::Position>(text);
});
