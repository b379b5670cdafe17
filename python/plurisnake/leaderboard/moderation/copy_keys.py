"""The index in which a copy's source is found."""

import json
from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence

from sqlalchemy import delete, exists, or_, select, tuple_

from plurisnake.leaderboard.context import SECONDS_IN_DAY, Competition
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.db.batches import Batches
from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import copy_keys, entries, rounds

# After a round has closed, only its moderators and `admin signals` still use its keys.
KEPT_SECONDS = 7 * SECONDS_IN_DAY
PRUNING_SECONDS = 1.0

_POSTINGS = select(copy_keys).where(among(copy_keys.c.hash, "keys"))
_POST = Insert(copy_keys, "DO NOTHING")
_DELETE = delete(copy_keys).where(among(copy_keys.c.entry, "ids"))


def postings(tx: Transaction, keys: Collection[int]) -> dict[int, list[tuple[int, Hashable]]]:
    """The entry and the player of everything that is indexed under each key."""
    found: dict[int, list[tuple[int, Hashable]]] = defaultdict(list)
    for key, entry, player in tx.execute(_POSTINGS, {"keys": keys}).all():
        found[key].append((entry, player))
    return found


def post(tx: Transaction, rows: Sequence[tuple[int, int, Hashable]]) -> None:
    """Indexes entries. Each row is a key, an entry and its player."""
    _POST(tx, rows)


def clear(tx: Transaction) -> None:
    tx.execute(delete(copy_keys))


def prune(competition: Competition) -> bool:
    """Deletes the keys of long-closed rounds for a short while. Gives whether more may be left.

    It goes through the rounds as they closed, and a setting holds its place.
    """
    batches = Batches(competition.database, PRUNING_SECONDS)
    while batches.has_time:
        with competition.database.read() as tx:
            closed_at, done, after = json.loads(settings.get(tx, "keys_pruned") or '[0, "", 0]')
            round = _next_round(tx, (closed_at, done), competition.clock() - KEPT_SECONDS)
        if round is None:
            return False
        following = select(entries.c.id).where(entries.c.round == round[1], entries.c.id > after)
        with batches.batch() as tx:
            ids = tx.execute(following.order_by(entries.c.id).limit(batches.size)).scalars().all()
            tx.execute(_DELETE, {"ids": ids})
            place = [closed_at, done, ids[-1]] if len(ids) == batches.size else [*round, 0]
            settings.put(tx, "keys_pruned", json.dumps(place))
    return True


def _next_round(
    tx: Transaction, done: tuple[float, str], closed_before: float
) -> tuple[float, str] | None:
    """A round keeps its keys if a later one has its board, on which its games can be copied."""
    later, order = rounds.alias(), (rounds.c.closes_at, rounds.c.id)
    is_recent = or_(later.c.closes_at.is_(None), later.c.closes_at >= closed_before)
    query = select(*order).where(tuple_(*order) > done, rounds.c.closes_at < closed_before)
    query = query.where(~exists().where(later.c.start == rounds.c.start, is_recent))
    found = tx.execute(query.order_by(*order).limit(1)).first()
    return found and (found.closes_at, found.id)
