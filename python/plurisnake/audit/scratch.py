"""A temporary SQLite file of one bucket's games, so that no puzzle need fit in memory."""

import json
import sqlite3
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

from plurisnake.audit.games import BATCH, Game, pack, unpack_game
from plurisnake.audit.job import AuditError
from plurisnake.audit.shared_keys import Index, SharedKeys
from plurisnake.screening import Entry
from plurisnake.screening.storage import Arrival, Storage

_CACHED_TRACES = 4096
_SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA cache_size = -16384;
    CREATE TABLE games (id INTEGER PRIMARY KEY, puzzle, is_flagged, record);
    CREATE INDEX games_by_puzzle ON games (puzzle);
    -- `entries` is a JSON list with `[id, player]` for each game.
    CREATE TABLE postings (key INTEGER PRIMARY KEY, entries);
    -- The games that share a key with an earlier one, and the earliest of those.
    CREATE TABLE followers (id INTEGER PRIMARY KEY, earliest);
    CREATE INDEX followers_by_earliest ON followers (earliest);
    CREATE TABLE links (id INTEGER PRIMARY KEY, source);
    -- `line` is the first game of the group, to which the chain of sources leads.
    CREATE TABLE copies (id INTEGER PRIMARY KEY, source, line);
    CREATE INDEX copies_by_line ON copies (line);
    CREATE TABLE groups (number INTEGER PRIMARY KEY, line UNIQUE, size);
    BEGIN;
"""
# A batch goes in and out as one JSON value, since the GIL changes hands for every row.
_POSTINGS = """
    SELECT '[' || coalesce(group_concat('[' || postings.key || ',' || entries || ']'), '') || ']'
    FROM json_each(?) AS wanted CROSS JOIN postings ON postings.key = wanted.value
"""
_POST = "INSERT INTO postings SELECT cast(key AS INTEGER), value FROM json_each(?)"
_FOLLOW = """
    INSERT INTO followers SELECT cast(key AS INTEGER), value FROM json_each(?) WHERE true
    ON CONFLICT (id) DO UPDATE SET earliest = excluded.earliest WHERE excluded.earliest < earliest
"""


@contextmanager
def scratch_in(folder: Path, shards: int) -> Iterator["Scratch"]:
    path = folder / "scratch.db"
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript(_SCHEMA)
            with closing(Scratch(connection, shards)) as scratch:
                yield scratch
    except sqlite3.OperationalError as error:
        raise AuditError(f"{folder.parent}: {error}") from None
    path.unlink()


def _player_of(game: Game) -> int | None:
    """One number for a database and its player."""
    return None if game.owner is None else game.owner[0] << 48 | game.owner[1]


class Scratch(Storage):
    """Takes all the games first, and then indexes them at once. A game's round is its puzzle."""

    def __init__(self, connection: sqlite3.Connection, shards: int) -> None:
        self._execute = connection.execute
        self._execute_many = connection.executemany
        self._keys = SharedKeys(connection, shards)
        # Popular keys lead to the same few games again and again.
        self.arrival = lru_cache(_CACHED_TRACES)(self._load_arrival)
        #: The index, if it is small enough to stay in memory.
        self._index: Index | None = None

    def close(self) -> None:
        """The cache refers back to it, so its memory would otherwise await a full collection."""
        del self.arrival

    def add(self, games: Sequence[tuple[int, Game, Sequence[int]]]) -> None:
        """Take the next games to arrive, each with its id and its keys."""
        self.put((id, game) for id, game, _ in games)
        for id, game, keys in games:
            self._keys.add(id, _player_of(game), keys)

    def build_index(self, check_wanted: Callable[[], None]) -> None:
        def follow(followers: dict[int, int]) -> None:
            check_wanted()
            self._execute(_FOLLOW, [json.dumps(followers)])

        for shard in range(self._keys.shards):
            index = self._keys.index(shard, follow)
            if self._keys.shards == 1:
                self._index = index
            else:
                self._execute(_POST, [json.dumps(index, sort_keys=True)])

    def followers(self) -> Iterator[list[Arrival]]:
        """In batches, the games that share a key with an earlier one. No other can be a copy.

        Games that are alike come together, so that their candidates are still in the cache.
        """
        rows = self._execute("SELECT id FROM followers ORDER BY earliest, id")
        while batch := rows.fetchmany(BATCH):
            yield [self.arrival(id) for (id,) in sorted(batch)]

    def postings(self, keys: Collection[int]) -> dict[int, list[tuple[int, Hashable]]]:
        """Later games are listed too, which the driver allows for."""
        if self._index is not None:
            return {key: list(self._index[key]) for key in self._index.keys() & keys}
        (stored,) = self._execute(_POSTINGS, [json.dumps(sorted(keys))]).fetchone()
        return {key: list(map(tuple, pairs)) for key, pairs in json.loads(stored)}

    def entries(self, ids: Collection[int]) -> Iterable[Entry]:
        return (self.arrival(id).entry for id in sorted(ids))

    def first_entries(self, round: Hashable, after: int, limit: int) -> Sequence[int]:
        query = "SELECT id FROM games WHERE puzzle = ? AND id > ? ORDER BY id LIMIT ?"
        return [id for (id,) in self._execute(query, [round, after, limit])]

    def game(self, id: int) -> Game:
        return unpack_game(
            self._execute("SELECT record FROM games WHERE id = ?", [id]).fetchone()[0]
        )

    def _load_arrival(self, id: int) -> Arrival:
        game = self.game(id)
        return Arrival.of(id, _player_of(game), game.puzzle, game.replay)

    def put(self, games: Iterable[tuple[int, Game]]) -> None:
        rows = [(id, game.puzzle, bool(game.flags), pack(game)) for id, game in games]
        self._execute_many("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)", rows)

    def link(self, copy: int, source: int) -> None:
        self._execute("INSERT INTO links VALUES (?, ?)", [copy, source])

    def number_groups(self) -> tuple[int, int]:
        """Give how many groups there are, and how many games are in them."""
        # In order of arrival, a source has its line before its copies need it.
        self._execute_many(
            "INSERT INTO copies VALUES (?, ?, coalesce((SELECT line FROM copies WHERE id = ?), ?))",
            self._execute("SELECT id, source, source, source FROM links ORDER BY id"),
        )
        self._execute(
            "INSERT INTO groups (line, size) "
            "SELECT line, count(*) + 1 FROM copies GROUP BY line ORDER BY line"
        )
        groups, games = self._execute("SELECT count(*), total(size) FROM groups").fetchone()
        return groups, int(games)

    def marked(self) -> Iterator[tuple[int, Game, int | None]]:
        """Each game that has a flag or a group, in order, with its id and its group's number."""
        query = """
            SELECT id, record, number FROM games LEFT JOIN copies USING (id)
            LEFT JOIN groups ON groups.line = coalesce(copies.line, id)
            WHERE is_flagged OR number ORDER BY id
        """
        return ((id, unpack_game(record), group) for id, record, group in self._execute(query))

    def largest_groups(self, count: int) -> list[tuple[int, int]]:
        """Their numbers and sizes."""
        query = "SELECT number, size FROM groups ORDER BY size DESC, number LIMIT ?"
        return self._execute(query, [count]).fetchall()

    def pairs(self, group: int, count: int) -> list[tuple[Game, Game]]:
        """A group's first copies, each after its source."""
        query = """
            SELECT source, id FROM copies JOIN groups USING (line)
            WHERE number = ? ORDER BY id LIMIT ?
        """
        rows = self._execute(query, [group, count])
        return [(self.game(source), self.game(copy)) for source, copy in rows]
