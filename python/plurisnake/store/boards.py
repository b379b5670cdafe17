"""The name of a ranking."""

from datetime import date
from typing import Self

ALL_TIME = "all-time"


class Board(str):
    """One game's ranking, for a day or for all time: `snake/2026-01-05`, `snake/all-time`."""

    __slots__ = ()

    @classmethod
    def of(cls, game: str, day: date | None) -> Self:
        return cls(f"{game}/{day or ALL_TIME}")

    @property
    def game(self) -> str:
        return self.partition("/")[0]

    @property
    def period(self) -> str:
        """The day as text, or `all-time`."""
        return self.partition("/")[2]

    @property
    def is_daily(self) -> bool:
        return self.period != ALL_TIME

    @property
    def day(self) -> date:
        return date.fromisoformat(self.period)

    @property
    def all_time(self) -> Self:
        return self.of(self.game, None)
