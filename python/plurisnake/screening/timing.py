"""Measures the pace that a replay's own times claim."""

from plurisnake import _native
from plurisnake._native import Replay
from plurisnake.screening.reading import Reading


def untimed_moves(replay: Replay) -> Reading | None:
    if replay.times or not (moves := len(replay.moves)):
        return None
    return Reading(moves, "the replay does not say when its moves were made", {"moves": moves})


def median_gap(replay: Replay) -> Reading | None:
    if not (pace := _native.pace(replay)):
        return None
    gaps, median, _, _ = pace
    message = f"the median gap between moves is {median} ms, which is faster than people play"
    return Reading(median, message, {"median_ms": median, "gaps": gaps})


def evenness(replay: Replay) -> Reading | None:
    """The share of the gaps between moves that are within a tenth of their median."""
    if not (pace := _native.pace(replay)):
        return None
    gaps, median, tolerance, even = pace
    if even is None:
        return None
    return Reading(
        even / gaps,
        f"{even} of the {gaps} gaps between moves are within {tolerance} ms of {median} ms",
        {"median_ms": median, "tolerance_ms": tolerance, "even_gaps": even, "gaps": gaps},
    )
