"""Tickets. One is used when an entry names it as its attempt."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from plurisnake.store.boards import Board
from plurisnake.store.bulk import Insert, among
from plurisnake.store.schema import tickets


class Ticket(NamedTuple):
    code: str
    player: int
    board: Board
    issued_at: float


_WITH_CODES = select(tickets).where(among(tickets.c.code, "codes"))
_ADD = Insert(tickets)


def add(tx: Connection, new: Sequence[Ticket]) -> None:
    _ADD(tx, new)


def with_codes(tx: Connection, codes: Collection[str]) -> dict[str, Ticket]:
    return {row[0]: Ticket._make(row) for row in tx.execute(_WITH_CODES, {"codes": codes}).all()}


def taken(tx: Connection, player: int, board: Board) -> list[Ticket]:
    """A player's tickets for one puzzle, the earliest first."""
    query = select(tickets).where(tickets.c.player == player, tickets.c.board == board)
    return [Ticket._make(row) for row in tx.execute(query.order_by(tickets.c.issued_at))]
