"""The entries that await screening, and the solver points of those that have had it."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import backlog, entries, rounds, solver_points

_OLDEST = select(backlog.c.entry).order_by(backlog.c.entry).limit(bindparam("limit"))
_FINISH = delete(backlog).where(among(backlog.c.entry, "ids")).returning(backlog.c.entry)
_SAVE_POINTS = Insert(solver_points, "DO UPDATE SET points = excluded.points")


def size(tx: Connection) -> int:
    return tx.execute(select(func.count()).select_from(backlog)).scalar_one()


def waiting_among(tx: Connection, ids: Collection[int]) -> set[int]:
    return set(
        tx.execute(select(backlog).where(among(backlog.c.entry, "ids")), {"ids": ids}).scalars()
    )


def oldest(tx: Connection, limit: int) -> list[int]:
    return list(tx.execute(_OLDEST, {"limit": limit}).scalars().all())


def finish(tx: Connection, ids: Collection[int]) -> set[int]:
    """Takes entries out of the backlog, and gives those that were still in it."""
    return set(tx.execute(_FINISH, {"ids": ids}).scalars().all())


def save_points(tx: Connection, rows: Sequence[tuple[int, float]]) -> None:
    """Each row is an entry and its solver points."""
    _SAVE_POINTS(tx, rows)


def requeue_open_rounds(tx: Connection, closed_before: float) -> None:
    """Puts the entries of open rounds back in the backlog. A closed round's results stand."""
    is_open = rounds.c.closes_at.is_(None) | (rounds.c.closes_at >= closed_before)
    again = select(entries.c.id).where(entries.c.round.in_(select(rounds.c.id).where(is_open)))
    again = again.where(entries.c.id.not_in(select(backlog.c.entry)))
    tx.execute(insert(backlog).from_select(["entry"], again))
