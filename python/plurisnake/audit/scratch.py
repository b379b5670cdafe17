"""A temporary SQLite file of one bucket's games, so that no puzzle need fit in memory."""

import json
import sqlite3
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

from plurisnake.audit.games import Game, pack, unpack_game
from plurisnake.audit.job import AuditError
from plurisnake.screening import Entry, Trace
from plurisnake.screening.storage import Storage

_CACHED_TRACES = 4096
# About 15 MB. A day of 2,000 games needs no more, which saves a tenth of its audit's time.
RECENT_KEYS = 100_000
_SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA cache_size = -32768;
    CREATE TABLE games (id INTEGER PRIMARY KEY, puzzle, is_flagged, record);
    CREATE INDEX games_by_puzzle ON games (puzzle);
    -- `entries` is `[id, player]` for each game, separated by commas.
    CREATE TABLE postings (key INTEGER PRIMARY KEY, entries);
    -- `line` is the first game of the group, to which the chain of sources leads.
    CREATE TABLE copies (id INTEGER PRIMARY KEY, source, line);
    CREATE INDEX copies_by_line ON copies (line);
    CREATE TABLE groups (number INTEGER PRIMARY KEY, line UNIQUE, size);
    BEGIN;
"""
# A batch goes in and out as one JSON value, since the GIL changes hands for every row.
_POSTINGS = """
    SELECT '[' || coalesce(group_concat('[' || postings.key || ',[' || entries || ']]'), '') || ']'
    FROM json_each(?) AS wanted CROSS JOIN postings ON postings.key = wanted.value
"""
_POST = """
    INSERT INTO postings
    SELECT cast(key AS INTEGER), substr(value, 2, length(value) - 2) FROM json_each(?) WHERE true
    ON CONFLICT (key) DO UPDATE SET entries = entries || ',' || excluded.entries
"""


@contextmanager
def scratch_in(folder: Path) -> Iterator["Scratch"]:
    path = folder / "scratch.db"
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript(_SCHEMA)
            with closing(Scratch(connection)) as scratch:
                yield scratch
    except sqlite3.OperationalError as error:
        raise AuditError(f"{folder.parent}: {error}") from None
    path.unlink()


def player_of(game: Game) -> int | None:
    """One number for a database and its player."""
    return None if game.owner is None else game.owner[0] << 48 | game.owner[1]


class Scratch(Storage):
    """A game's round is its puzzle."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute
        self._execute_many = connection.executemany
        # Popular keys lead to the same few games again and again.
        self._entry = lru_cache(_CACHED_TRACES)(self._load_entry)
        self._recent: dict[int, tuple[tuple[int, Hashable], ...]] = {}
        self._has_spilled = False

    def close(self) -> None:
        """The cache refers back to it, so its memory would otherwise await a full collection."""
        del self._entry

    def postings(self, keys: Collection[int]) -> dict[int, list[tuple[int, Hashable]]]:
        found: dict[int, list[tuple[int, Hashable]]] = {}
        if self._has_spilled:
            (stored,) = self._execute(_POSTINGS, [json.dumps(sorted(keys))]).fetchone()
            found = {key: list(map(tuple, pairs)) for key, pairs in json.loads(stored)}
        for key in filter(self._recent.__contains__, keys):
            found.setdefault(key, []).extend(self._recent[key])
        return found

    def entries(self, ids: Collection[int]) -> Iterable[Entry]:
        return map(self._entry, sorted(ids))

    def first_entries(self, round: Hashable, after: int, limit: int) -> Sequence[int]:
        query = "SELECT id FROM games WHERE puzzle = ? AND id > ? ORDER BY id LIMIT ?"
        return [id for (id,) in self._execute(query, [round, after, limit])]

    def game(self, id: int) -> Game:
        return unpack_game(
            self._execute("SELECT record FROM games WHERE id = ?", [id]).fetchone()[0]
        )

    def _load_entry(self, id: int) -> Entry:
        game = self.game(id)
        return Entry(id, player_of(game), Trace(game.replay))

    def put(self, games: Iterable[tuple[int, Game]]) -> None:
        rows = [(id, game.puzzle, bool(game.flags), pack(game)) for id, game in games]
        self._execute_many("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)", rows)

    def post(self, postings: list[tuple[int, int, Hashable]]) -> None:
        recent = self._recent
        for key, id, player in postings:
            recent[key] = (*recent.get(key, ()), (id, player))
        if len(recent) > RECENT_KEYS:
            self._execute(_POST, [json.dumps({key: recent[key] for key in sorted(recent)})])
            self._recent, self._has_spilled = {}, True

    def link(self, copy: int, source: int) -> None:
        line = "coalesce((SELECT line FROM copies WHERE id = :source), :source)"
        query = f"INSERT INTO copies VALUES (:copy, :source, {line})"
        self._execute(query, {"copy": copy, "source": source})

    def number_groups(self) -> tuple[int, int]:
        """Give how many groups there are, and how many games are in them."""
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
