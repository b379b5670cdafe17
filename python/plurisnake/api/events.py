"""The events that tell a backend how results have changed."""

from datetime import datetime
from typing import Literal, TypeAlias

from plurisnake.api.records import doc, record
from plurisnake.api.scores import EntryState, OptionalUser

WINNERS = 10
MAX_EVENTS = 1000

EventType: TypeAlias = Literal[
    "score.accepted",
    "entry.changed",
    "player.banned",
    "player.unbanned",
    "player.erased",
    "round.final",
    "series.final",
]


@record
class Winner:
    """A row of a ranking, as it stood when it became final."""

    rank: int
    player: int
    name: str | None = doc("Null if the player has been erased.")
    user: str | None = doc("The backend's id; null if there is none, or after an erasure.")
    score: int
    id: int | None = doc("The entry; null in a series.")
    moves: int | None = doc("Absent in a series.", default=None)


@record
class Event:
    """A change. Its `type` decides which of the optional keys it has."""

    id: int = doc("Ids grow in the order in which the changes were committed.")
    at: datetime
    type: EventType
    player: int | None = doc("Unless it is about a final ranking.", default=None)
    user: OptionalUser = doc(
        "With `player`: the backend's id; null if there is none, or after an erasure.", default=None
    )
    entry: int | None = doc("For score.accepted and entry.changed.", default=None)
    round: str | None = doc("With `entry`, and for round.final.", default=None)
    score: int | None = doc("With `entry`.", default=None)
    moves: int | None = doc("For score.accepted.", default=None)
    state: EntryState | None = doc("For entry.changed. An entry starts as ranked.", default=None)
    series: str | None = doc("For series.final.", default=None)
    winners: list[Winner] | None = doc(f"A final ranking's first {WINNERS} rows.", default=None)


@record
class Events:
    """One page, the oldest first. To read on, give the last `id` as `after`."""

    events: list[Event]
