//! The generator behind every deal. It is part of the replay format, and so can never change.

use std::fmt;

/// An integer that JavaScript and JSON hold exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(u64);

impl Seed {
    pub const MAX: u64 = (1 << 53) - 1;

    pub fn new(number: u64) -> Option<Self> {
        (number <= Self::MAX).then_some(Self(number))
    }

    /// Makes a seed of any random number, by dropping its top bits.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits & Self::MAX)
    }

    pub fn get(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug)]
pub struct SplitMix64(u64);

impl SplitMix64 {
    pub fn new(state: u64) -> Self {
        Self(state)
    }

    #[inline]
    pub fn next_number(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    }

    /// Shuffles a sorted list that holds `0, 1, 2, …`, each of them `repeats` times.
    #[inline(always)]
    pub(crate) fn shuffled<const N: usize, const REPEATS: usize>(&mut self) -> [u8; N] {
        let mut items = const {
            let mut sorted = [0; N];
            let mut at = 0;
            while at < N {
                sorted[at] = (at / REPEATS) as u8;
                at += 1;
            }
            sorted
        };
        for last in (1..N).rev() {
            items.swap(last, remainder(self.next_number(), last + 1));
        }
        items
    }
}

const LONGEST_SHUFFLE: usize = 49;

const RECIPROCALS: [u64; LONGEST_SHUFFLE + 1] = {
    let mut table = [0; LONGEST_SHUFFLE + 1];
    let mut divisor = 1;
    while divisor <= LONGEST_SHUFFLE {
        table[divisor] = u64::MAX / divisor as u64;
        divisor += 1;
    }
    table
};

/// `number % divisor` without a division. The estimated quotient is at most one too small.
#[inline(always)]
fn remainder(number: u64, divisor: usize) -> usize {
    let quotient = ((u128::from(number) * u128::from(RECIPROCALS[divisor])) >> 64) as u64;
    let rest = (number - quotient * divisor as u64) as usize;
    rest.min(rest.wrapping_sub(divisor))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remainder_agrees_with_division() {
        let mut random = SplitMix64::new(1);
        let edges = (0..200).flat_map(|step| [step, u64::MAX - step]);
        for number in edges.chain((0..5000).map(|_| random.next_number())) {
            for divisor in 1..=LONGEST_SHUFFLE {
                assert_eq!(remainder(number, divisor) as u64, number % divisor as u64);
            }
        }
    }
}
