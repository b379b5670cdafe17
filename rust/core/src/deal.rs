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

const GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Debug)]
pub struct SplitMix64(u64);

impl SplitMix64 {
    pub fn new(state: u64) -> Self {
        Self(state)
    }

    #[inline]
    pub fn next_number(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GAMMA);
        mix(self.0)
    }

    /// One of the items at random, unless there is none.
    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        let at = self.next_number().checked_rem(items.len() as u64)?;
        Some(items.swap_remove(at as usize))
    }
}

#[inline(always)]
fn mix(state: u64) -> u64 {
    let z = (state ^ (state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// A number is cut into three limbs of this many bits.
const LIMB_BITS: u32 = 22;

/// The `N` numbers that a deal draws, each modulo its own divisor.
///
/// No draw depends on another, so all are made at once in vector registers. Those cannot divide,
/// so each limb is multiplied by the fraction that its weight leaves over the divisor, in 32-bit
/// fixed point. The rounding errors add up to under 3 × 2²² ÷ 2³², far less than 1 ÷ 49.
pub(crate) struct Draws<const N: usize> {
    strides: [u64; N],
    fractions: [[u32; N]; 3],
    divisors: [u32; N],
}

impl<const N: usize> Draws<N> {
    /// The draws of shuffles of these lengths, in order. Any left over fill the last vector.
    pub const fn for_shuffles(lengths: &[usize]) -> Self {
        let mut draws = Self { strides: [0; N], fractions: [[0; N]; 3], divisors: [2; N] };
        let (mut at, mut shuffle) = (0, 0);
        while shuffle < lengths.len() {
            let mut divisor = lengths[shuffle];
            while divisor >= 2 {
                draws.divisors[at] = divisor as u32;
                (at, divisor) = (at + 1, divisor - 1);
            }
            shuffle += 1;
        }
        let mut entry = 0;
        while entry < 3 * N {
            let (limb, at) = (entry / N, entry % N);
            let divisor = draws.divisors[at] as u64;
            let weight = (1 << (LIMB_BITS * limb as u32)) % divisor;
            draws.fractions[limb][at] = (weight << 32).div_ceil(divisor) as u32;
            draws.strides[at] = stride(at);
            entry += 1;
        }
        draws
    }

    #[inline(always)]
    pub fn draw(&self, seed: Seed) -> [u32; N] {
        // The rounds of two short loops overlap better than those of one long one.
        let (mut numbers, mut remainders) = ([0; N], [0; N]);
        for (number, &stride) in numbers.iter_mut().zip(&self.strides) {
            *number = mix(seed.0.wrapping_add(stride));
        }
        for (at, remainder) in remainders.iter_mut().enumerate() {
            *remainder = self.remainder(at, numbers[at]);
        }
        remainders
    }

    #[inline(always)]
    fn remainder(&self, at: usize, number: u64) -> u32 {
        let part = |limb: usize| {
            let digits = (number >> (LIMB_BITS * limb as u32)) as u32 % (1 << LIMB_BITS);
            digits.wrapping_mul(self.fractions[limb][at])
        };
        let fraction = part(0).wrapping_add(part(1)).wrapping_add(part(2));
        // Eight of its bits are given up, to keep the product in 32. Rounding up keeps it exact.
        (((fraction >> 8) + 1) * self.divisors[at]) >> 24
    }
}

/// `N` draws modulo 2, from the one with the number `FIRST` on.
#[inline(always)]
pub(crate) fn coin_tosses<const FIRST: usize, const N: usize>(seed: Seed) -> [u32; N] {
    let strides: &[u64; N] = &const {
        let mut strides = [0; N];
        let mut at = 0;
        while at < N {
            strides[at] = stride(FIRST + at);
            at += 1;
        }
        strides
    };
    let mut tosses = [0; N];
    for (toss, &stride) in tosses.iter_mut().zip(strides) {
        *toss = mix(seed.0.wrapping_add(stride)) as u32 % 2;
    }
    tosses
}

/// How far the generator's state has moved from the seed at a draw, counted from 0.
const fn stride(draw: usize) -> u64 {
    GAMMA.wrapping_mul(draw as u64 + 1)
}

/// Shuffles a sorted list that holds `0, 1, 2, …`, each `REPEATS` times, and uses up its draws.
#[inline(always)]
pub(crate) fn shuffled<const N: usize, const REPEATS: usize>(draws: &mut &[u32]) -> [u8; N] {
    let mut items = const {
        let (mut sorted, mut at) = ([0; N], 0);
        while at < N {
            sorted[at] = (at / REPEATS) as u8;
            at += 1;
        }
        sorted
    };
    let own;
    (own, *draws) = draws.split_at(N - 1);
    let swaps = (1..N).rev().zip(own);
    if N <= 8 {
        // In memory, reading so few items would wait for the swaps to be stored.
        let mut word = items.iter().rfold(0, |word, &item| word << 8 | u64::from(item));
        for (last, &other) in swaps {
            let difference = (word >> (8 * last) ^ word >> (8 * other)) & 0xff;
            word ^= difference << (8 * last) | difference << (8 * other);
        }
        return std::array::from_fn(|at| (word >> (8 * at)) as u8);
    }
    for (last, &other) in swaps {
        items.swap(last, other as usize);
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remainders_agree_with_division() {
        let draws = Draws::<48>::for_shuffles(&[49]);
        let mut random = SplitMix64::new(1);
        let edges = (0..200).flat_map(|step| [step, u64::MAX - step]);
        for number in edges.chain((0..20_000).map(|_| random.next_number())) {
            for (at, divisor) in (2..=49).rev().enumerate() {
                assert_eq!(u64::from(draws.remainder(at, number)), number % divisor);
            }
        }
    }
}
