"""Finds the keys that several games have. Most keys are one game's alone, and need no index."""

import sqlite3
from array import array
from collections.abc import Callable, Sequence
from typing import TypeAlias

from plurisnake._native import ENTRIES_PER_KEY

#: The id and player of the first games under each key.
Index: TypeAlias = dict[int, list[tuple[int, int | None]]]

_KEY_BITS = 63
_BUFFERED_KEYS = 100_000
_NO_PLAYER = -1


class SharedKeys:
    """Splits the keys on disk into `shards` ranges, so that only one range need fit in memory."""

    def __init__(self, connection: sqlite3.Connection, shards: int) -> None:
        self._connection = connection
        self.shards = shards
        self._buffers = [array("q") for _ in range(shards)]
        self._buffered = 0
        connection.execute("CREATE TABLE shards (number, postings)")
        connection.execute("CREATE INDEX shards_by_number ON shards (number)")

    def add(self, id: int, player: int | None, keys: Sequence[int]) -> None:
        """Games must come in order of arrival."""
        buffers, shards = self._buffers, self.shards
        player = _NO_PLAYER if player is None else player
        for key in keys:
            buffers[key * shards >> _KEY_BITS].fromlist([key, id, player])
        self._buffered += len(keys)
        if self._buffered >= _BUFFERED_KEYS:
            self._flush()

    def _flush(self) -> None:
        filled = ((number, buffer) for number, buffer in enumerate(self._buffers) if buffer)
        self._connection.executemany("INSERT INTO shards VALUES (?, ?)", filled)
        self._buffers, self._buffered = [array("q") for _ in self._buffers], 0

    def index(self, shard: int, on_followers: Callable[[dict[int, int]], None]) -> Index:
        """A range's shared keys.

        A *follower* has a key after another game. `on_followers` is given them piece by piece,
        each with the earliest game that it follows.
        """
        if self._buffered:
            self._flush()
        firsts: dict[int, tuple[int, int | None]] = {}
        index: Index = {}
        query = "SELECT postings FROM shards WHERE number = ? ORDER BY rowid"
        for (stored,) in self._connection.execute(query, [shard]):
            numbers = iter(array("q", stored))
            followers: dict[int, int] = {}
            for key, id, player in zip(numbers, numbers, numbers, strict=True):
                posting = id, None if player == _NO_PLAYER else player
                if (first := firsts.setdefault(key, posting)) is not posting:
                    followers[id] = min(first[0], followers.get(id, id))
                    if len(listed := index.setdefault(key, [first])) < ENTRIES_PER_KEY:
                        listed.append(posting)
            on_followers(followers)
        return index
