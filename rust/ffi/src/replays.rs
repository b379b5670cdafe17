//! Judging and reading replays.

use plurisnake_core::frames;
use plurisnake_core::replay::stream::{Judged, Stream};
use plurisnake_core::replay::{Expect, Place, Replay, Verdict};
use plurisnake_core::screen::Trace;
use serde_json::Value;

use crate::answer::{Answer, Failure, answer};
use crate::input::{Bytes, Text};

/// A file is fed in pieces, so that little of it is judged beyond the values that are wanted.
const CHUNK: usize = 64 * 1024;

fn describe(verdict: &Verdict, replay: Option<&Replay<'_>>, place: Option<Place>) -> String {
    serde_json::to_string(&verdict.describe(replay, place)).expect("its keys are text")
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_verify(replay: Bytes, expect: Text) -> Box<Answer> {
    answer(|| {
        let replay = replay.read()?;
        let expected = expect.expected_puzzle()?;
        let expect = Expect::puzzle_or_any(expected.as_ref());
        Ok(match Replay::from_bytes(replay) {
            Ok(replay) => describe(&replay.verify(expect), Some(&replay), None),
            Err(error) => describe(&error.into(), None, None),
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_read_file(file: Bytes, expect: Text, most: usize) -> Box<Answer> {
    fn entry(Judged { place, verdict, value }: Judged<'_>) -> String {
        let replay = value.and_then(|(bytes, form)| Replay::read(bytes, form).ok());
        let verdict = describe(verdict, replay.as_ref(), Some(place));
        let bytes = Value::from(replay.map(|it| it.canonical()));
        format!(r#"{{"verdict":{verdict},"replay":{bytes}}}"#)
    }
    answer(|| {
        let (file, mut entries) = (file.read()?, Vec::new());
        let mut stream = Stream::new(Expect::puzzle_or_any(expect.expected_puzzle()?.as_ref()));
        for chunk in file.chunks(CHUNK).map(Some).chain([None]) {
            let block = match chunk {
                _ if entries.len() == most || stream.is_stopped() => break,
                Some(chunk) => stream.feed(chunk),
                None => stream.finish(),
            };
            entries.extend(block.iter().take(most - entries.len()).map(entry));
        }
        Ok(format!("[{}]", entries.join(",")))
    })
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_contents(replay: Bytes) -> Box<Answer> {
    answer(|| Ok(replay.replay()?.describe()))
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_frames(replay: Bytes, first: usize) -> Box<Answer> {
    answer(|| {
        let replay = replay.replay()?;
        Ok(frames::play(replay.puzzle(), replay.moves().clone(), first))
    })
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_convert(replay: Bytes, form: Text) -> Box<Answer> {
    answer(|| match form.required("form")? {
        b"msgpack" => Ok(replay.replay()?.to_bytes()?),
        b"json" => Ok(replay.replay()?.to_json()?.into()),
        b"text" => Ok(replay.replay()?.to_text()?.into()),
        _ => Err(Failure::bad_input("the form must be msgpack, json or text")),
    })
}

#[unsafe(no_mangle)]
extern "C" fn plurisnake_shared_moves(game: Bytes, earlier: Bytes) -> Box<Answer> {
    answer(|| {
        let pairs = Trace::new(&game.replay()?).shared_moves(&Trace::new(&earlier.replay()?));
        Ok(pairs.into_iter().map(<[u16; 2]>::from).collect::<Value>().to_string())
    })
}
