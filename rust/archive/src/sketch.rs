//! A few bytes for each move, which rule out most pairs for far less than tracing them costs.

use plurisnake_core::screen::{Reading, least_shared};

/// For each move that was not undone, 16 bits of each of its views.
pub type Sketch = [[u16; 2]];

pub fn sketch(reading: &Reading) -> Vec<[u16; 2]> {
    let mut sketch = Vec::with_capacity(2 * reading.effects.len());
    for effect in &reading.effects {
        let marks = effect.views.map(|view| view as u16);
        sketch.extend(std::iter::repeat_n(marks, effect.moves.into()));
    }
    sketch
}

const WORDS: usize = (1 << u16::BITS) / 64;

/// One game's sketch as a set, to hold others against.
pub struct Sieve {
    bits: [u64; WORDS],
    moves: u32,
}

impl Sieve {
    pub fn new(sketch: &Sketch) -> Self {
        let mut bits = [0; WORDS];
        for &mark in sketch.as_flattened() {
            bits[usize::from(mark / 64)] |= 1 << (mark % 64);
        }
        Self { bits, moves: sketch.len() as u32 }
    }

    /// True for every game of which this one is a copy, and for few others.
    pub fn may_copy(&self, other: &Sketch) -> bool {
        let has = |mark: u16| self.bits[usize::from(mark / 64)] >> (mark % 64) & 1 != 0;
        let at_most = other.iter().filter(|&&[first, second]| has(first) | has(second)).count();
        at_most as u32 >= least_shared(self.moves, other.len() as u32)
    }
}
