"""A leaderboard's entries as an audit sees them."""

import os
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import Any, NamedTuple, Self

from plurisnake._native import Puzzle
from plurisnake.store import entries, flags, moderation, players, puzzles
from plurisnake.store.database import Database, Transaction
from plurisnake.store.moderation import Decision


class StoredEntry(NamedTuple):
    id: int
    data: bytes
    score: int
    player: int
    name: str
    arrived: float
    game: str
    day: date
    puzzle: Puzzle
    offline: bool
    hidden: bool


class Archive:
    """Never creates a database, and cannot change one unless it is opened as `writable`."""

    def __init__(self, location: str | os.PathLike[str], *, writable: bool = False) -> None:
        self._database = Database(location, read_only=not writable)
        self.name = self._database.name

    def __enter__(self) -> Self:
        self._database.open()
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def id_range(self) -> range:
        with self._database.read() as tx:
            return entries.id_range(tx)

    def count(self) -> int:
        with self._database.read() as tx:
            return entries.count(tx)

    def entries(self, ids: range) -> Iterator[StoredEntry]:
        """The entries with these ids, in order of arrival. No snapshot is held between pages."""
        while True:
            with self._database.read() as tx:
                page = _in_context(tx, list(islice(entries.scan(tx, ids), entries.PAGE)))
            if not page:
                return
            yield from page
            ids = range(page[-1].id + 1, ids.stop)

    def entries_with_ids(self, ids: Collection[int]) -> list[StoredEntry]:
        with self._database.read() as tx:
            return _in_context(tx, entries.with_ids(tx, ids))

    def flag(
        self, entry: int, kind: str, evidence: Mapping[str, Any], *, reason: str, by: str = "audit"
    ) -> bool:
        """Flags an entry, unless it is erased or has had a flag of this kind."""
        with self._database.write() as tx:
            found = entries.with_id(tx, entry)
            if found is None or not flags.add(tx, [flags.NewFlag(entry, kind, evidence)]):
                return False
            decision = Decision(time.time(), by, reason)
            moderation.log(tx, decision, "flag", f"entry {entry}", found.player)
            return True

    def hide(self, entry: int, *, reason: str, by: str = "audit") -> bool:
        """Hides an entry, unless it is erased or hidden already."""
        with self._database.write() as tx:
            found = entries.with_id(tx, entry)
            decision = Decision(time.time(), by, reason)
            return found is not None and moderation.set_hidden(tx, found, True, decision)


def _in_context(tx: Transaction, found: Sequence[entries.Entry]) -> list[StoredEntry]:
    authors = players.with_ids(tx, {entry.player for entry in found})
    days = {
        board: (board.game, board.day, daily.puzzle)
        for board, daily in puzzles.on_boards(tx, {entry.board for entry in found}).items()
    }
    return [
        StoredEntry(
            entry.id,
            entry.data,
            entry.score,
            entry.player,
            authors[entry.player].name,
            entry.arrived_at,
            *days[entry.board],
            entry.offline,
            entry.hidden,
        )
        for entry in found
    ]
