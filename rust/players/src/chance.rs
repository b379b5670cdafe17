//! Random choices.

use std::ops::RangeInclusive;

use plurisnake_core::SplitMix64;

pub struct Chance(SplitMix64);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::new(SplitMix64::new(seed).next_number()))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.next_number() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn happens(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn among(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.0.next_number() as usize % (range.end() - range.start() + 1)
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.0.pick(items)
    }
}
