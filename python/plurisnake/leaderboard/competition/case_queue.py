"""The open cases. A case is about a player: their open flags, and the reports on them.

None is stored. Ranks move with every score, so cases are weighed when they are read.
"""

import json
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from plurisnake import screening
from plurisnake.leaderboard.competition import counting, weighing
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.weighing import Suspicion, Weighed
from plurisnake.screening.placings import Ranking
from plurisnake.store import Transaction, backlog, cases, players, ranks
from plurisnake.store.cases import OpenFlag, OpenReport, Pending

CURSOR_PATTERN = r"^[0-9]{1,9}\.[0-9]{4}-[0-9]{1,15}$"


class Case(NamedTuple):
    player: int
    name: str
    rank: int | None
    round: str | None
    weight: float
    signals: list[str]
    flags: int
    reports: int
    held: int


class Page(NamedTuple):
    cases: list[Case]
    total: int
    next_cursor: str | None
    unscreened: int


def page(competition: Competition, limit: int, cursor: str | None = None) -> Page:
    with counting.reading_ranks(competition) as tx:
        pending = cases.pending(tx)
        queue = weighing.weigh(_suspicions(tx, pending))
        start = 0
        if cursor:
            weight, player = cursor.split("-")
            start = bisect_right(queue, (-float(weight), int(player)), key=weighing.order)
        shown = _describe(tx, queue[start : start + limit], pending)
        has_more = start + limit < len(queue)
        following = f"{shown[-1].weight:.4f}-{shown[-1].player}" if has_more else None
        return Page(shown, len(queue), following, backlog.size(tx))


def case_of(tx: Transaction, pending: Pending) -> Case | None:
    """The case that one player's `pending` makes."""
    return next(iter(_describe(tx, weighing.weigh(_suspicions(tx, pending)), pending)), None)


def _suspicions(tx: Transaction, pending: Pending) -> Iterator[Suspicion]:
    ranking = cache(lambda round: Ranking(ranks.spread(tx, round)))

    def suspicion(about: OpenFlag | OpenReport, kind: str, weight: float) -> Suspicion:
        held = pending.held.get((about.player, about.round or ""))
        score = held.best if held else about.score if about.best is None else about.best
        rank = None
        if about.round and score is not None:
            rank = 1 + ranking(about.round).above(score)
        return Suspicion(about.player, kind, weight, about.round, rank)

    weight_of = cache(lambda kind, evidence: screening.weight(kind, json.loads(evidence)))
    for flag in pending.flags:
        yield suspicion(flag, flag.kind, weight_of(flag.kind, flag.evidence))
    reporters = defaultdict(set)
    for report in pending.reports:
        reporters[report.player].add(report.reporter)
    for report in pending.reports:
        weight = weighing.weight_of_reports(len(reporters[report.player]))
        yield suspicion(report, weighing.REPORT, weight)


def _describe(tx: Transaction, queue: list[Weighed], pending: Pending) -> list[Case]:
    people = players.with_ids(tx, [case.player for case in queue])
    flags = Counter(flag.player for flag in pending.flags)
    reports = Counter(report.player for report in pending.reports)
    held: Counter[int] = Counter()
    for (player, _), theirs in pending.held.items():
        held[player] += theirs.entries
    return [
        Case(id, people[id].name, rank, round, weight, signals, flags[id], reports[id], held[id])
        for id, weight, round, rank, signals in queue
    ]
