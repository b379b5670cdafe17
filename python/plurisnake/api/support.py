"""A player's activity, and each day's counts."""

from base64 import b64encode
from datetime import date, datetime
from typing import Annotated, Literal

from plurisnake.api.engine import PuzzleAsKeys
from plurisnake.api.records import Json, doc, record
from plurisnake.api.scores import EntryState

DEFAULT_STATS_DAYS = 30
MAX_STATS_DAYS = 3660


class NotKept(bytes):
    """Stands for a replay that was too large. It is null in JSON, and a client reads None."""


def _write_replay(data: bytes) -> str | None:
    return None if isinstance(data, NotKept) else b64encode(data).decode()


_KeptReplay = Annotated[bytes | None, Json(str | None, write=_write_replay)]


@record
class Activity:
    """A ticket that a player took, a score that was accepted, or a game that was refused."""

    at: datetime
    type: Literal["ticket", "score", "refusal"]
    round: str | None = doc("Null for a refused game that had none of the player's tickets.")
    entry: int | None = doc("Of a score.", default=None)
    score: int | None = doc("Of a score.", default=None)
    state: EntryState | None = doc("Of a score, as it is now.", default=None)
    code: str | None = doc("Of a refusal.", default=None)
    message: str | None = doc("Of a refusal.", default=None)
    move: int | None = doc("Of a refusal: the move at fault, from 1, if any.", default=None)
    puzzle: PuzzleAsKeys | None = doc("Of a refusal: its round's, once open.", default=None)
    replay: _KeptReplay = doc(
        "Of a refusal: the bytes that were sent, in Base64, or null if they are over 64 KiB.",
        default=None,
        repr=False,
    )
    banned: bool = doc("Of a score: its player is banned, so it has no rank.", default=False)


@record
class Activities:
    """One page, the newest first."""

    activity: list[Activity]
    next_cursor: str | None


@record
class DayStats:
    """What happened on one day, in UTC."""

    day: date
    players: int = doc("Those who took a ticket or had a score accepted.")
    returning: int = doc("Those of the players who had also played on an earlier day.")
    tickets: int
    scores: int
    refusals: dict[str, int] = doc("Refused scores, by code.")


@record
class Stats:
    """A row for each day from the first with any activity, the oldest first. The last is today."""

    days: list[DayStats]
