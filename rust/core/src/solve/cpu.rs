//! Choosing vector instructions at run time.

/// Runs `work`, compiled for AVX2 where the processor has it. Its results are the same either way.
///
/// Only code that is inlined into `work` gains, so mark the closure and its hot callees
/// `#[inline(always)]`.
#[inline]
#[allow(unsafe_code)]
pub(super) fn fastest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has both of the features that `with_avx2` is compiled for.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
