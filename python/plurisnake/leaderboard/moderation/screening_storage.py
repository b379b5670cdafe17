"""The database as the screening driver reads it."""

import logging
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, cast

from sqlalchemy import ColumnElement, FromClause, bindparam, exists, func, select

from plurisnake import Replay, ReplayError
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.bulk import among
from plurisnake.leaderboard.db.schema import (
    IN_RANKING,
    entries,
    rounds,
    solver_points,
    spent_attempts,
    standings,
    tallies,
    tickets,
)
from plurisnake.leaderboard.moderation import backlog, copy_keys
from plurisnake.leaderboard.rounds import par
from plurisnake.leaderboard.scores import rank_index, ticket_pruning
from plurisnake.leaderboard.scores.entries import Entry as StoredEntry
from plurisnake.screening import FIELD_SIZE, Entry, FieldPoints, Placing, Trace
from plurisnake.screening.leaders import LEAST_POINTS, MOST_LEADERS
from plurisnake.screening.likeness import PAST_ROUNDS
from plurisnake.screening.storage import Arrival, Storage

logger = logging.getLogger(__name__)

# A replay can have 1 MiB.
_REPLAYS_AT_ONCE = 64
_BAND = 2**rank_index.BAND_BITS


def _placing(entry: FromClause) -> tuple[ColumnElement[Any], ...]:
    """Its id, and its round's players with a higher score, with the same, and in all."""
    band, level, score = tallies.c.band, tallies.c.level, entry.c.score
    # Level 0 counts the players at each score, and level 1 in each band of scores.
    own_band, last_in_band = score // _BAND, score // _BAND * _BAND + _BAND - 1

    def players(*bounds: ColumnElement[bool]) -> ColumnElement[Any]:
        total = select(func.coalesce(func.sum(tallies.c.players), 0))
        return total.where(tallies.c.ranking == entry.c.round, *bounds).scalar_subquery()

    near_above = players(level == 0, band > score, band <= last_in_band)
    above = near_above + players(level == 1, band > own_band)
    return entry.c.id, above, players(level == 0, band == score), players(level == 2)


def _game_of(entry: FromClause) -> ColumnElement[str]:
    return select(rounds.c.game).where(rounds.c.id == entry.c.round).scalar_subquery()


_THESE = among(entries.c.id, "ids")
_REPLAYS = select(entries.c.id, entries.c.player, entries.c.data).where(_THESE)
_FIRST_ENTRIES = (
    select(entries.c.id)
    .where(entries.c.round == bindparam("round"), entries.c.id > bindparam("after"))
    .order_by(entries.c.id)
    .limit(bindparam("limit"))
)
_FIRST_PLAYERS = _FIRST_ENTRIES.add_columns(entries.c.player)
_POINTS = select(solver_points).where(among(solver_points.c.entry, "ids"))
_TOP = (
    select(standings.c.entry)
    .where(standings.c.ranking == bindparam("round"), IN_RANKING)
    .order_by(standings.c.score.desc(), standings.c.penalty, standings.c.entry)
    .limit(MOST_LEADERS)
)
_LEADERS_WITH_POINTS = select(solver_points.c.entry).where(
    solver_points.c.entry.in_(_TOP), solver_points.c.points >= LEAST_POINTS
)
_PLACINGS = select(*_placing(entries)).where(_THESE)
_PAST = entries.alias()
_IS_BEST = exists().where(
    standings.c.player == _PAST.c.player,
    standings.c.ranking == _PAST.c.round,
    standings.c.entry == _PAST.c.id,
)
# It walks back through the player's entries, so a long history costs no more than a short one.
_PAST_BESTS = (
    select(*_placing(_PAST))
    .join_from(entries, _PAST, _PAST.c.player == entries.c.player)
    .where(entries.c.id == bindparam("id"), _PAST.c.id < bindparam("id"))
    .where(_PAST.c.round != entries.c.round, _game_of(_PAST) == _game_of(entries), _IS_BEST)
    .order_by(_PAST.c.id.desc())
    .limit(PAST_ROUNDS)
)
_FIRST_TICKET = select(func.min(tickets.c.issued_at)).where(
    tickets.c.player == entries.c.player, tickets.c.round == entries.c.round
)
_FIRST_PRUNED_TICKET = select(spent_attempts.c.first_issued_at).where(
    spent_attempts.c.player == entries.c.player, spent_attempts.c.round == entries.c.round
)
_SECONDS_KNOWN, _SECONDS_KNOWN_IF_PRUNED = (
    select(entries.c.id, entries.c.arrived_at - first.scalar_subquery()).where(
        _THESE, ~entries.c.offline
    )
    for first in (_FIRST_TICKET, _FIRST_PRUNED_TICKET)
)


class DatabaseStorage(Storage):
    """`unsaved` has the solver points of the entries that are being screened."""

    def __init__(self, tx: Transaction, unsaved: Mapping[int, float] | None = None) -> None:
        self._tx = tx
        self._unsaved = unsaved or {}

    def postings(self, keys: Collection[int]) -> dict[int, list[tuple[int, Hashable]]]:
        return copy_keys.postings(self._tx, keys)

    def entries(self, ids: Collection[int]) -> Iterator[Entry]:
        wanted = sorted(ids)
        for start in range(0, len(wanted), _REPLAYS_AT_ONCE):
            rows = self._tx.execute(_REPLAYS, {"ids": wanted[start : start + _REPLAYS_AT_ONCE]})
            for id, player, data in sorted(rows):
                if replay := _load(id, data):
                    yield Entry(id, player, Trace(replay))

    def first_entries(self, round: Hashable, after: int, limit: int) -> Sequence[int]:
        bounds = {"round": round, "after": after, "limit": limit}
        return self._tx.execute(_FIRST_ENTRIES, bounds).scalars().all()

    def par(self, round: Hashable) -> Trace | None:
        replay = par.if_known(self._tx, cast(str, round))
        return replay and Trace(replay)

    def placings(self, ids: Collection[int]) -> dict[int, Placing]:
        rows = self._tx.execute(_PLACINGS, {"ids": list(ids)})
        return {row.id: _as_placing(*map(int, row)) for row in rows}

    def past_bests(self, id: int) -> list[Placing]:
        return [_as_placing(*map(int, row)) for row in self._tx.execute(_PAST_BESTS, {"id": id})]

    def seconds_known(self, ids: Collection[int]) -> dict[int, float]:
        known = dict(self._tx.execute(_SECONDS_KNOWN, {"ids": list(ids)}).all())
        pruned = [id for id, seconds in known.items() if seconds is None]
        # An audit also reads 0.2.0's schema, which has no such column.
        if pruned and ticket_pruning.has_run(self._tx):
            known.update(self._tx.execute(_SECONDS_KNOWN_IF_PRUNED, {"ids": pruned}).all())
        return {id: max(seconds, 0) for id, seconds in known.items() if seconds is not None}

    def solver_points(self, ids: Collection[int]) -> Mapping[int, float]:
        """Entries that still await screening are left out."""
        rows = self._tx.execute(_POINTS, {"ids": ids}).all() if ids else []
        known: dict[int, float] = dict(rows)
        known |= {id: self._unsaved[id] for id in ids if id in self._unsaved}
        # An earlier release stored no points.
        if missing := set(ids) - known.keys():
            known |= super().solver_points(missing - backlog.waiting_among(self._tx, missing))
        return known

    def field_points(self, round: Hashable) -> FieldPoints | None:
        rows = self._tx.execute(_FIRST_PLAYERS, {"round": round, "after": -1, "limit": FIELD_SIZE})
        first_of = {player: id for id, player in reversed(rows.all())}
        return FieldPoints.of(self.solver_points(list(first_of.values())).values())

    def leaders_with_points(self, round: Hashable) -> Sequence[int]:
        """The screened entries at the top of a round that could stand out from its field."""
        return self._tx.execute(_LEADERS_WITH_POINTS, {"round": round}).scalars().all()


def _as_placing(entry: int, above: int, tied: int, players: int) -> Placing:
    return Placing(entry, above, players - above - tied, players)


def arrivals(stored: Iterable[StoredEntry]) -> list[Arrival]:
    """Those that are not damaged."""
    loaded = ((entry, _load(entry.id, entry.data)) for entry in stored)
    return [Arrival.of(it.id, it.player, it.round, replay) for it, replay in loaded if replay]


def _load(id: int, data: bytes) -> Replay | None:
    try:
        return Replay.from_bytes(data)
    except ReplayError as error:
        # It loaded when it was accepted, so it is damaged; it must not hold up the rest.
        logger.error("entry %d cannot be screened: it is %s", id, error.code)
        return None
