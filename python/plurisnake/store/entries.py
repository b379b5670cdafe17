"""Accepted replays."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from plurisnake.store import settings, standings
from plurisnake.store.boards import Board
from plurisnake.store.bulk import Insert, among
from plurisnake.store.schema import backlog, entries

# Replays can be 1 MiB each, so a long run of them is fetched this many at a time.
PAGE = 256


class NewEntry(NamedTuple):
    player: int
    board: Board
    attempt: str
    fingerprint: str
    score: int
    arrived_at: float
    offline: bool
    data: bytes


class Entry(NamedTuple):
    id: int
    player: int
    board: Board
    attempt: str
    fingerprint: str
    score: int
    arrived_at: float
    offline: bool
    hidden: bool
    data: bytes


class Summary(NamedTuple):
    id: int
    board: Board
    fingerprint: str
    score: int
    offline: bool
    hidden: bool


_SUMMARY = [entries.c[field] for field in Summary._fields]
_FOR_ATTEMPTS = select(entries.c.attempt, *_SUMMARY).where(among(entries.c.attempt, "attempts"))
_WITH_IDS = select(entries).where(among(entries.c.id, "ids")).order_by(entries.c.id)
_ADD = Insert(entries)
_AWAIT_SCREENING = Insert(backlog)


def add(tx: Connection, new: Sequence[NewEntry]) -> range:
    """Stores entries, ranks them and queues them for screening. Gives their ids, in order."""
    if not new:
        return range(0)
    ids = settings.next_ids(tx, "entries", len(new))
    stored = [Entry(id, *entry[:-1], False, entry.data) for id, entry in zip(ids, new, strict=True)]
    _ADD(tx, stored)
    _AWAIT_SCREENING(tx, [(id,) for id in ids])
    standings.record(tx, [(entry.player, entry.board, entry.score, entry.id) for entry in stored])
    return ids


def for_attempts(tx: Connection, attempts: Collection[str]) -> dict[str, Summary]:
    rows = tx.execute(_FOR_ATTEMPTS, {"attempts": attempts})
    return {attempt: Summary._make(summary) for attempt, *summary in rows}


def with_ids(tx: Connection, ids: Collection[int]) -> list[Entry]:
    return [Entry._make(row) for row in tx.execute(_WITH_IDS, {"ids": ids}).all()]


def with_id(tx: Connection, entry: int) -> Entry | None:
    return next(iter(with_ids(tx, [entry])), None)


def summaries(tx: Connection, ids: Collection[int]) -> dict[int, Summary]:
    rows = tx.execute(select(*_SUMMARY).where(among(entries.c.id, "ids")), {"ids": ids})
    return {row.id: Summary._make(row) for row in rows}


def history(tx: Connection, player: int) -> list[Summary]:
    """All of a player's entries, the latest first."""
    query = select(*_SUMMARY).where(entries.c.player == player).order_by(entries.c.id.desc())
    return [Summary._make(row) for row in tx.execute(query)]


def latest_before(tx: Connection, entry: Entry, limit: int) -> Sequence[int]:
    """The ids of the entries that came just before this one, on its board."""
    query = select(entries.c.id).where(entries.c.board == entry.board, entries.c.id < entry.id)
    return tx.execute(query.order_by(entries.c.id.desc()).limit(limit)).scalars().all()


def id_range(tx: Connection) -> range:
    first = tx.execute(select(func.min(entries.c.id))).scalar()
    last = tx.execute(select(func.max(entries.c.id))).scalar()
    return range(0) if first is None or last is None else range(first, last + 1)


def count(tx: Connection) -> int:
    return tx.execute(select(func.count()).select_from(entries)).scalar_one()


def scan(tx: Connection, ids: range, board: Board | None = None) -> Iterator[Entry]:
    """The entries with ids in a range, on one board or on all, in order of arrival."""
    conditions: list[ColumnElement[bool]] = [entries.c.id < ids.stop]
    if board is not None:
        conditions.append(entries.c.board == board)
    query = select(entries).where(*conditions).order_by(entries.c.id).limit(PAGE)
    start = ids.start
    while rows := tx.execute(query.where(entries.c.id >= start)).all():
        yield from map(Entry._make, rows)
        start = rows[-1].id + 1
