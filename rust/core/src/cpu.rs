//! Choosing vector instructions at run time, so that one build runs on any processor.
//!
//! A tuned path is safe Rust that is compiled more than once. Setting `PLURISNAKE_NO_SIMD` to
//! anything but `0` keeps a process on the copy for the baseline processor.

use std::sync::LazyLock;

use fearless_simd::Level;

/// For `dispatch!`. It is AVX2 or the baseline, since those are the two that the tests run.
#[inline]
pub(crate) fn level() -> Level {
    static CHOICE: LazyLock<Level> = LazyLock::new(|| {
        #[cfg(target_arch = "x86_64")]
        if std::env::var_os("PLURISNAKE_NO_SIMD").is_none_or(|value| value == "0")
            && let Some(avx2) = Level::new().as_avx2()
        {
            return Level::Avx2(avx2);
        }
        Level::baseline()
    });
    *CHOICE
}

/// Runs `work` with AVX2 and its companions, if they are there.
///
/// Only code that is inlined into `work` gains, so mark the closure `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = level().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}

pub fn uses_vector_instructions() -> bool {
    std::mem::discriminant(&level()) != std::mem::discriminant(&Level::baseline())
}

#[cfg(not(target_family = "wasm"))]
pub(crate) use crc32fast::hash as crc32;

/// Its table is made at run time, since `crc32fast`'s would add 16 kB to every download.
#[cfg(target_family = "wasm")]
pub(crate) fn crc32(bytes: &[u8]) -> u32 {
    type Crc = crc::Crc<u32, crc::Table<16>>;
    static CRC: LazyLock<Box<Crc>> =
        LazyLock::new(|| Crc::new(std::hint::black_box(&crc::CRC_32_ISO_HDLC)).into());
    CRC.checksum(bytes)
}
