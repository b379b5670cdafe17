"""Copies a whole leaderboard, as of one moment, between databases of either kind."""

import glob
import os
import sqlite3
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from typing import cast

from sqlalchemy import delete, select

from plurisnake.leaderboard.db import migrations
from plurisnake.leaderboard.db.bulk import Insert
from plurisnake.leaderboard.db.database import Database
from plurisnake.leaderboard.db.errors import StoreError
from plurisnake.leaderboard.db.schema import counters, metadata, rounds, series, settings

# A row can hold a replay of 1 MiB.
ROWS_AT_ONCE = 256


def copy(source: Database, target: Database) -> None:
    """Fills an unused database. The source goes on serving; the target gets all or nothing."""
    with source.read() as reading, target.write() as writing:
        if any(writing.execute(select(table)).first() for table in (counters, rounds)):
            raise StoreError(f"{target.name} already holds a leaderboard: restore to a new one")
        for table in (settings, series):
            writing.execute(delete(table))
        for table in metadata.sorted_tables:
            insert = Insert(table)
            for rows in reading.execute(
                select(table).execution_options(yield_per=ROWS_AT_ONCE)
            ).partitions():
                insert(writing, list(map(tuple, rows)))


def to_file(source: Database, path: Path) -> None:
    """Writes a backup, whole or not at all: one SQLite file, which can be served as it is."""
    if path.exists():
        raise StoreError(f"{path} already exists")
    # A backup that was killed outright had no chance to clear up.
    for left in path.parent.glob(f"{glob.escape(path.name)}.*.partial*"):
        left.unlink(missing_ok=True)
    partial = path.with_name(f"{path.name}.{os.urandom(4).hex()}.partial")
    try:
        with Database(partial.absolute(), create=True) as target:
            copy(source, target)
        # Without a write-ahead log the file stands alone, and opens on read-only storage.
        with closing(sqlite3.connect(partial)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
        partial.replace(path)
    except (StoreError, sqlite3.Error) as error:
        raise StoreError(str(error).replace(partial.name, path.name)) from None
    finally:
        for suffix in ("", "-wal", "-shm", "-journal"):
            Path(f"{partial}{suffix}").unlink(missing_ok=True)


def from_file(path: Path, location: str) -> str:
    """Restores a backup, which is only read, and gives the name of the database that it filled."""
    with ExitStack() as stack:
        source = stack.enter_context(Database(path, read_only=True, any_age=True))
        with source.read() as tx:
            is_current = migrations.current_revision(tx) == migrations.HEAD
        if not is_current:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            source = stack.enter_context(_upgraded_copy(source, folder / path.name))
        with Database(location, create=True) as target:
            copy(source, target)
    return target.name


def _upgraded_copy(source: Database, path: Path) -> Database:
    with source.read() as tx, closing(sqlite3.connect(path)) as twin:
        cast(sqlite3.Connection, tx.connection.driver_connection).backup(twin)
    return Database(path)
