"""Tickets. Each is an attempt, and is used when an entry names it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, select

from plurisnake.store.bulk import Insert, among
from plurisnake.store.schema import entries, spent_attempts, tickets


class Ticket(NamedTuple):
    code: str
    player: int
    round: str
    issued_at: float


_WITH_CODES = select(tickets).where(among(tickets.c.code, "codes"))
_ADD = Insert(tickets)
_ADD_SPENT = Insert(spent_attempts, "DO UPDATE SET used = spent_attempts.used + excluded.used")


def add(tx: Connection, new: Sequence[Ticket]) -> None:
    _ADD(tx, new)


def with_codes(tx: Connection, codes: Collection[str]) -> dict[str, Ticket]:
    return {row[0]: Ticket._make(row) for row in tx.execute(_WITH_CODES, {"codes": codes}).all()}


def taken(tx: Connection, player: int, round: str) -> list[Ticket]:
    """A player's tickets for one round, the earliest first."""
    query = select(tickets).where(tickets.c.player == player, tickets.c.round == round)
    return [Ticket._make(row) for row in tx.execute(query.order_by(tickets.c.issued_at))]


def latest_unused(tx: Connection, player: int, round: str) -> Ticket | None:
    query = select(tickets).where(tickets.c.player == player, tickets.c.round == round)
    query = query.where(~exists().where(entries.c.attempt == tickets.c.code))
    row = tx.execute(query.order_by(tickets.c.issued_at.desc(), tickets.c.code).limit(1)).first()
    return None if row is None else Ticket._make(row)


def used(
    tx: Connection, players: Collection[int], rounds: Collection[str] | None = None
) -> Counter[tuple[int, str]]:
    """Each player's attempts in these rounds, or in all; also those from before an erasure."""
    found: Counter[tuple[int, str]] = Counter()
    for table, amount in [
        (tickets, func.count()),
        (spent_attempts, func.sum(spent_attempts.c.used)),
    ]:
        seat = (table.c.player, table.c.round)
        query = select(*seat, amount).where(among(table.c.player, "players")).group_by(*seat)
        if rounds is not None:
            query = query.where(among(table.c.round, "rounds"))
        for player, round, count in tx.execute(query, {"players": players, "rounds": rounds}):
            found[player, round] += count
    return found


def are_more_than(tx: Connection, player: int, count: int) -> bool:
    own = select(tickets.c.code).where(tickets.c.player == player)
    return tx.execute(own.offset(count).limit(1)).first() is not None


def retire(tx: Connection, player: int, count: int) -> None:
    """Deletes so many of a player's tickets. They still count as used attempts."""
    some = select(tickets.c.code).where(tickets.c.player == player).limit(count)
    gone = tx.execute(delete(tickets).where(tickets.c.code.in_(some)).returning(tickets.c.round))
    add_spent(tx, player, Counter(gone.scalars()))


def forget(tx: Connection, player: int) -> None:
    for table in (tickets, spent_attempts):
        tx.execute(delete(table).where(table.c.player == player))


def add_spent(tx: Connection, player: int, used: Mapping[str, int]) -> None:
    _ADD_SPENT(tx, [(player, round, count) for round, count in used.items()])
