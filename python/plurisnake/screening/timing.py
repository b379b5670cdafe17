"""Flags that a replay's times give rise to.

Both tests look at the gaps between moves, and at most of them: a long think at the start, a
break or one quick double swipe neither raises a flag nor hides one.
"""

from itertools import pairwise

from plurisnake._native import Replay
from plurisnake.games import GAMES
from plurisnake.screening.flag import Flag

_FEWEST_GAPS_FOR_SPEED = 4

_FEWEST_GAPS_FOR_PACE = 10
_EVEN_TOLERANCE = 0.10
_EVEN_SHARE = 0.80


def timing_flags(replay: Replay) -> list[Flag]:
    """Whichever of `no_times`, `too_fast` and `even_pace` apply."""
    gaps = _sorted_gaps(replay)
    flags = (no_times(replay), _too_fast(gaps, replay.game), _even_pace(gaps))
    return [flag for flag in flags if flag]


def no_times(replay: Replay) -> Flag | None:
    """Flag a replay that has moves, but not their times."""
    if replay.times or not (moves := len(replay.moves)):
        return None
    return Flag("no_times", "the replay does not say when its moves were made", {"moves": moves})


def too_fast(replay: Replay) -> Flag | None:
    """Flag a replay in which most moves follow each other faster than a hand can make them."""
    return _too_fast(_sorted_gaps(replay), replay.game)


def even_pace(replay: Replay) -> Flag | None:
    """Flag a replay in which nearly every move takes the same time."""
    return _even_pace(_sorted_gaps(replay))


def _sorted_gaps(replay: Replay) -> list[int]:
    return sorted([later - earlier for earlier, later in pairwise(replay.times or ())])


def _median(gaps: list[int]) -> int:
    return gaps[len(gaps) // 2]


def _too_fast(gaps: list[int], game: str) -> Flag | None:
    limit = GAMES[game].quickest_hand_ms
    if len(gaps) < _FEWEST_GAPS_FOR_SPEED or (median := _median(gaps)) >= limit:
        return None
    return Flag(
        "too_fast",
        f"the median gap between moves is {median} ms, and a hand needs at least {limit} ms",
        {"median_ms": median, "limit_ms": limit, "gaps": len(gaps)},
    )


def _even_pace(gaps: list[int]) -> Flag | None:
    if len(gaps) < _FEWEST_GAPS_FOR_PACE:
        return None
    median = _median(gaps)
    tolerance = round(median * _EVEN_TOLERANCE)
    even = len([gap for gap in gaps if median - tolerance <= gap <= median + tolerance])
    if even < _EVEN_SHARE * len(gaps):
        return None
    return Flag(
        "even_pace",
        f"{even} of the {len(gaps)} gaps between moves are within {tolerance} ms of {median} ms",
        {"median_ms": median, "tolerance_ms": tolerance, "even_gaps": even, "gaps": len(gaps)},
    )
