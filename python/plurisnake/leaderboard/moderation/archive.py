"""A leaderboard's entries as an audit sees them."""

import hashlib
import os
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

from sqlalchemy import ColumnElement, bindparam, column, exists, func, literal_column, select, table

from plurisnake import api
from plurisnake._native import Puzzle
from plurisnake.leaderboard import action_log
from plurisnake.leaderboard.action_log import Decision
from plurisnake.leaderboard.db import migrations, schema
from plurisnake.leaderboard.db.bulk import among
from plurisnake.leaderboard.db.database import Database
from plurisnake.leaderboard.moderation import flags, signals
from plurisnake.leaderboard.moderation.actions import Moderator
from plurisnake.leaderboard.moderation.screening_storage import DatabaseStorage
from plurisnake.leaderboard.rounds import stored
from plurisnake.leaderboard.scores import entries
from plurisnake.screening import Thresholds
from plurisnake.screening.storage import Storage

_ID = schema.entries.c.id
# An audit changes nothing, so it reads the first schema as it is, where a round was a `board`.
_FIRST_PUZZLES = table("puzzles", column("board"), column("definition"))
_PUZZLE_IN_FIRST_SCHEMA = select(_FIRST_PUZZLES.c.definition).where(
    _FIRST_PUZZLES.c.board == literal_column("entries.board")
)
_PUZZLE = select(schema.rounds.c.puzzle).where(schema.rounds.c.id == schema.entries.c.round)
_PLACE_IN_FIRST_SCHEMA: tuple[ColumnElement[Any], ...] = (
    func.replace(literal_column("entries.board"), "/", "-"),
    _PUZZLE_IN_FIRST_SCHEMA.scalar_subquery(),
)
_PLACE = schema.entries.c.round, _PUZZLE.scalar_subquery()
_ROUND, _TALLY = schema.rounds.c, schema.tallies.c
_PARS = select(_ROUND.id, _ROUND.par).where(among(_ROUND.id, "rounds")).order_by(_ROUND.id)
_HAD_BEGUN = exists().where(schema.entries.c.round == _ROUND.id, bindparam("stop") > _ID)
_RANKS_SO_FAR = select(func.sum(_TALLY.players), func.sum(_TALLY.players * _TALLY.band)).where(
    _TALLY.ranking.in_(select(_ROUND.id).where(_HAD_BEGUN)), _TALLY.level == 0
)


class StoredEntry(NamedTuple):
    id: int
    data: bytes
    score: int
    player: int
    name: str
    round: str
    puzzle: Puzzle


class _MeasuredAgain(DatabaseStorage):
    """Stored solver points are an earlier build's, and an older schema has none."""

    solver_points = Storage.solver_points


class Archive:
    """Never creates a database, and cannot change one unless it is opened as `writable`."""

    def __init__(self, location: str | os.PathLike[str], *, writable: bool = False) -> None:
        self._database = Database(location, read_only=not writable, any_age=True)
        self.name = self._database.name

    def __enter__(self) -> Self:
        with self._database.read() as tx:
            self._is_first = migrations.current_revision(tx) == "0001"
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def id_range(self) -> range:
        with self._database.read() as tx:
            return entries.id_range(tx)

    def id_ranges(self, size: int) -> Iterator[range]:
        """Ranges of so many entries each. Ids can have gaps of any length."""
        ids = self.id_range()
        while ids:
            following = select(_ID).where(ids.start <= _ID).order_by(_ID).offset(size).limit(1)
            with self._database.read() as tx:
                stop = min(tx.execute(following).scalar() or ids.stop, ids.stop)
            yield range(ids.start, stop)
            ids = range(stop, ids.stop)

    def digest(self, ids: range) -> str:
        """A hash of these entries, their rounds' puzzles and pars, and the ranks up to then."""
        digest, round_ids = hashlib.sha256(), set()
        for id, data, score, player, _, round, puzzle in self.entries(ids):
            digest.update(repr((id, len(data), score, player, round, puzzle.id)).encode() + data)
            round_ids.add(round)
        if not self._is_first:
            with self._database.read() as tx:
                for query in (_PARS, _RANKS_SO_FAR):
                    rows = tx.execute(query, {"rounds": round_ids, "stop": ids.stop}).all()
                    digest.update(repr(rows).encode())
        return digest.hexdigest()

    def count(self) -> int:
        with self._database.read() as tx:
            return entries.count(tx)

    def entries(self, ids: range) -> Iterator[StoredEntry]:
        """The entries with these ids, in order of arrival. No snapshot is held between pages."""
        while page := self._page(ids.start <= _ID, ids.stop > _ID, limit=entries.PAGE):
            yield from page
            ids = range(page[-1].id + 1, ids.stop)

    def entries_with_ids(self, ids: Collection[int]) -> list[StoredEntry]:
        return self._page(_ID.in_(ids), limit=len(ids))

    def thresholds(self) -> Thresholds:
        with self._database.read() as tx:
            return signals.in_force(tx)

    @contextmanager
    def storage(self) -> Iterator[Storage]:
        """The queries do not fit the first schema, so its games are judged by themselves."""
        with self._database.read() as tx:
            yield Storage() if self._is_first else _MeasuredAgain(tx)

    def flag(
        self, entry: int, kind: str, evidence: Mapping[str, Any], *, reason: str, by: str = "audit"
    ) -> bool:
        """Flags an entry, unless it is erased or has had a flag of this kind."""
        with self._database.write() as tx:
            found = entries.with_id(tx, entry)
            new = found and flags.NewFlag(entry, found.player, kind, evidence)
            if not new or not flags.add(tx, [new]):
                return False
            decision = Decision(time.time(), by, reason)
            action_log.add(tx, decision, "flag", f"entry {entry}", new.player)
            return True

    def hide(self, entry: int, *, reason: str, by: str = "audit") -> bool:
        """Hides an entry, unless it is erased or hidden already."""
        with self._database.write() as tx:
            found = entries.with_id(tx, entry)
            decision = Decision(time.time(), by, reason)
            return found is not None and any(
                Moderator(tx, decision).apply([api.Step("hide", entry)])
            )

    def _page(self, *conditions: ColumnElement[bool], limit: int) -> list[StoredEntry]:
        own = schema.entries.c
        query = select(_ID, own.data, own.score, own.player, schema.players.c.name)
        query = query.add_columns(*(_PLACE_IN_FIRST_SCHEMA if self._is_first else _PLACE))
        query = query.join_from(schema.entries, schema.players).where(*conditions)
        with self._database.read() as tx:
            rows = tx.execute(query.order_by(_ID).limit(limit)).all()
        return [
            StoredEntry._make((*row, stored.parse_puzzle(definition))) for *row, definition in rows
        ]
