"""What every rule needs: the database, the clock and the operator's choices."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import NamedTuple, TypeVar

from plurisnake.leaderboard.db import Database, Transaction
from plurisnake.leaderboard.limits import Limits

Item = TypeVar("Item")

SECONDS_IN_DAY = 86_400


class Hooks(NamedTuple):
    """What a feature needs from a later one, which it may not import. See `competition.py`."""

    user_enrolled: Callable[[Transaction, str, int], None]
    """Takes the hash of a backend's user id, and that user's new player."""
    round_changed: Callable[[Transaction, list[str]], None]
    series_changed: Callable[["Competition", str, float], object]
    """Computes a series' totals, for at most so many seconds."""


@dataclass(frozen=True)
class Competition:
    database: Database
    hooks: Hooks
    limits: Limits | None = None
    par_effort: float = 1.0
    clock: Callable[[], float] = time.time
    appeals: str | None = None
    """Where a player whose entry is held or hidden may write."""
    erasing: dict[int, object] = field(default_factory=dict, init=False, compare=False)
    """The players whom this process is erasing, each with a token of the call that does it."""

    def __post_init__(self) -> None:
        self.database.clock = self.clock

    def today(self) -> date:
        return day_of(self.clock())


def day_of(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def end_of(day: date) -> float:
    return datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp() + SECONDS_IN_DAY


def paginate(
    found: Sequence[Item], limit: int, cursor_of: Callable[[Item], object]
) -> tuple[list[Item], str | None]:
    """A page and its `next_cursor`. If there is a next page, `found` is longer than `limit`."""
    return list(found[:limit]), str(cursor_of(found[limit - 1])) if len(found) > limit else None
