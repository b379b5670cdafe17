//! The C interface, natively and as WebAssembly. `include/plurisnake.h` is its documentation.
//!
//! # Safety
//!
//! Every function relies on the header's terms: a pointer is null or valid for the call, text ends
//! with a NUL, bytes have the size that is given, and nothing is used after it is freed.

#![allow(unsafe_code)]

mod answer;
#[cfg(feature = "engine")]
mod game;
mod input;
#[cfg(feature = "engine")]
mod replays;
#[cfg(feature = "solver")]
mod solver;
#[cfg(target_family = "wasm")]
mod wasm;
