//! The decoder beside Python's `msgpack`, and the verdict beside the tests' plain model.
#![no_main]

use plurisnake_core::Rule;
use plurisnake_core::msgpack::{Reader, Writer};
use plurisnake_core::replay::{Expect, Form, verify_as};
use pyo3::prelude::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut reader = Reader::new(bytes);
    let length = reader.skip_unlimited().ok().map(|()| bytes.len() - reader.rest().len());
    let mut canonical = Writer::default();
    canonical.value(&bytes[..length.unwrap_or(0)]);
    let verdict = verify_as(bytes, Form::Msgpack, Expect::AnyPuzzle);
    let outcome = (
        verdict.code().name(),
        verdict.score(),
        verdict.move_number(),
        verdict.rule().map(Rule::name),
    );
    Python::attach(|py| {
        let arguments = (bytes, length, canonical.into_bytes(), outcome);
        py.import("fuzz.peer").unwrap().call_method1("compare", arguments).map(drop).unwrap();
    });
});
