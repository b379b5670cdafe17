"""Replaces each player's tickets for a long-closed round with one short row.

It keeps what moderators and the audit ask: how many tickets there were, when the first was issued,
and which one each entry used. A retry needs no ticket, since its entry names it.
"""

import json
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import Row, bindparam, delete, select

from plurisnake.leaderboard.context import SECONDS_IN_DAY, Competition
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.db.batches import Batches
from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import rounds, spent_attempts, tickets
from plurisnake.leaderboard.scores.tickets import ENTRY

# As long as refusals are kept, so that a player's recent activity is whole.
KEPT_SECONDS = 30 * SECONDS_IN_DAY
SLICE_SECONDS = 1.0
# The last day on which a sweep ended, and the player whom an unfinished one has reached.
_SWEPT_ON, _SWEPT_TO = "tickets/swept_on", "tickets/swept_to"

_OLD_ROUNDS = select(rounds.c.id).where(rounds.c.final, rounds.c.closes_at < bindparam("before"))
_NEXT_PLAYERS = (
    select(tickets.c.player)
    .where(tickets.c.player > bindparam("after"))
    .order_by(tickets.c.player)
    .limit(bindparam("limit"))
)
_OLD_TICKETS = (
    select(tickets, ENTRY.label("entry"))
    # As an expression it is a filter. As a column, each player would be sought in every round.
    .where(among(tickets.c.player, "players"), among(tickets.c.round.concat(""), "rounds"))
    .order_by(tickets.c.player, tickets.c.round, tickets.c.issued_at, tickets.c.code)
)
_DELETE = delete(tickets).where(among(tickets.c.code, "codes"))
_KEEP = Insert(
    spent_attempts,
    "DO UPDATE SET used = spent_attempts.used + excluded.used, "
    "first_issued_at = excluded.first_issued_at, ticket_entries = excluded.ticket_entries",
)


def prune(competition: Competition) -> bool:
    """Does a slice of the day's sweep, which any process can resume. Gives whether more is left.

    Tickets have no index by round, which every ticket would pay for, so the sweep goes by player.
    """
    today = str(competition.today())
    with competition.database.read() as tx:
        if settings.get(tx, _SWEPT_ON) == today:
            return False
        before = competition.clock() - KEPT_SECONDS
        if not (old := set(tx.execute(_OLD_ROUNDS, {"before": before}).scalars())):
            return False
    batches = Batches(competition.database, SLICE_SECONDS)
    while batches.has_time:
        with batches.batch() as tx:
            after = int(settings.get(tx, _SWEPT_TO) or 0)
            seen = (
                tx.execute(_NEXT_PLAYERS, {"after": after, "limit": batches.size}).scalars().all()
            )
            settings.put(tx, _SWEPT_TO, str(seen[-1] if seen else 0))
            if not seen:
                settings.put(tx, _SWEPT_ON, today)
                return False
            _prune_players(tx, set(seen), old)
    return True


def has_run(tx: Transaction) -> bool:
    return settings.get(tx, _SWEPT_TO) is not None


def _prune_players(tx: Transaction, players: set[int], old: set[str]) -> None:
    going = tx.execute(_OLD_TICKETS, {"players": players, "rounds": old}).all()
    by_round = groupby(going, lambda ticket: (ticket.player, ticket.round))
    _KEEP(tx, [(*key, *_summary(list(its))) for key, its in by_round])
    tx.execute(_DELETE, {"codes": [ticket.code for ticket in going]})


def _summary(taken: Sequence[Row[Any]]) -> tuple[int, float, str]:
    used_by = json.dumps([ticket.entry for ticket in taken], separators=(",", ":"))
    return len(taken), taken[0].issued_at, used_by
