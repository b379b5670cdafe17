"""The spread of scores, from a count of each score."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate

_MOST_BINS = 50
_QUANTILES = {"Lowest": 0, "25%": 0.25, "Median": 0.5, "75%": 0.75, "99%": 0.99, "Highest": 1}


def quantiles(counts: Counter[int]) -> dict[str, int]:
    """For each share, the lowest score that so many replays do not exceed."""
    scores = sorted(counts)
    reached = list(accumulate(counts[score] for score in scores))
    return {
        name: scores[bisect_left(reached, share * reached[-1])]
        for name, share in _QUANTILES.items()
    }


def bins(counts: Counter[int], step: int) -> list[tuple[int, int, int]]:
    """Equal ranges that cover the scores: the lowest and highest of each, and its count.

    Scores gather about multiples of `step`, and bins of nearly that width would show false gaps.
    """
    lowest, highest = min(counts), max(counts)
    width = (highest - lowest) // _MOST_BINS + 1
    if step // 10 < width <= step:
        # Rounding can leave a score up to a fifth of a step short of its multiple.
        lowest, width = lowest - (lowest + step // 5) % step, step
    totals = [0] * ((highest - lowest) // width + 1)
    for score, count in counts.items():
        totals[(score - lowest) // width] += count
    starts = range(lowest, highest + 1, width)
    return [
        (max(start, 0), min(start + width - 1, highest), total)
        for start, total in zip(starts, totals, strict=True)
    ]


def label(lowest: int, highest: int) -> str:
    return f"{lowest:,}" if lowest == highest else f"{lowest:,} to {highest:,}"
