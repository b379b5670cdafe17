"""The open cases. A case is about a player: their open flags, and the reports on them.

None is stored. Ranks move with every score, so cases are weighed when they are read.
"""

import json
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from plurisnake import api, screening
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.context import Competition, paginate
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.moderation import backlog, case_priority, pending
from plurisnake.leaderboard.moderation.case_priority import Suspicion, Weighed
from plurisnake.leaderboard.moderation.pending import OpenFlag, OpenReport, Pending
from plurisnake.leaderboard.scores import backfill, rank_index
from plurisnake.screening.placings import Ranking

CURSOR_PATTERN = r"^[0-9]{1,9}\.[0-9]{4}-[0-9]{1,15}$"


def page(
    competition: Competition, moderator: str, limit: int, cursor: str | None = None
) -> api.Cases:
    with backfill.reading_ranks(competition) as tx:
        waiting = pending.read(tx)
        queue = case_priority.weigh(_suspicions(tx, waiting))
        start = 0
        if cursor:
            weight, player = cursor.split("-")
            start = bisect_right(queue, (-float(weight), int(player)), key=case_priority.order)
        shown, next_cursor = paginate(
            queue[start:], limit, lambda it: f"{it.weight:.4f}-{it.player}"
        )
        cases = _describe(tx, shown, waiting)
        return api.Cases(cases, len(queue), next_cursor, backlog.size(tx), moderator)


def case_of(tx: Transaction, waiting: Pending) -> api.Case | None:
    """The case that one player's `waiting` makes."""
    return next(iter(_describe(tx, case_priority.weigh(_suspicions(tx, waiting)), waiting)), None)


def _suspicions(tx: Transaction, waiting: Pending) -> Iterator[Suspicion]:
    ranking = cache(lambda round: Ranking(rank_index.spread(tx, round)))

    def suspicion(about: OpenFlag | OpenReport, kind: str, weight: float) -> Suspicion:
        held = waiting.held.get((about.player, about.round or ""))
        score = held.best if held else about.score if about.best is None else about.best
        rank = None
        if about.round and score is not None:
            rank = 1 + ranking(about.round).above(score)
        return Suspicion(about.player, kind, weight, about.round, rank)

    weight_of = cache(lambda kind, evidence: screening.weight(kind, json.loads(evidence)))
    for flag in waiting.flags:
        yield suspicion(flag, flag.kind, weight_of(flag.kind, flag.evidence))
    reporters = defaultdict(set)
    for report in waiting.reports:
        reporters[report.player].add(report.reporter)
    for report in waiting.reports:
        weight = case_priority.weight_of_reports(len(reporters[report.player]))
        yield suspicion(report, case_priority.REPORT, weight)


def _describe(tx: Transaction, queue: list[Weighed], waiting: Pending) -> list[api.Case]:
    people = players.with_ids(tx, [case.player for case in queue])
    flags = Counter(flag.player for flag in waiting.flags)
    reports = Counter(report.player for report in waiting.reports)
    held: Counter[int] = Counter()
    for (player, _), theirs in waiting.held.items():
        held[player] += theirs.entries
    return [
        api.Case(
            id, people[id].name, rank, round, weight, signals, flags[id], reports[id], held[id]
        )
        for id, weight, round, rank, signals in queue
    ]
