"""What players have told the moderators about each other."""

from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from plurisnake.store import settings
from plurisnake.store.schema import players, reports


class NewReport(NamedTuple):
    reporter: int
    player: int
    entry: int | None
    round: str | None
    """The entry's round, or else the one that the player had last played."""
    reason: str
    at: float


class Report(NamedTuple):
    id: int
    reporter: int
    reporter_name: str
    player: int
    entry: int | None
    round: str | None
    reason: str
    at: float
    closed: bool


_REPORTS = (
    select(reports.c.id, reports.c.reporter, players.c.name, reports.c.player, reports.c.entry)
    .add_columns(reports.c.round, reports.c.reason, reports.c.at, reports.c.closed)
    .join_from(reports, players, players.c.id == reports.c.reporter)
    .order_by(reports.c.id.desc())
)


def put(tx: Connection, new: NewReport) -> tuple[int, bool]:
    """Gives the report's id, and whether it is new. An open one on the same subject is replaced."""
    same = update(reports).where(
        reports.c.reporter == new.reporter,
        reports.c.player == new.player,
        reports.c.entry.is_not_distinct_from(new.entry),
        ~reports.c.closed,
    )
    if id := tx.execute(same.values(new._asdict()).returning(reports.c.id)).scalar():
        return id, False
    (id,) = settings.next_ids(tx, "reports", 1)
    tx.execute(insert(reports).values(id=id, closed=False, **new._asdict()))
    return id, True


def on_player(tx: Connection, player: int) -> list[Report]:
    return [Report._make(row) for row in tx.execute(_REPORTS.where(reports.c.player == player))]
