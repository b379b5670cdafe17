"""Accepted replays."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select

from plurisnake import api
from plurisnake.leaderboard.db import settings
from plurisnake.leaderboard.db.bulk import Insert, Query, among
from plurisnake.leaderboard.db.schema import backlog, early_entries, entries
from plurisnake.leaderboard.db.values import as_time
from plurisnake.leaderboard.events import log as events
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.scores import best_scores, holds, stale_cases

# Replays can be 1 MiB each, so a long run of them is fetched this many at a time.
PAGE = 256
# A server fetches less, so that no request costs it much memory.
PAGE_BYTES = 8 * 2**20


class NewEntry(NamedTuple):
    player: int
    round: str
    attempt: str
    fingerprint: str
    score: int
    arrived_at: float
    offline: bool
    data: bytes
    counts_from: float | None = None
    """When its round opens, if it has not yet."""
    moves: int = 0


class Entry(NamedTuple):
    id: int
    player: int
    round: str
    attempt: str
    fingerprint: str
    score: int
    arrived_at: float
    offline: bool
    state: api.EntryState
    data: bytes


class UsedAttempt(NamedTuple):
    """As much of an entry as a retry needs."""

    attempt: str
    player: int
    round: str
    fingerprint: str
    score: int
    offline: bool
    id: int | None
    """None until it is stored."""


_SUMMARIES = select(entries.c.id, entries.c.round, entries.c.score, entries.c.state).add_columns(
    as_time(entries.c.arrived_at), entries.c.fingerprint, entries.c.offline
)
_USED = select(*(entries.c[name] for name in UsedAttempt._fields))
_FOR_ATTEMPTS = Query(_USED.where(among(entries.c.attempt, "attempts")))
_ENTRIES = select(*(entries.c[name] for name in Entry._fields))
_WITH_IDS = _ENTRIES.where(among(entries.c.id, "ids")).order_by(entries.c.id)
_SIZES = _WITH_IDS.with_only_columns(entries.c.id, func.length(entries.c.data))
_ADD = Insert(entries)
_AWAIT_SCREENING = Query(
    insert(backlog).from_select(
        ["entry"], select(entries.c.id).where(entries.c.id >= bindparam("first"))
    )
)
_AWAIT_OPENING = Insert(early_entries)
_DUE = Query(
    select(early_entries.c.entry)
    .where(early_entries.c.opens_at <= bindparam("now"))
    .order_by(early_entries.c.opens_at)
    .limit(bindparam("limit"))
)


def add(tx: Connection, new: Sequence[NewEntry]) -> range:
    """Stores entries, ranks them and queues them for screening. Gives their ids, in order."""
    if not new:
        return range(0)
    ids = settings.next_ids(tx, "entries", len(new))
    held = holds.in_force(tx, {each.player for each in new}, {each.round for each in new})
    rows, early, results, held_ids = [], [], [], []
    for id, entry in zip(ids, new, strict=True):
        player, round, _, _, score, _, _, data, counts_from, moves = entry
        is_held = (player, round) in held
        rows.append((id, *entry[:7], "held" if is_held else "ranked", data, moves))
        if counts_from:
            early.append((id, counts_from))
        if is_held:
            held_ids.append(id)
        elif not counts_from:
            results.append((player, round, score, id, moves))
    _ADD(tx, rows)
    _AWAIT_SCREENING(tx, first=ids.start)
    _AWAIT_OPENING(tx, early)
    events.scores_accepted(tx, ids)
    events.entries_changed(tx, held_ids)
    # A case that was settled by hiding every entry opens again.
    stale_cases.mark(tx, {player for player, _ in held})
    best_scores.record(tx, results)
    return ids


def are_due(tx: Connection, now: float) -> bool:
    """Whether a round has opened whose early entries do not all count yet."""
    return bool(_DUE(tx, now=now, limit=1))


def rank_early(tx: Connection, now: float, limit: int) -> bool:
    """Ranks so many of the early entries that are due. Gives whether there may be more."""
    if ids := [id for (id,) in _DUE(tx, now=now, limit=limit)]:
        tx.execute(delete(early_entries).where(among(early_entries.c.entry, "ids")), {"ids": ids})
        owners = select(entries.c.player, entries.c.round).where(among(entries.c.id, "ids"))
        found = tx.execute(owners, {"ids": ids}).all()
        holds.recount(tx, {player for player, _ in found}, {round for _, round in found})
    return len(ids) == limit


def for_attempts(tx: Connection, attempts: Collection[str]) -> dict[str, UsedAttempt]:
    return {row[0]: UsedAttempt._make(row) for row in _FOR_ATTEMPTS(tx, attempts=attempts)}


def offline_in(tx: Connection, player: int, round: str) -> list[UsedAttempt]:
    # As an expression the round is a filter. As a column, the whole round might be read.
    query = _USED.where(entries.c.player == player, entries.c.round.concat("") == round)
    return list(map(UsedAttempt._make, tx.execute(query.where(entries.c.offline))))


def with_ids(tx: Connection, ids: Collection[int]) -> list[Entry]:
    return [Entry._make(row) for row in tx.execute(_WITH_IDS, {"ids": ids}).all()]


def pages(tx: Connection, ids: Iterable[int]) -> Iterator[list[Entry]]:
    """These entries in order of arrival, at most a `PAGE` and about `PAGE_BYTES` at a time."""
    wanted = sorted(ids)
    for start in range(0, len(wanted), PAGE):
        rows = tx.execute(_SIZES, {"ids": wanted[start : start + PAGE]}).all()
        ends = zip(rows, accumulate(size for _, size in rows), strict=True)
        for _, page in groupby(ends, key=lambda pair: pair[1] // PAGE_BYTES):
            yield with_ids(tx, [row.id for row, _ in page])


def with_id(tx: Connection, entry: int) -> Entry | None:
    return next(iter(with_ids(tx, [entry])), None)


def find(tx: Connection, id: int) -> Entry:
    if (entry := with_id(tx, id)) is None:
        raise Refusal("not_found", f"there is no entry {id}")
    return entry


def summaries(tx: Connection, ids: Collection[int]) -> dict[int, api.EntrySummary]:
    rows = tx.execute(_SUMMARIES.where(among(entries.c.id, "ids")), {"ids": ids})
    return {row.id: api.EntrySummary(*row) for row in rows}


def history(
    tx: Connection, player: int, *, before: int | None = None, limit: int | None = None
) -> list[api.EntrySummary]:
    """A player's entries, the latest first."""
    query = _SUMMARIES.where(entries.c.player == player).order_by(entries.c.id.desc())
    if before is not None:
        query = query.where(entries.c.id < before)
    return [api.EntrySummary(*row) for row in tx.execute(query.limit(limit))]


def rounds_with_held(tx: Connection, player: int) -> set[str]:
    return rounds_with(tx, player, "held")


def rounds_with(tx: Connection, player: int, state: api.EntryState) -> set[str]:
    query = select(entries.c.round).where(entries.c.player == player, entries.c.state == state)
    return set(tx.execute(query).scalars())


def latest_before(tx: Connection, entry: Entry, limit: int) -> Sequence[int]:
    """The ids of the entries that came just before this one, in its round."""
    query = select(entries.c.id).where(entries.c.round == entry.round, entries.c.id < entry.id)
    return tx.execute(query.order_by(entries.c.id.desc()).limit(limit)).scalars().all()


def id_range(tx: Connection) -> range:
    first = tx.execute(select(func.min(entries.c.id))).scalar()
    last = tx.execute(select(func.max(entries.c.id))).scalar()
    return range(0) if first is None or last is None else range(first, last + 1)


def count(tx: Connection) -> int:
    return tx.execute(select(func.count()).select_from(entries)).scalar_one()


def scan(tx: Connection, ids: range, round: str | None = None) -> Iterator[Entry]:
    """The entries with ids in a range, in one round or in all, in order of arrival."""
    conditions: list[ColumnElement[bool]] = [entries.c.id < ids.stop]
    if round is not None:
        conditions.append(entries.c.round == round)
    query = _ENTRIES.where(*conditions).order_by(entries.c.id).limit(PAGE)
    start = ids.start
    while rows := tx.execute(query.where(entries.c.id >= start)).all():
        yield from map(Entry._make, rows)
        start = rows[-1].id + 1
