"""The open cases. A case is about a player, and about the others who sent the same line of play."""

import json
import logging
from collections.abc import Sequence
from typing import Any

from sqlalchemy import BigInteger, Double, Row, bindparam

from plurisnake import api
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.context import Competition, paginate
from plurisnake.leaderboard.db import StoreError, Transaction
from plurisnake.leaderboard.db.bulk import among
from plurisnake.leaderboard.db.schema import cases, suspects
from plurisnake.leaderboard.moderation import backlog, case_index, case_priority, lines, pending
from plurisnake.leaderboard.moderation.case_priority import Suspect, first_player, share_at_stake
from plurisnake.leaderboard.moderation.pending import Pending
from plurisnake.leaderboard.scores import backfill

logger = logging.getLogger(__name__)

CURSOR_PATTERN = r"^[0-9]{1,9}\.[0-9]{4}-[0-9]{1,15}$"
CATCH_UP_SECONDS = 5.0

_WEIGHT, _PLAYER = bindparam("weight", type_=Double), bindparam("after", type_=BigInteger)
_PAGE = (
    cases.select()
    .where(cases.c.weight <= _WEIGHT, (cases.c.weight < _WEIGHT) | (cases.c.player > _PLAYER))
    .order_by(cases.c.weight.desc(), cases.c.player)
    .limit(bindparam("limit"))
)
_LEADS = case_index.WITH_STAKES.where(among(suspects.c.player, "players"))


def page(
    competition: Competition,
    moderator: str,
    limit: int,
    cursor: str | None = None,
    *,
    patience: float = CATCH_UP_SECONDS,
) -> api.Cases:
    """The stored order chooses a page's cases. Their ranks, and so their weights, are current."""
    try:
        case_index.catch_up(competition, patience)
    except StoreError as error:
        logger.warning("the queue of cases is out of date: %s", error)
    weight, after = (cursor or "inf-0").split("-")
    with backfill.reading_ranks(competition) as tx:
        found = tx.execute(
            _PAGE, {"weight": float(weight), "after": int(after), "limit": limit + 1}
        )
        stored, next_cursor = paginate(
            found.all(), limit, lambda it: f"{it.weight:.4f}-{it.player}"
        )
        listed = sorted(_describe(tx, stored), key=lambda case: (-case.weight, case.player))
        total = case_index.total(tx) - len(stored) + len(listed)
        return api.Cases(listed, total, next_cursor, backlog.size(tx), moderator)


def suspect_of(waiting: Pending) -> Suspect | None:
    """What one player's `waiting` makes of them."""
    return next(iter(case_priority.weigh(waiting.suspicions())), None)


def case_of(tx: Transaction, waiting: Pending) -> api.Case | None:
    """The case as it is seen from one player, who need not be the one that leads it."""
    if (suspect := suspect_of(waiting)) is None:
        return None
    id, line, weight, round, stake, signals = suspect
    people = players.with_ids(tx, [id, first_player(line)])
    counts = len(waiting.flags), len(waiting.reports), pending.held_entries(tx, [id]).get(id, 0)
    group = lines.group_of(id, line, lines.copiers(tx, line), people)
    rank = stake and stake.rank
    return api.Case(id, people[id].name, rank, round, weight, signals, *counts, group)


def _describe(tx: Transaction, stored: Sequence[Row[Any]]) -> list[api.Case]:
    copiers = {row.player: json.loads(row.others) for row in stored}
    leads = tx.execute(_LEADS, {"players": copiers.keys()}).all()
    people = players.with_ids(tx, {*copiers, *(first_player(row.line) for row in stored)})
    held = pending.held_entries(tx, copiers.keys())
    described = []
    for row in leads:
        id, signals, stake = row.player, row.signals.split(), pending.stake_in(row)
        rank = stake.rank if stake and row.rank else None
        if id in people and (row.reports or case_priority.opens_case(signals, rank)):
            weight = round(row.weight * share_at_stake(rank) / share_at_stake(row.rank), 4)
            counts = row.flags, row.reports, held.get(id, 0)
            group = lines.group_of(id, row.line, copiers[id], people)
            name = people[id].name
            described.append(api.Case(id, name, rank, row.round, weight, signals, *counts, group))
    return described
