"""A round's leaders, with their solver points against the field's."""

from typing import NamedTuple

from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.moderation.screening_storage import DatabaseStorage
from plurisnake.leaderboard.scores import ranking_pages
from plurisnake.screening import LEADERS, FieldPoints


class Leader(NamedTuple):
    rank: int
    entry: int
    player: int
    score: int
    points: float | None
    """None until the entry is screened."""
    times_the_field: float | None


class Leaders(NamedTuple):
    field: FieldPoints | None
    """None while the round has too few players."""
    rows: list[Leader]


def leaders(tx: Transaction, round: str) -> Leaders:
    storage, top = DatabaseStorage(tx), ranking_pages.page(tx, round, LEADERS).rows
    field, stored = (
        storage.field_points(round),
        storage.solver_points([it.id for it in top if it.id]),
    )
    rows = []
    for row in top:
        assert row.id is not None
        points = stored.get(row.id)
        times = field.times(points) if field and points is not None else None
        rows.append(Leader(row.rank, row.id, row.player, row.score, points, times))
    return Leaders(field, rows)
