"""Keeps the stored queue in step with flags, reports and ranks, so that a page reads only itself.

Changes mark players as stale, and `catch_up` weighs those again. Ranks also move with every score,
which marks nobody, so a `Sweeper` goes round the suspects and marks those whose rank has moved.
"""

import json
import math
from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, delete, select

from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.db.batches import Batches
from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import cases, flags, rounds, suspects
from plurisnake.leaderboard.moderation import case_priority, lines, pending
from plurisnake.leaderboard.moderation.case_priority import Suspect
from plurisnake.leaderboard.scores import ranking_pages, stale_cases
from plurisnake.screening import LEADERS

SWEEP_SECONDS = 1.0
SWEPT_AT_ONCE = 500
# Nearly every score moves the low ranks. This is less than the step from rank 10 to 11.
IGNORED_DRIFT = 0.05
# Players who tie share a rank, so there can be more leaders than `LEADERS`.
MOST_TIED_LEADERS = 100
# By then a round's early entries are in its ranking.
OPENING_SECONDS = 10
_TOTAL = "open cases"

WITH_STAKES = pending.with_stake(
    select(suspects), suspects.c.player, suspects.c.round, (suspects.c.score, suspects.c.penalty)
)
_SLICE = WITH_STAKES.where(suspects.c.player > bindparam("after")).order_by(suspects.c.player)
_OPENED = select(rounds.c.id).where(rounds.c.opens_at.between(bindparam("from"), bindparam("to")))
_THESE = among(suspects.c.player, "players")
_FORMER_LINES = select(suspects.c.player, suspects.c.line).where(_THESE)
_COPIED_LINES = select(cases.c.line).where(
    cases.c.line.in_(select(flags.c.line).where(among(flags.c.player, "players")))
)
_WITH_COPIES = select(flags.c.line).where(among(flags.c.line, "lines")).distinct()
_LEAD = (
    select(suspects.c.player, suspects.c.weight)
    .where(suspects.c.line == bindparam("line"))
    .order_by(suspects.c.weight.desc(), suspects.c.player)
    .limit(1)
)
_ADD_SUSPECTS, _ADD_CASES = Insert(suspects), Insert(cases)


class _Update(NamedTuple):
    players: set[int]
    suspects: list[tuple[Suspect, int, int]]
    """Each with the numbers of their open flags and reports."""
    lines: set[str]
    copiers: dict[str, list[int]]
    """Of those lines that more than one player may share."""


def total(tx: Transaction) -> int:
    return int(settings.get(tx, _TOTAL) or 0)


def catch_up(competition: Competition, seconds: float) -> bool:
    """Weighs the stale players. Gives whether the time ran out before they did."""
    batches = Batches(competition.database, seconds)
    while batches.has_time:
        with competition.database.read() as tx:
            if not (marks := stale_cases.oldest(tx, batches.size)):
                return False
            stale = {mark.player for mark in marks if mark.player}
            stale |= _new_leaders(tx, {mark.round for mark in marks if mark.round})
            update = _weigh(tx, stale)
        with batches.batch() as tx:
            if stale_cases.claim(tx, [mark.id for mark in marks]):
                _save(tx, update)
    return True


class Sweeper:
    def __init__(self, competition: Competition) -> None:
        self._competition = competition
        self._after = 0
        self._opened_by = competition.clock() - OPENING_SECONDS

    def step(self) -> bool:
        """Gives whether stale players are left."""
        period = {"from": self._opened_by, "to": self._competition.clock() - OPENING_SECONDS}
        with self._competition.database.read() as tx:
            rows = tx.execute(_SLICE.limit(SWEPT_AT_ONCE), {"after": self._after}).all()
            opened = tx.scalars(_OPENED, period).all() if period["to"] > period["from"] else ()
        moved = [row.player for row in rows if _has_moved(row)]
        if moved or opened:
            with self._competition.database.write() as tx:
                stale_cases.mark(tx, moved, opened)
        self._after = rows[-1].player if len(rows) == SWEPT_AT_ONCE else 0
        self._opened_by = period["to"]
        return catch_up(self._competition, SWEEP_SECONDS)


def _has_moved(row: Row[Any]) -> bool:
    if row.rank is None or (stake := pending.stake_in(row)) is None:
        return False
    has_drifted = not math.isclose(stake.rank, row.rank, rel_tol=IGNORED_DRIFT)
    return has_drifted or (stake.score, stake.penalty) != (row.score, row.penalty)


def _new_leaders(tx: Transaction, round_ids: Collection[str]) -> set[int]:
    """Leaders who have no case, but would if their game lacks times."""
    tops = (ranking_pages.page(tx, id, MOST_TIED_LEADERS).rows for id in round_ids)
    leaders = {row.player for top in tops for row in top if row.rank <= LEADERS}
    return leaders - stale_cases.suspects_among(tx, leaders)


def _weigh(tx: Transaction, players: set[int]) -> _Update:
    waiting = pending.read(tx, *players)
    weighed = case_priority.weigh(waiting.suspicions())
    flagged, reported = (Counter(each.player for each in kind) for kind in waiting)

    placed = [*tx.execute(_FORMER_LINES, {"players": players}), *(each[:2] for each in weighed)]
    shared = {line for player, line in placed if case_priority.first_player(line) != player}
    shared.update(tx.scalars(_COPIED_LINES, {"players": players}))
    own = {line for _, line in placed} - shared
    shared.update(tx.scalars(_WITH_COPIES, {"lines": own}))
    return _Update(
        players,
        [(each, flagged[each.player], reported[each.player]) for each in weighed],
        own | shared,
        {line: lines.copiers(tx, line) for line in shared},
    )


def _save(tx: Transaction, update: _Update) -> None:
    tx.execute(delete(suspects).where(_THESE), {"players": update.players})
    rows = [
        (*each[:4], *(each.stake or (None, None, None)), " ".join(each.signals), *counts)
        for each, *counts in update.suspects
    ]
    _ADD_SUSPECTS(tx, rows)
    alone = (each for each, _, _ in update.suspects if each.line not in update.copiers)
    new = [(each.line, each.player, each.weight, "[]") for each in alone]
    for line, copiers in update.copiers.items():
        if lead := tx.execute(_LEAD, {"line": line}).first():
            new.append((line, lead.player, lead.weight, json.dumps(copiers)))
    gone = tx.execute(delete(cases).where(among(cases.c.line, "lines")), {"lines": update.lines})
    _ADD_CASES(tx, new)
    settings.put(tx, _TOTAL, str(total(tx) + len(new) - gone.rowcount))
