"""The entries that await screening, and the index in which a copy's source is found."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import backlog, copy_keys, entries

_OLDEST = select(backlog.c.entry).order_by(backlog.c.entry).limit(bindparam("limit"))
_FINISH = delete(backlog).where(among(backlog.c.entry, "ids")).returning(backlog.c.entry)
_POSTINGS = select(copy_keys).where(among(copy_keys.c.hash, "keys"))
_POST = Insert(copy_keys, "DO NOTHING")


def size(tx: Connection) -> int:
    return tx.execute(select(func.count()).select_from(backlog)).scalar_one()


def holds(tx: Connection, entry: int) -> bool:
    return tx.execute(select(backlog).where(backlog.c.entry == entry)).first() is not None


def oldest(tx: Connection, limit: int) -> list[int]:
    return list(tx.execute(_OLDEST, {"limit": limit}).scalars().all())


def finish(tx: Connection, ids: Collection[int]) -> set[int]:
    """Takes entries out of the backlog, and gives those that were still in it."""
    return set(tx.execute(_FINISH, {"ids": ids}).scalars().all())


def postings(tx: Connection, keys: Collection[int]) -> dict[int, list[tuple[int, Hashable]]]:
    """The entry and the player of everything that is indexed under each key."""
    found: dict[int, list[tuple[int, Hashable]]] = defaultdict(list)
    for key, entry, player in tx.execute(_POSTINGS, {"keys": keys}).all():
        found[key].append((entry, player))
    return found


def post(tx: Connection, rows: Sequence[tuple[int, int, Hashable]]) -> None:
    """Indexes entries. Each row is a key, an entry and its player."""
    _POST(tx, rows)


def start_again(tx: Connection) -> None:
    """Empties the index, and puts every entry back in the backlog."""
    tx.execute(delete(copy_keys))
    tx.execute(delete(backlog))
    tx.execute(insert(backlog).from_select(["entry"], select(entries.c.id)))
