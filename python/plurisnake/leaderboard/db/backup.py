"""Copies a whole leaderboard, as of one moment, between databases of either kind."""

import sqlite3
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import MetaData, create_engine, delete, event, select

from plurisnake.leaderboard.db import migrations, schema, settings, snapshots
from plurisnake.leaderboard.db.bulk import Insert
from plurisnake.leaderboard.db.database import Database, Transaction
from plurisnake.leaderboard.db.errors import StoreError

# A row can hold a replay of 1 MiB.
ROWS_AT_ONCE = 256
# No leaderboard has issued ids at this average rate since this time. A restored one goes on from
# there, because nobody knows which ids were issued after its backup.
IDS_PER_SECOND = 10_000
FIRST_ID_TIME = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


class Counts(NamedTuple):
    players: int
    entries: int


def to_file(location: str, path: Path) -> tuple[str, Counts]:
    """Writes one SQLite file with the source's own schema. Gives the source's name too."""
    if path.exists():
        raise StoreError(f"{path} already exists")
    with (
        Database(location, read_only=True, any_age=True) as source,
        snapshots.new_file(path) as draft,
    ):
        if source.path:
            snapshots.vacuum_into(source.path, draft)
        else:
            _copy_to_sqlite(source, draft)
        with closing(sqlite3.connect(draft)) as copy:
            counts = [
                copy.execute(f"SELECT count(*) FROM {it}").fetchone()[0] for it in Counts._fields
            ]
    return source.name, Counts(*counts)


def from_file(path: Path, location: str, *, keep_keys: bool) -> tuple[str, list[str]]:
    """Fills an unused database, with all or nothing. The backup is only read.

    Gives the database's name, and the moderators whose keys were left out: any of them may have
    been revoked since.
    """
    with ExitStack() as stack:
        source = stack.enter_context(Database(path, read_only=True, any_age=True))
        if not _is_current(source):
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), path.name)
            snapshots.vacuum_into(path, copy)
            source = stack.enter_context(Database(copy, create=True))
        target = stack.enter_context(_unused(location, stack))
        with source.read() as reading, target.write() as tx:
            if any(tx.execute(select(it)).first() for it in (schema.counters, schema.rounds)):
                raise StoreError(f"{target.name} already holds a leaderboard: restore to a new one")
            _copy_tables(reading, tx, schema.metadata)
            _skip_ids(tx)
            revoke = delete(schema.moderators).returning(schema.moderators.c.name)
            return target.name, [] if keep_keys else sorted(tx.execute(revoke).scalars())


def _is_current(database: Database) -> bool:
    with database.read() as tx:
        return migrations.current_revision(tx) == migrations.HEAD


def _unused(location: str, stack: ExitStack) -> Database:
    """An earlier release's leaderboard is refused before it would be migrated."""
    existing = Database(location, read_only=True, any_age=True)
    stack.callback(existing.close)
    try:
        is_old = not _is_current(existing)
    except StoreError:
        is_old = False
    if is_old:
        raise StoreError(f"{existing.name} already holds a leaderboard: restore to a new one")
    return Database(location, create=True)


def _copy_to_sqlite(source: Database, path: Path) -> None:
    tables = MetaData()

    @event.listens_for(tables, "column_reflect")
    def use_portable_type(_inspector: object, _table: object, column: dict[str, Any]) -> None:
        column["type"] = column["type"].as_generic()

    engine = create_engine("sqlite://", creator=lambda: sqlite3.connect(path))
    try:
        with source.read() as reading, engine.begin() as tx:
            migrations.upgrade(tx, migrations.current_revision(reading))
            tables.reflect(tx)
            _copy_tables(reading, tx, tables)
    finally:
        engine.dispose()


def _copy_tables(reading: Transaction, writing: Transaction, tables: MetaData) -> None:
    for table in reversed(tables.sorted_tables):
        writing.execute(delete(table))
    for table in tables.sorted_tables:
        insert, query = Insert(table), select(table).execution_options(yield_per=ROWS_AT_ONCE)
        for rows in reading.execute(query).partitions():
            insert(writing, list(map(tuple, rows)))


def _skip_ids(tx: Transaction) -> None:
    first_free = int((time.time() - FIRST_ID_TIME) * IDS_PER_SECOND)
    for table in schema.metadata.sorted_tables:
        if "id" in table.c and table.c.id.type.python_type is int:
            last = settings.next_ids(tx, table.name, 0).stop - 1
            settings.next_ids(tx, table.name, max(first_free - last, IDS_PER_SECOND))
