//! A file's verdicts do not depend on how it arrives, and a lone value gets its own.
#![no_main]

use plurisnake_core::replay::stream::Stream;
use plurisnake_core::replay::{Expect, Place, Verdict, verify};
use plurisnake_fuzz::outcome;

fn read(file: &[u8], chunk_size: usize) -> Vec<(Place, Verdict)> {
    let mut stream = Stream::new(Expect::AnyPuzzle);
    let mut blocks: Vec<_> = file.chunks(chunk_size).map(|chunk| stream.feed(chunk)).collect();
    blocks.push(stream.finish());
    assert!(stream.is_stopped());
    blocks.iter().flat_map(|block| block.iter()).map(|it| (it.place, it.verdict.clone())).collect()
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let whole = read(file, usize::MAX);
    assert_eq!(read(file, 1 + file.len() % 97), whole);
    assert!((0..).zip(&whole).all(|(index, (place, _))| place.index == index));
    assert!(whole.is_sorted_by(|(earlier, _), (later, _)| earlier.offset < later.offset));

    let alone = verify(file, Expect::AnyPuzzle);
    if alone.code().loads() {
        assert_eq!(whole.len(), 1);
        assert_eq!(outcome(&whole[0].1), outcome(&alone));
    }
});
