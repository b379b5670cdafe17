"""A guest is a player who signed up with no name. One with no score and no name is deleted in time.

Any visit can make one, so without that they would fill the database.
"""

import re
from collections.abc import Sequence

from sqlalchemy import bindparam, delete, exists, or_, select

from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.context import SECONDS_IN_DAY
from plurisnake.leaderboard.db import Transaction, schema, settings
from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import guests, players, tickets
from plurisnake.leaderboard.limits import Limits

KEPT_SECONDS = 30 * SECONDS_IN_DAY

_ADD = Insert(guests)
_OLDEST = select(guests).order_by(guests.c.number).limit(bindparam("limit"))
_DEQUEUE = delete(guests).where(among(guests.c.number, "ids"))
_PLAYING = select(tickets.c.player).where(
    among(tickets.c.player, "ids"), tickets.c.issued_at >= bindparam("since")
)
_REASONS_TO_STAY = (
    schema.entries.c.player,
    schema.bans.c.player,
    schema.reports.c.player,
    schema.reports.c.reporter,
)
_IDLE = select(players.c.id, players.c.name).where(
    among(players.c.id, "ids"),
    players.c.user_id.is_(None),
    ~or_(*(exists().where(column == players.c.id) for column in _REASONS_TO_STAY)),
)
_THEIR_ROWS = (
    tickets.c.player,
    schema.spent_attempts.c.player,
    schema.sessions.c.player,
    schema.codes.c.player,
    players.c.id,
)


def add(tx: Transaction, new: Sequence[Player], now: float, limits: Limits | None) -> None:
    """Also deletes old guests, up to twice as many, so that a backlog shrinks."""
    if not new:
        return
    numbers = _enqueue(tx, [player.id for player in new], now)
    last_to_go = min(numbers[-1] - (limits or Limits()).idle_guests, numbers[0] - 1)
    oldest = tx.execute(_OLDEST, {"limit": 2 * len(new)}).all()
    due = [it for it in oldest if it.number <= last_to_go or it.joined_at < now - KEPT_SECONDS]
    if not due:
        return
    tx.execute(_DEQUEUE, {"ids": [it.number for it in due]})
    # One who has lately taken a ticket may be in the middle of a game, so only a flood evicts them.
    aged = [it.player for it in due if it.number > last_to_go]
    playing = set(tx.scalars(_PLAYING, {"ids": aged, "since": now - KEPT_SECONDS}))
    _enqueue(tx, sorted(playing), now)
    without_scores = tx.execute(_IDLE, {"ids": {it.player for it in due} - playing}).all()
    idle = [id for id, name in without_scores if re.fullmatch("Player [0-9]+", name)]
    for column in _THEIR_ROWS:
        tx.execute(delete(column.table).where(among(column, "ids")), {"ids": idle})


def _enqueue(tx: Transaction, ids: Sequence[int], now: float) -> range:
    numbers = settings.next_ids(tx, "guests", len(ids))
    _ADD(tx, [(number, id, now) for number, id in zip(numbers, ids, strict=True)])
    return numbers
