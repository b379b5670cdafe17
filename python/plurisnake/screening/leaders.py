"""Measures a leader's solver points against the day's field, which nobody can do at home."""

from collections.abc import Collection
from typing import NamedTuple

from plurisnake import _native
from plurisnake._native import Trace
from plurisnake.screening.likeness import points_of
from plurisnake.screening.placings import Placing
from plurisnake.screening.reading import Reading

#: A round's leaders are its top ten or, if that is more, its top 2%, up to `MOST_LEADERS`.
LEADERS = 10
MOST_LEADERS = 50
_LEADING_SHARE = 0.02
SMALLEST_FIELD = 50
# Where hardly anyone has points, a few are still no evidence.
_LOWEST_HIGH = 2.0
#: Fewer points than this are within any field.
LEAST_POINTS = 2 * _LOWEST_HIGH


class FieldPoints(NamedTuple):
    """The solver points of a round's players: their median, and what nine in ten stay under."""

    players: int
    median: float
    high: float

    @classmethod
    def of(cls, points: Collection[float]) -> "FieldPoints | None":
        """None while they are too few to tell."""
        if (count := len(points)) < SMALLEST_FIELD:
            return None
        ranked = sorted(points)
        return cls(count, ranked[count // 2], max(ranked[count * 9 // 10], _LOWEST_HIGH))

    def times(self, points: float) -> float:
        """These points as a multiple of `high`."""
        return points / self.high


def may_stand_out(game: Trace) -> bool:
    return points_of(game) >= LEAST_POINTS


def is_leader(placing: Placing) -> bool:
    return placing.above < min(max(LEADERS, _LEADING_SHARE * placing.players), MOST_LEADERS)


def against_field(game: Trace, field: FieldPoints) -> Reading:
    points, suspect, _ = _native.solver_likeness(game)
    return Reading(
        field.times(points),
        f"this leader has {points:.1f} solver points, and nine in ten of the round's first "
        f"{field.players} players have at most {field.high:.1f}",
        {
            "times_the_field": round(field.times(points), 2),
            "points": round(points, 1),
            "field_median": round(field.median, 1),
            "field_high": round(field.high, 1),
            "players": field.players,
            "suspect_moves": suspect,
        },
    )
