//! Choosing vector instructions at run time, so that one build runs on any processor.
//!
//! A tuned path is ordinary safe Rust that is compiled twice. Setting `PLURISNAKE_NO_SIMD` to
//! anything but `0` keeps a process on the copy for the baseline processor.

/// Runs `work` with AVX2 and its companions, if they are there.
///
/// Only code that is inlined into `work` gains, so mark the closure `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if uses_vector_instructions() {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[allow(unsafe_code)]
        // SAFETY: the processor has every feature that the function enables, as was just checked.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[inline]
pub fn uses_vector_instructions() -> bool {
    static CHOICE: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        let is_off = std::env::var_os("PLURISNAKE_NO_SIMD").is_some_and(|value| value != "0");
        !is_off && has_avx2()
    });
    *CHOICE
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_avx2() -> bool {
    false
}
