"""Suspicions about entries, each with its evidence."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from plurisnake import api
from plurisnake.leaderboard.db import settings
from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import entries, flags, players
from plurisnake.leaderboard.scores import holds


class NewFlag(NamedTuple):
    entry: int
    player: int
    kind: str
    evidence: Mapping[str, Any]
    """Plain data, with a sentence under `message`."""


_RAISED = select(flags.c.entry, flags.c.kind).where(among(flags.c.entry, "entries"))
_ROUNDS = select(entries.c.round).where(among(entries.c.id, "entries")).distinct()
_ADD = Insert(flags)
_FLAGS = (
    select(flags.c.id, flags.c.entry, flags.c.kind, flags.c.dismissed)
    .add_columns(entries.c.round, entries.c.score, flags.c.player, players.c.name)
    .add_columns(flags.c.evidence)
    .join_from(flags, players, players.c.id == flags.c.player)
    .outerjoin(entries, entries.c.id == flags.c.entry)
    .order_by(flags.c.id.desc())
)


def add(tx: Connection, new: Sequence[NewFlag]) -> int:
    """Raises flags, holds what they call for, and counts them.

    An entry has one flag of a kind, so a dismissed one stays so.
    """
    if not new:
        return 0
    raised = set(map(tuple, tx.execute(_RAISED, {"entries": {flag.entry for flag in new}})))
    fresh = [flag for flag in new if (flag.entry, flag.kind) not in raised]
    ids = settings.next_ids(tx, "flags", len(fresh))
    rows = [
        (id, entry, player, kind, json.dumps(evidence), False, evidence.get("earlier"), None, False)
        for id, (entry, player, kind, evidence) in zip(ids, fresh, strict=True)
    ]
    _ADD(tx, rows)
    if suspect := {flag.entry for flag in fresh if flag.kind in holds.HOLDING_KINDS}:
        holds.enforce(tx, tx.execute(_ROUNDS, {"entries": suspect}).scalars().all())
    return len(rows)


def of_player(tx: Connection, player: int) -> list[api.Flag]:
    return _where(tx, flags.c.player == player)


def naming_as_source(tx: Connection, player: int, limit: int) -> list[api.Flag]:
    theirs = entries.alias()
    sources = select(theirs.c.id).where(theirs.c.player == player)
    return _where(tx, flags.c.source.in_(sources), limit=limit)


def latest(
    tx: Connection, *, limit: int, kind: str | None, round: str | None, settled: bool
) -> list[api.Flag]:
    """The newest flags. Those dismissed, or whose entry is hidden, come only with `settled`."""
    conditions: list[ColumnElement[bool]] = []
    if not settled:
        conditions += [~flags.c.dismissed, entries.c.state.is_distinct_from("hidden")]
    if kind is not None:
        conditions.append(flags.c.kind == kind)
    if round is not None:
        conditions.append(entries.c.round == round)
    return _where(tx, *conditions, limit=limit)


def _where(
    tx: Connection, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[api.Flag]:
    rows = tx.execute(_FLAGS.where(*conditions).limit(limit))
    return [api.Flag(**row._asdict() | {"evidence": json.loads(row.evidence)}) for row in rows]
