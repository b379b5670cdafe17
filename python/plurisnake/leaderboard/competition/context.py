"""What every rule needs: the database, the clock and the operator's choices."""

import hmac
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta

from plurisnake import games
from plurisnake.leaderboard.competition.limits import Limits
from plurisnake.store import Database, Transaction, settings

GAMES = tuple(sorted(games.GAMES))
SECONDS_IN_DAY = 86_400
DEFAULT_GRACE_SECONDS = 3600
_EPOCH = datetime.fromtimestamp(0, UTC)
_FIRST_MOMENT = datetime(1, 1, 1, tzinfo=UTC).timestamp()
_LAST_MOMENT = datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC).timestamp()
_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:[0-5]\d)", re.ASCII)


@dataclass(frozen=True)
class Competition:
    database: Database
    grace: float = DEFAULT_GRACE_SECONDS
    limits: Limits | None = None
    par_effort: float = 1.0
    clock: Callable[[], float] = time.time
    appeals: str | None = None
    """Where a player whose entry is held may write."""
    erasing: dict[int, object] = field(default_factory=dict, init=False, compare=False)
    """The players whom this process is erasing, each with a token of the call that does it."""

    def today(self) -> date:
        return day_of(self.clock())


def day_of(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def end_of(day: date) -> float:
    return datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp() + SECONDS_IN_DAY


def spell_time(moment: float) -> str:
    """Such as `2026-01-05T01:00:00Z`."""
    return spell_exact_time(moment // 1)


def spell_exact_time(moment: float) -> str:
    """The same, with any fraction of a second. The closing of the calendar's last day is cut."""
    when = _EPOCH + timedelta(seconds=min(moment, _LAST_MOMENT))
    return when.isoformat().replace("+00:00", "Z")


def parse_time(text: str) -> float:
    with suppress(ValueError):
        when = datetime.fromisoformat(text.upper() if _RFC_3339.fullmatch(text.upper()) else "")
        if _FIRST_MOMENT <= when.timestamp() <= _LAST_MOMENT:
            return when.timestamp()
    raise ValueError("a time has a date and a zone, such as 2026-01-31T18:00:00Z")


def keyed_hash(tx: Transaction, purpose: str, text: str) -> bytes:
    """A hash that cannot be worked out, or guessed at, without the database's secret."""
    return hmac.digest(settings.secret(tx), f"{purpose}\n{text}".encode(), "sha256")
