"""Whatever still awaits a moderator: open flags, open reports and held entries."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Select, Table, case, exists, func, select

from plurisnake import screening
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.bulk import among
from plurisnake.leaderboard.db.schema import (
    bans,
    entries,
    flags,
    holds,
    players,
    reports,
    rounds,
    standings,
)
from plurisnake.leaderboard.moderation.case_priority import (
    NO_TIMES,
    REPORT,
    Stake,
    Suspicion,
    weight_of_reports,
)
from plurisnake.leaderboard.scores import rank_index
from plurisnake.leaderboard.scores.best_scores import PlayerRanking

_Query: TypeAlias = "Select[*tuple[Any, ...]]"


class OpenFlag(NamedTuple):
    id: int
    entry: int
    kind: str
    evidence: str
    """As JSON."""
    line: str | None
    player: int
    round: str | None
    stake: Stake | None
    """None, as the round may be, when the entry has been erased."""


class OpenReport(NamedTuple):
    id: int
    reporter: int
    player: int
    round: str | None
    stake: Stake | None


class Pending(NamedTuple):
    flags: list[OpenFlag]
    reports: list[OpenReport]

    def suspicions(self) -> Iterator[Suspicion]:
        weight_of = cache(lambda kind, evidence: screening.weight(kind, json.loads(evidence)))
        for _, _, kind, evidence, line, player, round, stake in self.flags:
            yield Suspicion(player, kind, weight_of(kind, evidence), round, stake, line)
        reporters = defaultdict(set)
        for report in self.reports:
            reporters[report.player].add(report.reporter)
        for _, _, player, round, stake in self.reports:
            yield Suspicion(player, REPORT, weight_of_reports(len(reporters[player])), round, stake)


NOT_HIDDEN = entries.c.state.is_distinct_from("hidden")
# As in `best_scores.penalty_of`.
_PENALTY = case((rounds.c.tie_break.is_(None), 0), else_=1 + func.coalesce(entries.c.moves, 0))


def _is_banned(player: ColumnElement[int]) -> ColumnElement[bool]:
    return exists().where(bans.c.player == player)


def is_playing(player: ColumnElement[int]) -> ColumnElement[bool]:
    """Banned players drop out, and so do erased users until they come back."""
    return exists().where(players.c.id == player) & ~_is_banned(player)


def with_stake(
    query: _Query,
    player: ColumnElement[int],
    round: ColumnElement[Any],
    or_else: tuple[ColumnElement[int], ColumnElement[int]],
) -> _Query:
    """Adds a `Stake`'s columns: the player's standing, or else a score and a penalty."""
    score, penalty = map(func.coalesce, (standings.c.score, standings.c.penalty), or_else)
    is_theirs = (standings.c.player == player) & (standings.c.ranking == round)
    rank = rank_index.rank_of_any(round, score, penalty)
    return query.outerjoin(standings, is_theirs).add_columns(rank, score, penalty)


def stake_in(row: Sequence[Any]) -> Stake | None:
    rank, score, penalty = row[-3:]
    return None if score is None else Stake(int(rank), score, penalty)


def _of_players(query: _Query, table: Table, round: ColumnElement[Any]) -> _Query:
    query = query.add_columns(table.c.player, round).outerjoin(rounds, rounds.c.id == round)
    query = query.where(among(table.c.player, "players"), is_playing(table.c.player))
    return with_stake(query, table.c.player, round, (entries.c.score, _PENALTY))


_IS_BEST = func.coalesce(standings.c.entry == entries.c.id, True)
_FLAGS = _of_players(
    select(NOT_HIDDEN, _IS_BEST, flags.c.id, flags.c.entry, flags.c.kind)
    .add_columns(flags.c.evidence, flags.c.line)
    .outerjoin_from(flags, entries, entries.c.id == flags.c.entry)
    .outerjoin(holds, holds.c.flag == flags.c.id)
    .where(~flags.c.dismissed, NOT_HIDDEN | holds.c.flag.is_not(None)),
    flags,
    func.coalesce(entries.c.round, holds.c.round),
)
_REPORTS = _of_players(
    select(reports.c.id, reports.c.reporter)
    .outerjoin_from(reports, entries, entries.c.id == reports.c.entry)
    .where(~reports.c.closed, NOT_HIDDEN, ~_is_banned(reports.c.reporter)),
    reports,
    reports.c.round,
)
_IS_HELD = (
    entries.c.player.in_(select(holds.c.player).where(among(holds.c.player, "players"))),
    entries.c.state == "held",
)
_HELD_STAKES = with_stake(
    select(entries.c.player, entries.c.round)
    .join_from(entries, rounds, rounds.c.id == entries.c.round)
    .where(*_IS_HELD),
    entries.c.player,
    entries.c.round,
    (entries.c.score, _PENALTY),
)
_HELD_COUNTS = select(entries.c.player, func.count()).where(*_IS_HELD).group_by(entries.c.player)


def read(tx: Transaction, *players: int) -> Pending:
    whose = {"players": players}
    held: dict[PlayerRanking, Stake] = {}
    for row in tx.execute(_HELD_STAKES, whose).all():
        if stake := stake_in(row):
            held[row[0], row[1]] = min(stake, held.get((row[0], row[1]), stake))

    found = Pending([], [])
    for row in tx.execute(_FLAGS, whose).all():
        is_shown, is_best, id, entry, kind, evidence, line, player, round = row[:-3]
        # Hiding an entry settles its flags, unless one of them still holds the player's others.
        if is_shown or (player, round) in held:
            # A rank that a timed game earned owes nothing to an untimed one.
            stake = stake_in(row) if is_best or kind != NO_TIMES else None
            stake = held.get((player, round), stake)
            found.flags.append(OpenFlag(id, entry, kind, evidence, line, player, round, stake))
    for row in tx.execute(_REPORTS, whose).all():
        id, reporter, player, round = row[:-3]
        stake = held.get((player, round), stake_in(row))
        found.reports.append(OpenReport(id, reporter, player, round, stake))
    return found


def held_entries(tx: Transaction, players: Collection[int]) -> dict[int, int]:
    return dict(tx.execute(_HELD_COUNTS, {"players": players}).all())
