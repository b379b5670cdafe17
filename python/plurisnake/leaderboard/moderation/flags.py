"""Suspicions about entries, each with its evidence."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from plurisnake import api
from plurisnake.leaderboard.db import settings
from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import entries, flags, players
from plurisnake.leaderboard.moderation import lines
from plurisnake.leaderboard.moderation.case_priority import NO_TIMES, Copy
from plurisnake.leaderboard.scores import holds, stale_cases


class NewFlag(NamedTuple):
    entry: int
    player: int
    kind: str
    evidence: Mapping[str, Any]
    """Plain data, with a sentence under `message`."""


_RAISED = select(flags.c.entry, flags.c.kind).where(among(flags.c.entry, "entries"))
_ENTRIES = select(entries.c.id, entries.c.player, entries.c.round).where(
    among(entries.c.id, "entries")
)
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
    named = {id for flag in fresh for id in (flag.entry, flag.evidence.get("earlier")) if id}
    stored = {row.id: row for row in tx.execute(_ENTRIES, {"entries": named})}
    rounds = {flag.entry: stored[flag.entry].round for flag in fresh if flag.entry in stored}

    def as_copy(flag: NewFlag) -> Copy:
        source = stored.get(flag.evidence.get("earlier"))
        owner = source.player if source else flag.evidence.get("earlier_player", flag.player)
        return Copy(flag.entry, rounds[flag.entry], flag.evidence.get("earlier"), owner)

    copies = [flag for flag in fresh if flag.kind == "copy" and flag.entry in rounds]
    line_of = lines.trace(tx, list(map(as_copy, copies))) if copies else {}
    large = lines.grow(tx, [(flag.player, line_of[flag.entry]) for flag in copies])
    rows = []
    for id, flag in zip(settings.next_ids(tx, "flags", len(fresh)), fresh, strict=True):
        line = line_of.get(flag.entry) if flag.kind == "copy" else None
        origin = flag.evidence.get("earlier"), line, line in large
        rows.append((id, *flag[:3], json.dumps(flag.evidence), False, *origin))
    _ADD(tx, rows)

    suspect = {flag.entry for flag in fresh if flag.kind in holds.HOLDING_KINDS}
    if holding := {round for entry, round in rounds.items() if entry in suspect}:
        holds.enforce(tx, holding)
    _mark_stale(tx, fresh, set(rounds.values()))
    return len(rows)


def _mark_stale(tx: Connection, fresh: Sequence[NewFlag], rounds: set[str]) -> None:
    """A client may never send times. Its players are weighed only as suspects or as leaders."""
    untimed = {flag.player for flag in fresh if flag.kind == NO_TIMES}
    others = {flag.player for flag in fresh if flag.kind != NO_TIMES}
    stale_cases.mark(tx, others | stale_cases.suspects_among(tx, untimed), rounds)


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
