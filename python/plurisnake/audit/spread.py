"""The spread of scores, from a count of each score."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate

_MOST_BINS = 50
_ONE_TILE = 100_000 // 30
_QUANTILES = {"Lowest": 0, "25%": 0.25, "Median": 0.5, "75%": 0.75, "99%": 0.99, "Highest": 1}


def quantiles(counts: Counter[int]) -> dict[str, int]:
    """For each share, the lowest score that so many replays do not exceed."""
    scores = sorted(counts)
    reached = list(accumulate(counts[score] for score in scores))
    return {
        name: scores[bisect_left(reached, share * reached[-1])]
        for name, share in _QUANTILES.items()
    }


def bins(counts: Counter[int]) -> list[tuple[int, int, int]]:
    """Equal ranges that cover the scores: the lowest and highest of each, and its count."""
    lowest, highest = min(counts), max(counts)
    width = (highest - lowest) // _MOST_BINS + 1
    if width > _ONE_TILE // 10:
        # Tile Wipeout's scores cluster one tile apart, and any other width would show false gaps.
        lowest, width = lowest - lowest % _ONE_TILE, _ONE_TILE
    totals = [0] * ((highest - lowest) // width + 1)
    for score, count in counts.items():
        totals[(score - lowest) // width] += count
    starts = range(lowest, highest + 1, width)
    return [
        (start, min(start + width - 1, highest), total)
        for start, total in zip(starts, totals, strict=True)
    ]


def label(lowest: int, highest: int) -> str:
    return f"{lowest:,}" if lowest == highest else f"{lowest:,} to {highest:,}"
