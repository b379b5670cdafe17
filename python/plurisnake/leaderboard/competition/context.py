"""What every rule needs: the database, the clock and the operator's choices."""

import hmac
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime

from plurisnake.leaderboard.competition.limits import Limits
from plurisnake.store import Database, Transaction, settings

GAMES = ("snake", "wipeout")
SECONDS_IN_DAY = 86_400
DEFAULT_GRACE_SECONDS = 3600


@dataclass(frozen=True)
class Competition:
    database: Database
    grace: float = DEFAULT_GRACE_SECONDS
    limits: Limits | None = None
    par_effort: float = 1.0
    clock: Callable[[], float] = time.time

    def today(self) -> date:
        return day_of(self.clock())


def day_of(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def end_of(day: date) -> float:
    return datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp() + SECONDS_IN_DAY


def spell_time(moment: float) -> str:
    """Such as `2026-01-05T01:00:00Z`."""
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def keyed_hash(tx: Transaction, purpose: str, text: str) -> bytes:
    """A hash that cannot be worked out, or guessed at, without the database's secret."""
    return hmac.digest(settings.secret(tx), f"{purpose}\n{text}".encode(), "sha256")
