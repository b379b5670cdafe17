"""Tickets, entries and rankings."""

from datetime import date, datetime
from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from plurisnake.api.accounts import AccountDetails
from plurisnake.api.engine import Game, PuzzleAsKeys
from plurisnake.api.records import Base64, Json, doc, record

MAX_BINS = 25

EntryState: TypeAlias = Literal["ranked", "held", "hidden"]
NO_USER = ""
OptionalUser = Annotated[str | None, Json(str | None, write=lambda user: user or None)]
"""The key is left out for None, and is null for `NO_USER`. A client reads both as None."""
_APPEALS = "While an entry is held or hidden: the operator's address for appeals, if there is one."


@record
class TicketRequest:
    """It needs a round or a game. A day or a puzzle's key that the round lacks is refused."""

    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "allow"}

    round: str | None = doc(default=None, min_length=1)
    game: Game | None = doc("For today's round.", default=None, examples=["snake"])


@record
class Ticket:
    """An attempt at a round, with its puzzle."""

    ticket: str
    round: str
    day: date | None = doc("Null unless the round is daily.")
    expires_at: datetime | None = doc("Null if it never expires.")
    puzzle: PuzzleAsKeys
    created: bool = doc("False if it was given before.", default=True, exclude=True)


@record
class TicketTimes:
    """A ticket's times as they stand now. The operator can move its round's closing time."""

    issued_at: datetime
    expires_at: datetime | None = doc("Null if it never expires.")
    now: datetime = doc("The server's clock.")


@record
class Receipt:
    """A score that is verified, ranked and on disk."""

    id: int = doc("The entry, and its replay.")
    score: int = doc("Computed by the server.")
    rank: int | None = doc("That of the player's best; null if they are not in the ranking.")
    best: int | None = doc("The player's best score in the round.")
    created: bool = doc("False for a retry.", default=True, exclude=True)


@record
class Row:
    """A player's place in a ranking."""

    rank: int = doc("Equal scores share a rank, 1, 1, 3, unless the round's tie-break parts them.")
    player: int
    name: str
    score: int
    id: int | None = doc("The entry; null in a series.")
    moves: int | None = doc("The entry's moves; absent in a series.", default=None)
    user: OptionalUser = doc(
        "Only with the operator's key: the backend's id, or null.", default=None
    )


@record
class Ranking:
    """One page, the best first."""

    entries: list[Row]
    next_cursor: str | None
    counting: bool = doc("Present while a series' totals are being computed.", default=False)


@record
class Bin:
    """A range of scores, and how many players have their best in it."""

    lowest: int
    highest: int
    players: int


@record
class Spread:
    """A histogram of a round's best scores."""

    players: int
    bins: list[Bin] = doc(f"At most {MAX_BINS} equal ranges, the lowest first.")


@record
class _Entry:
    id: int
    round: str
    score: int
    state: EntryState
    arrived_at: datetime


@record
class Entry(_Entry):
    """One of a player's own games."""

    rank: int | None = doc("Null unless it is the player's best in the round.")
    appeals: str | None = doc(_APPEALS, default=None)


@record
class Entries:
    """One page, the newest first."""

    entries: list[Entry]
    streak: int = doc("Days in a row with a score, up to today or yesterday.")
    next_cursor: str | None


@record
class EntrySummary(_Entry):
    """An entry, as a moderator sees it."""

    fingerprint: str
    offline: bool


@record
class Progress:
    """How a player stands in a round."""

    attempts_used: int
    attempts_left: int | None = doc("Null when the round has no limit.")
    holds_ticket: bool = doc("Whether an unused ticket can still bring a score.")
    best: int | None
    rank: int | None
    entry: int | None = doc("The entry that is the best.")
    held: bool = doc("Whether their entries await review, and so have no rank.")
    appeals: str | None = doc(_APPEALS)


@record
class ExportedEntry(_Entry):
    """An entry, with its replay."""

    replay: Base64 = doc("The bytes that were sent, in Base64.")


@record
class Export:
    """The account and every entry, the newest first."""

    account: AccountDetails
    entries: list[ExportedEntry]
