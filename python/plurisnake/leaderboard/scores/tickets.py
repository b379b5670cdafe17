"""A ticket is an attempt. It binds a player, a round's puzzle and the server's clock."""

import json
import math
import re
import secrets
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import delete, exists, func, select

from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.bulk import Insert, Query, among
from plurisnake.leaderboard.db.schema import entries, spent_attempts, tickets
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds.stored import Round

RANDOM_BYTES = 12
CODE = re.compile("[0-9a-f]{1,64}")


class Ticket(NamedTuple):
    """It is used once an entry names it."""

    code: str
    player: int
    round: str
    issued_at: float

    def expiry(self, round: Round) -> float | None:
        if not round.time_limit:
            return round.closes_at
        return min(self.issued_at + round.time_limit, round.closes_at or math.inf)

    def is_live(self, round: Round, now: float) -> bool:
        end = self.expiry(round)
        return not round.closed and (end is None or now < end)


class History(NamedTuple):
    """A player's tickets for one round."""

    first_issued_at: float | None
    entries: list[int | None]
    """For each ticket, the earliest first, the entry that used it."""


ENTRY = select(entries.c.id).where(entries.c.attempt == tickets.c.code).scalar_subquery()
"""The entry that used a ticket."""
_WITH_CODES = Query(select(tickets).where(among(tickets.c.code, "codes")))
_ADD = Insert(tickets)
_ADD_SPENT = Insert(spent_attempts, "DO UPDATE SET used = spent_attempts.used + excluded.used")


def new_code(now: float) -> str:
    # The time in front keeps new tickets together at the end of the database's indexes.
    return f"{int(now * 1000):012x}{secrets.token_hex(RANDOM_BYTES)}"


def add(tx: Transaction, new: Sequence[Ticket]) -> None:
    _ADD(tx, new)


def with_codes(tx: Transaction, codes: Collection[str]) -> dict[str, Ticket]:
    return {row[0]: Ticket._make(row) for row in _WITH_CODES(tx, codes=codes)}


def history(tx: Transaction, player: int, round: str) -> History:
    """Also after the tickets have been pruned."""
    query = select(tickets.c.issued_at, ENTRY).order_by(tickets.c.issued_at, tickets.c.code)
    if taken := tx.execute(query.where(tickets.c.player == player, tickets.c.round == round)).all():
        return History(taken[0].issued_at, [entry for _, entry in taken])
    kept = spent_attempts.c
    pruned = select(kept.first_issued_at, kept.ticket_entries)
    row = tx.execute(pruned.where(kept.player == player, kept.round == round)).first()
    first_issued_at, used_by = row or (None, None)
    return History(first_issued_at, json.loads(used_by or "[]"))


def unused(tx: Transaction, player: int, round: Round, now: float) -> Ticket | None:
    """The player's latest ticket that can still bring a score."""
    query = select(tickets).where(tickets.c.player == player, tickets.c.round == round.id)
    query = query.where(~exists().where(entries.c.attempt == tickets.c.code))
    row = tx.execute(query.order_by(tickets.c.issued_at.desc(), tickets.c.code).limit(1)).first()
    return ticket if row and (ticket := Ticket._make(row)).is_live(round, now) else None


def attempts_used(
    tx: Transaction, players: Collection[int], rounds: Collection[str] | None = None
) -> Counter[tuple[int, str]]:
    """Each player's attempts in these rounds, or in all; also those from before an erasure."""
    found: Counter[tuple[int, str]] = Counter()
    for table, amount in [
        (tickets, func.count()),
        (spent_attempts, func.sum(spent_attempts.c.used)),
    ]:
        key = (table.c.player, table.c.round)
        query = select(*key, amount).where(among(table.c.player, "players")).group_by(*key)
        if rounds is not None:
            query = query.where(among(table.c.round, "rounds"))
        for player, round, count in tx.execute(query, {"players": players, "rounds": rounds}):
            found[player, round] += count
    return found


def no_attempts_left(round: Round) -> Refusal:
    message = f"every attempt at {round.id} is used: it allows {round.attempts:,}"
    return Refusal("no_attempts_left", message)


def are_more_than(tx: Transaction, player: int, count: int) -> bool:
    own = select(tickets.c.code).where(tickets.c.player == player)
    return tx.execute(own.offset(count).limit(1)).first() is not None


def retire(tx: Transaction, player: int, count: int) -> None:
    """Deletes so many of a player's tickets. They still count as used attempts."""
    some = select(tickets.c.code).where(tickets.c.player == player).limit(count)
    gone = tx.execute(delete(tickets).where(tickets.c.code.in_(some)).returning(tickets.c.round))
    add_spent(tx, player, Counter(gone.scalars()))


def forget(tx: Transaction, player: int) -> None:
    for table in (tickets, spent_attempts):
        tx.execute(delete(table).where(table.c.player == player))


def add_spent(tx: Transaction, player: int, used: Mapping[str, int]) -> None:
    _ADD_SPENT(tx, [(player, round, count, None, None) for round, count in used.items()])
