//! How fast and how evenly a replay's moves follow each other.
//!
//! Both figures go by most of the gaps between moves: a long think at the start, a break or one
//! quick double swipe neither raises a flag nor hides one.

const FEWEST_GAPS_FOR_SPEED: usize = 4;
const FEWEST_GAPS_FOR_EVENNESS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub gaps: usize,
    pub median_ms: u64,
    /// A tenth of the median.
    pub tolerance_ms: u64,
    /// How many gaps are within that of the median, if there are enough to tell.
    pub even_gaps: Option<usize>,
}

impl Pace {
    /// `None` when the moves are too few to tell.
    pub fn of(times: &[u64]) -> Option<Self> {
        let mut gaps: Vec<u64> = times.windows(2).map(|it| it[1].saturating_sub(it[0])).collect();
        let count = Some(gaps.len()).filter(|&count| count >= FEWEST_GAPS_FOR_SPEED)?;
        let median_ms = *gaps.select_nth_unstable(count / 2).1;
        let tolerance_ms = median_ms.saturating_add(5) / 10;
        let even = gaps.iter().filter(|gap| gap.abs_diff(median_ms) <= tolerance_ms);
        let even_gaps = (count >= FEWEST_GAPS_FOR_EVENNESS).then(|| even.count());
        Some(Self { gaps: count, median_ms, tolerance_ms, even_gaps })
    }
}
