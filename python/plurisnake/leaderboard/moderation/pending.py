"""Queries whatever still awaits a moderator: open flags, open reports and held entries."""

from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Connection, Select, Table, exists, func, select

from plurisnake.leaderboard.db import engines
from plurisnake.leaderboard.db.schema import (
    bans,
    entries,
    flags,
    holds,
    players,
    reports,
    standings,
)
from plurisnake.leaderboard.scores.best_scores import PlayerRanking

_Query: TypeAlias = "Select[*tuple[Any, ...]]"


class OpenFlag(NamedTuple):
    id: int
    kind: str
    evidence: str
    """As JSON."""
    player: int
    round: str | None
    score: int | None
    """Its entry's. None, as the round may be, when the entry has been erased."""
    best: int | None
    """The score with which the player stands in the round."""


class OpenReport(NamedTuple):
    id: int
    reporter: int
    player: int
    round: str | None
    score: int | None
    best: int | None


class Held(NamedTuple):
    entries: int
    best: int


class Pending(NamedTuple):
    flags: list[OpenFlag]
    reports: list[OpenReport]
    held: dict[PlayerRanking, Held]


_NOT_HIDDEN = entries.c.state.is_distinct_from("hidden")


def _with_stakes(query: _Query, table: Table, round: ColumnElement[Any]) -> _Query:
    """Banned players drop out, and so do erased users until they come back."""
    is_theirs = (standings.c.player == table.c.player) & (standings.c.ranking == round)
    return (
        query.add_columns(table.c.player, round, entries.c.score, standings.c.score)
        .outerjoin(standings, is_theirs)
        .where(exists().where(players.c.id == table.c.player), ~_is_banned(table.c.player))
    )


def _is_banned(player: ColumnElement[int]) -> ColumnElement[bool]:
    return exists().where(bans.c.player == player)


_FLAGS = _with_stakes(
    select(_NOT_HIDDEN, flags.c.id, flags.c.kind, flags.c.evidence)
    .outerjoin_from(flags, entries, entries.c.id == flags.c.entry)
    .outerjoin(holds, holds.c.flag == flags.c.id)
    .where(~flags.c.dismissed, _NOT_HIDDEN | holds.c.flag.is_not(None)),
    flags,
    func.coalesce(entries.c.round, holds.c.round),
)
_REPORTS = _with_stakes(
    select(reports.c.id, reports.c.reporter)
    .outerjoin_from(reports, entries, entries.c.id == reports.c.entry)
    .where(~reports.c.closed, _NOT_HIDDEN, ~_is_banned(reports.c.reporter)),
    reports,
    reports.c.round,
)
_HELD = (
    select(entries.c.player, entries.c.round, func.count(), func.max(entries.c.score))
    .where(entries.c.player.in_(select(holds.c.player)), entries.c.state == "held")
    .group_by(entries.c.player, entries.c.round)
)


def read(tx: Connection, player: int | None = None) -> Pending:
    """One player's, or everyone's."""
    queries = {flags: _FLAGS, reports: _REPORTS, entries: _HELD}
    if player is None:
        engines.allow_scans(tx)
    else:
        queries = {table: query.where(table.c.player == player) for table, query in queries.items()}
    held = {(owner, round): Held(*its) for owner, round, *its in tx.execute(queries[entries])}
    raised = ((row[0], OpenFlag._make(row[1:])) for row in tx.execute(queries[flags]).all())
    return Pending(
        # Hiding an entry settles its flags, unless one of them still holds the player's others.
        [flag for is_shown, flag in raised if is_shown or (flag.player, flag.round) in held],
        list(map(OpenReport._make, tx.execute(queries[reports]).all())),
        held,
    )
