"""Flags that a replay's times give rise to."""

from plurisnake import _native
from plurisnake._native import Replay
from plurisnake.screening.flag import Flag
from plurisnake.screening.signals import DEFAULTS, Thresholds


def timing_flags(replay: Replay, *, thresholds: Thresholds = DEFAULTS) -> list[Flag]:
    """Whichever of `no_times`, `too_fast` and `even_pace` apply."""
    flags = (signal(replay, thresholds=thresholds) for signal in (no_times, too_fast, even_pace))
    return [flag for flag in flags if flag]


def no_times(replay: Replay, *, thresholds: Thresholds = DEFAULTS) -> Flag | None:
    """Flag a replay that has moves, but not their times."""
    least = max(thresholds.of("no_times", replay.game), 1)
    if replay.times or (moves := len(replay.moves)) < least:
        return None
    return Flag("no_times", "the replay does not say when its moves were made", {"moves": moves})


def too_fast(replay: Replay, *, thresholds: Thresholds = DEFAULTS) -> Flag | None:
    """Flag a replay in which most moves follow each other faster than a hand can make them."""
    if not (pace := _native.pace(replay)):
        return None
    gaps, median, _, _ = pace
    if median >= (limit := thresholds.of("too_fast", replay.game)):
        return None
    return Flag(
        "too_fast",
        f"the median gap between moves is {median} ms, and a hand needs at least {limit:g} ms",
        {"median_ms": median, "limit_ms": limit, "gaps": gaps},
    )


def even_pace(replay: Replay, *, thresholds: Thresholds = DEFAULTS) -> Flag | None:
    """Flag a replay in which nearly every move takes the same time."""
    if not (pace := _native.pace(replay)):
        return None
    gaps, median, tolerance, even = pace
    if even is None or even / gaps < thresholds.of("even_pace", replay.game):
        return None
    return Flag(
        "even_pace",
        f"{even} of the {gaps} gaps between moves are within {tolerance} ms of {median} ms",
        {"median_ms": median, "tolerance_ms": tolerance, "even_gaps": even, "gaps": gaps},
    )
