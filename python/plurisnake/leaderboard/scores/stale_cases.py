"""Notes whose cases a change has touched. `case_index` weighs them again, outside the lock."""

from collections.abc import Collection, Sequence

from sqlalchemy import Row, bindparam, delete, select

from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import entries, reports, stale_cases, suspects

_ADD = Insert(stale_cases)
_OLDEST = select(stale_cases).order_by(stale_cases.c.id).limit(bindparam("limit"))
_REMOVE = delete(stale_cases).where(among(stale_cases.c.id, "ids"))
_REPORTED = select(reports.c.player).where(among(reports.c.reporter, "players"), ~reports.c.closed)
_PLAYED = select(entries.c.round).where(among(entries.c.player, "players")).distinct()
_SUSPECTS = select(suspects.c.player).where(among(suspects.c.player, "players"))


def mark(tx: Transaction, players: Collection[int] = (), rounds: Collection[str] = ()) -> None:
    """`rounds` are those whose leaders may have changed."""
    marks = [*((player, None) for player in players), *((None, round) for round in rounds)]
    if marks:
        ids = settings.next_ids(tx, "stale_cases", len(marks))
        _ADD(tx, [(id, *each) for id, each in zip(ids, marks, strict=True)])


def mark_accounts(tx: Transaction, players: Collection[int]) -> None:
    """For a ban or an erasure, which reaches every round that they played and all their reports."""
    if players:
        reported, played = (
            tx.scalars(it, {"players": players}).all() for it in (_REPORTED, _PLAYED)
        )
        mark(tx, {*players, *reported}, played)


def suspects_among(tx: Transaction, players: Collection[int]) -> set[int]:
    return set(tx.scalars(_SUSPECTS, {"players": players})) if players else set()


def oldest(tx: Transaction, limit: int) -> Sequence[Row[int, int | None, str | None]]:
    return tx.execute(_OLDEST, {"limit": limit}).all()


def claim(tx: Transaction, ids: Sequence[int]) -> bool:
    """Removes marks that `oldest` gave, unless another thread or process has dealt with them."""
    if [row.id for row in oldest(tx, 1)] != ids[:1]:
        return False
    tx.execute(_REMOVE, {"ids": ids})
    return True
