"""The log of events. Each is written in the transaction of the change that it reports.

It holds ids alone. Names and user ids are looked up when it is read, so an erasure leaves none.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile
from typing import Any

from sqlalchemy import Double, bindparam, delete, func, insert, literal_column, select

from plurisnake import api
from plurisnake.api.times import to_time
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.context import SECONDS_IN_DAY, Competition
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.db.batches import Batches
from plurisnake.leaderboard.db.bulk import Insert, Query, among
from plurisnake.leaderboard.db.database import time_in
from plurisnake.leaderboard.db.schema import entries, events

KEPT_SECONDS = 30 * SECONDS_IN_DAY
PRUNING_SECONDS = 1.0

_ADD = Insert(events)
_ENTRY = (entries.c.player, entries.c.id, entries.c.round, entries.c.score)
# Copied inside the database, so that a score's event costs no Python.
_ADD_ACCEPTED = Query(
    insert(events).from_select(
        ["id", "at", "type", "player", "entry", "ranking", "score", "moves"],
        select(
            entries.c.id + bindparam("offset"),
            entries.c.arrived_at,
            literal_column("'score.accepted'"),
            *_ENTRY,
            entries.c.moves,
        ).where(entries.c.id >= bindparam("first")),
    )
)
_CHANGED = select(*_ENTRY, entries.c.state).where(among(entries.c.id, "ids")).order_by(entries.c.id)
_AFTER = (
    select(events)
    .where(events.c.id > bindparam("after"))
    .order_by(events.c.id)
    .limit(bindparam("limit"))
)
_OLDEST = _AFTER.with_only_columns(events.c.id, events.c.at < bindparam("before", type_=Double))


def scores_accepted(tx: Transaction, entry_ids: range) -> None:
    """For the newest entries."""
    ids = settings.next_ids(tx, "events", len(entry_ids))
    _ADD_ACCEPTED(tx, offset=ids.start - entry_ids.start, first=entry_ids.start)


def entries_changed(tx: Transaction, entry_ids: Collection[int]) -> None:
    if entry_ids:
        rows = tx.execute(_CHANGED, {"ids": entry_ids}).all()
        _add(tx, "entry.changed", [(*entry, None, state, None) for *entry, state in rows])


def player_changed(tx: Transaction, type: api.EventType, *players: int) -> None:
    _add(tx, type, [(player, None, None, None, None, None, None) for player in players])


def became_final(tx: Transaction, type: api.EventType, id: str, top: Sequence[api.Row]) -> None:
    winners = json.dumps([(row.rank, row.player, row.score, row.id, row.moves) for row in top])
    _add(tx, type, [(None, None, id, None, None, None, winners)])


def _add(tx: Transaction, type: api.EventType, rows: Sequence[tuple[Any, ...]]) -> None:
    ids, now = settings.next_ids(tx, "events", len(rows)), time_in(tx)
    _ADD(tx, [(id, now, type, *row) for id, row in zip(ids, rows, strict=True)])


def page(competition: Competition, after: int, limit: int) -> api.Events:
    with competition.database.read() as tx:
        rows = tx.execute(_AFTER, {"after": after, "limit": limit}).all()
        named = {row.player for row in rows if row.player}
        named |= {player for row in rows for _, player, *_ in json.loads(row.winners or "[]")}
        people = players.with_ids(tx, named)
    return api.Events([_describe(row, people) for row in rows])


def _describe(row: Sequence[Any], people: Mapping[int, Player]) -> api.Event:
    def name_and_user(player: int) -> tuple[str | None, str | None]:
        return (found.name, found.user_id) if (found := people.get(player)) else (None, None)

    id, at, type, player, entry, ranking, score, moves, state, winners = row
    if winners is None:
        _, user = name_and_user(player)
        details = {"entry": entry, "round": ranking, "score": score, "moves": moves, "state": state}
        return api.Event(id, to_time(at), type, player, user or api.NO_USER, **details)
    top = [
        api.Winner(rank, who, *name_and_user(who), *its) for rank, who, *its in json.loads(winners)
    ]
    return api.Event(id, to_time(at), type, winners=top, **{type.removesuffix(".final"): ranking})


def id_before_latest(tx: Transaction, count: int) -> int:
    """What to read `after` in order to get so many of the latest events."""
    newest_first = select(events.c.id).order_by(events.c.id.desc())
    return tx.execute(newest_first.offset(count).limit(1)).scalar() or 0


def count_after(tx: Transaction, after: int) -> int:
    return tx.execute(select(func.count()).where(events.c.id > after)).scalar_one()


def prune(competition: Competition) -> bool:
    """Deletes old events for a short while. Gives whether more may be left."""
    oldest = {"after": 0, "before": competition.clock() - KEPT_SECONDS}
    batches = Batches(competition.database, PRUNING_SECONDS)
    while batches.has_time:
        with competition.database.read() as tx:
            rows = tx.execute(_OLDEST, oldest | {"limit": batches.size}).all()
        if not (old := list(takewhile(lambda row: row[1], rows))):
            return False
        with batches.batch() as tx:
            tx.execute(delete(events).where(events.c.id <= old[-1].id))
    return True
