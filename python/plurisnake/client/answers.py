"""The server's answers as values."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from datetime import date, datetime
from typing import Any, TypeVar

from plurisnake._native import Puzzle

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Account:
    """A `recovery_code` comes with a sign-up, and in place of one that was used."""

    id: int
    name: str
    token: str = field(repr=False)
    recovery_code: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class LinkCode:
    code: str = field(repr=False)
    expires_at: datetime


@dataclass(frozen=True)
class Session:
    id: int
    started_at: datetime
    via: str
    current: bool


@dataclass(frozen=True)
class Ticket:
    """`day` is None outside the days, and `expires_at` when nothing ends the ticket."""

    ticket: str
    day: date | None
    expires_at: datetime | None
    puzzle: Puzzle
    round: str | None = None


@dataclass(frozen=True)
class Receipt:
    """`rank` and `best` are the player's in the round. `created` is false for a retry."""

    id: int
    score: int
    rank: int | None
    best: int | None
    created: bool


@dataclass(frozen=True)
class Row:
    rank: int
    player: int
    name: str
    score: int
    id: int | None


@dataclass(frozen=True)
class Entry:
    """One of a player's own games. Only their best in a round has a `rank`.

    One whose `state` is `held` awaits review, and has the operator's address for `appeals`.
    """

    id: int
    round: str
    score: int
    rank: int | None
    state: str
    arrived_at: datetime
    appeals: str | None = None


@dataclass(frozen=True)
class Round:
    """A player sees the `puzzle` once it has closed. `hold_top` and `fixed` are the operator's."""

    id: str
    title: str
    game: str
    day: date | None
    state: str
    opens_at: datetime
    closes_at: datetime | None
    attempts: int | None
    time_limit: int | None
    puzzle: Puzzle | None
    hold_top: int | None = None
    fixed: bool | None = None


@dataclass(frozen=True)
class Series:
    """It has `rounds`, or else it is a season of a `game`, from one day to another."""

    id: str
    title: str
    rounds: list[str] | None
    game: str | None
    first_day: date | None
    last_day: date | None
    counting: bool


@dataclass(frozen=True)
class Pattern:
    """What a game's days are made from. `options` are those of a `Puzzle`."""

    options: dict[str, Any]
    attempts: int | None
    time_limit: int | None
    hold_top: int | None


@dataclass(frozen=True)
class Case:
    """A player under suspicion. `rank` is what is at stake in `round`; the last three count."""

    player: int
    name: str
    rank: int | None
    round: str | None
    weight: float
    signals: list[str]
    flags: int
    reports: int
    held: int


@dataclass(frozen=True)
class Action:
    """A line of the moderators' log."""

    id: int
    at: datetime
    moderator: str
    verb: str
    subject: str
    player: int | None
    reason: str


@dataclass(frozen=True)
class KeyHolder:
    """A moderator who has a key."""

    name: str
    issued_at: datetime


_KEYS = {"first_day": "from", "last_day": "to", "options": "puzzle"}
_READERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("day", "first_day", "last_day"), date.fromisoformat),
    **dict.fromkeys(
        ("at", "arrived_at", "closes_at", "expires_at", "issued_at", "opens_at", "started_at"),
        datetime.fromisoformat,
    ),
    "puzzle": lambda keys: Puzzle(**keys),
}


def read(kind: type[Answer], answer: dict[str, Any]) -> Answer:
    """Keys that a newer server adds are ignored, and those that an older one lacks are None."""
    values = {}
    for each in fields(kind):  # type: ignore[arg-type]
        value = answer.get(_KEYS.get(each.name, each.name))
        reader = _READERS.get(each.name)
        values[each.name] = reader(value) if reader and value is not None else value
    return kind(**values)
