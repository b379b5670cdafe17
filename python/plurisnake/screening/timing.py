"""Measures the pace that a replay's own times claim.

The thresholds come from two public studies of Rush Hour and the Tower of London, with 515 people
and 131,000 timed moves: zahybnaya/rushhour_malab_version and JeroenOlieslagers/rush_hour on GitHub.
No game in them had a median gap under 375 ms, none of 25 moves or more had an evenness above 0.47,
and no solve of Rush Hour took under 0.5 s a move.
"""

from plurisnake import _native
from plurisnake._native import Replay
from plurisnake.screening.reading import Reading

# A shorter game can be fairly even by chance, so it has a figure only if it is this even.
_GAPS_OF_A_LONG_GAME = 24
_LEAST_EVENNESS_IF_SHORT = 0.8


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
    if even is None or (gaps < _GAPS_OF_A_LONG_GAME and even / gaps < _LEAST_EVENNESS_IF_SHORT):
        return None
    return Reading(
        even / gaps,
        f"{even} of the {gaps} gaps between moves are within {tolerance} ms of {median} ms",
        {"median_ms": median, "tolerance_ms": tolerance, "even_gaps": even, "gaps": gaps},
    )
