#![no_main]

use plurisnake_core::replay::Form;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| plurisnake_fuzz::check_replay(bytes, Form::Msgpack));
