//! Files of many replays.

use plurisnake_core::replay::Code::{self, Malformed, TooLarge};
use plurisnake_core::replay::stream::{MAX_MALFORMED_RUN, Stream};
use plurisnake_core::replay::{Expect, MAX_BYTES};

use crate::play::wipeout_game;

const OK: Code = Code::Ok;

/// Each value's code and offset, which must not depend on how the file arrives.
fn read(file: &[u8]) -> Vec<(Code, usize)> {
    let in_chunks = |size| {
        let mut stream = Stream::new(Expect::AnyPuzzle);
        let mut blocks: Vec<_> = file.chunks(size).map(|chunk| stream.feed(chunk)).collect();
        blocks.push(stream.finish());
        let judged = blocks.iter().flat_map(|block| block.iter());
        judged.map(|it| (it.verdict.code(), it.place.offset as usize)).collect::<Vec<_>>()
    };
    let whole = in_chunks(usize::MAX);
    for size in [1, 7, 600].map(|size| size.max(file.len() / 5000 * size)) {
        assert_eq!(in_chunks(size), whole);
    }
    whole
}

fn codes(file: impl AsRef<[u8]>) -> Vec<Code> {
    read(file.as_ref()).into_iter().map(|(code, _)| code).collect()
}

fn packed() -> Vec<u8> {
    wipeout_game(0).replay().unwrap().to_bytes().unwrap()
}

fn json() -> String {
    wipeout_game(0).replay().unwrap().to_json().unwrap()
}

#[test]
fn an_invalid_value_does_not_stop_the_rest() {
    let (good, length) = (packed(), packed().len());
    let file = [&good[..], &[0x80], &good, b"\n", &good, b" \r\n"].concat();
    let offsets = [0, length, length + 1, 2 * length + 1, 2 * length + 2];
    let expected: Vec<_> = [OK, Malformed, OK, Malformed, OK].into_iter().zip(offsets).collect();
    assert_eq!(read(&file), expected);

    let deep = [&[0x91; 100][..], &[0], &good].concat();
    assert_eq!(codes(deep), [TooLarge, OK]);
}

#[test]
fn reading_stops_where_a_value_has_no_end() {
    let good = packed();
    assert_eq!(codes([&good[..], &[0xc1], &good].concat()), [OK, Malformed]);
    // The replay inside the string that was cut short is not hunted for.
    assert_eq!(codes([&good[..], &[0xda, 0xff, 0xff], &good].concat()), [OK, Malformed]);
}

#[test]
fn the_longest_length_of_every_kind_is_cut_short_and_does_not_wrap() {
    for marker in [0xc6, 0xc9, 0xdb, 0xdd, 0xdf] {
        assert_eq!(codes([&[marker, 0xff, 0xff, 0xff, 0xff][..], &packed()].concat()), [Malformed]);
    }
}

#[test]
fn reading_stops_at_a_value_or_a_blank_over_the_limit() {
    let (good, blank) = (packed(), vec![b' '; MAX_BYTES]);
    assert_eq!(codes([&good[..], &blank].concat()), [OK]);
    assert_eq!(codes([&good[..], &blank, b" ", &good].concat()), [OK, TooLarge]);
    assert_eq!(codes([&good[..], &[0xdb, 0, 0x10, 0, 0], &blank, &good].concat()), [OK, TooLarge]);
    assert_eq!(codes(format!("[{}{}]", json(), ",".repeat(MAX_BYTES + 1))), [OK, TooLarge]);
}

#[test]
fn reading_stops_after_a_run_of_malformed_values() {
    let after_junk = |count| codes([vec![0x80; count], packed()].concat());
    assert_eq!(after_junk(MAX_MALFORMED_RUN - 1).last(), Some(&OK));
    let file = [packed(), vec![0x80; MAX_MALFORMED_RUN], packed()].concat();
    assert_eq!(codes(file)[1..], [Malformed; MAX_MALFORMED_RUN + 1]);
}

#[test]
fn a_file_of_something_else_gets_one_verdict() {
    assert_eq!(codes([0x80; 5]), [Malformed]);
    assert_eq!(codes([vec![0x80; MAX_MALFORMED_RUN], packed()].concat()), [Malformed]);
    assert_eq!(codes([&[0; 20][..], &packed(), &[0; 20]].concat()), [Malformed]);
    assert_eq!(codes([[0x91; 40].as_slice(), &[0]].concat().repeat(2000)), [Malformed]);
    assert_eq!(codes("[1, 2, {}]"), [Malformed]);
}

#[test]
fn json_comes_as_an_array_or_one_to_a_line() {
    let good = json();
    assert_eq!(codes(format!("[\n {good},\n 7, {good}\n]\n")), [OK, Malformed, OK]);
    assert_eq!(codes(format!("[{good}, {good}")), [OK, OK, Malformed]);
    assert_eq!(codes(format!("\u{feff}{good}\r\n\r\noops\r\n{good}")), [OK, Malformed, OK]);
    assert_eq!(codes("[]"), []);

    let utf16 = format!("\u{feff}{good}\n{good}\n");
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(read(&utf16), [(OK, 2), (OK, 4 + 2 * good.len())]);
}

#[test]
fn a_json_line_that_is_cut_short_does_not_swallow_the_next() {
    let good = json();
    for length in 1..good.len() {
        let cut = &good[..length];
        assert_eq!(
            codes(format!("{good}\n{cut}\n{good}\n{good}\n")),
            [OK, Malformed, OK, OK],
            "{cut}"
        );
    }
}

#[test]
fn a_replay_on_its_own_line_inside_another_stays_there() {
    let (good, opening) = (json(), json().replace('}', ", \"meta\":"));
    assert_eq!(codes(format!("{opening}\n{good}\n}}\n")), [OK]);
}
