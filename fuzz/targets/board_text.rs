//! A board that is read is written so that it reads again, and a refusal is fit to print.
#![no_main]

use plurisnake_core::{BoardError, Rules, snake, wipeout};

fn check<P: Rules>(text: &str, read: impl Fn(&str) -> Result<P, BoardError>) {
    match read(text) {
        Ok(position) => {
            assert_eq!(read(&position.board_text()), Ok(position));
            assert!(!position.frame_keys().is_empty());
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check(text, |text| wipeout::Position::from_start_board(text, Default::default()));
    check(text, |text| wipeout::Position::from_board(text, 1, Default::default()));
    check(text, |text| snake::Position::from_start_board(text, Default::default()));
    check(text, |text| snake::Position::from_board(text, [], 0, Default::default()));
});
