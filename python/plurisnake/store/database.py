"""Transactions: any number of readers on snapshots, and one writer at a time."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self, TypeAlias

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from plurisnake.store import engines, migrations, settings
from plurisnake.store.errors import StoreError

Transaction: TypeAlias = Connection

OWNER_ONLY = 0o600


class Database:
    """A leaderboard's database. It connects, and checks or migrates the schema, on first use.

    Every write, in every process, holds one lock. So a rule that a transaction has checked still
    holds when it commits, no two writers deadlock, and both kinds of database behave alike.
    Throughput comes from putting many scores in each transaction.
    """

    def __init__(
        self, location: str | os.PathLike[str], *, create: bool = False, read_only: bool = False
    ) -> None:
        self._url = url = engines.parse_location(location)
        self.name = engines.display_name(url)
        self.path = engines.sqlite_path(url)
        self._create = create
        self._read_only = read_only
        self._backend = engines.connect(url, read_only=read_only)
        # Threads queue here, so that only one in each process waits in the database.
        self._writing = threading.Lock()
        self._opened = False
        self._last_write_failed = False

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def open(self) -> None:
        """Raises StoreError unless the database holds this release's schema, or can be made to."""
        if self._opened:
            return
        self._find_file()
        if (revision := self._revision()) != migrations.HEAD:
            self._migrate(revision)
        self._opened = True

    def close(self) -> None:
        self._backend.engine.dispose()

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        self.open()
        with self._transaction(self._backend.engine, self._backend.begin_read) as tx:
            yield tx

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """When the block ends without an exception, what it wrote is on disk."""
        self.open()
        with self._exclusive() as tx:
            yield tx

    def check(self) -> None:
        """Raises StoreError unless the database answers, and takes writes again after a failure."""
        if self._last_write_failed:
            with self.write() as tx:
                settings.next_ids(tx, "probes", 1)
        else:
            with self.read() as tx:
                settings.secret(tx)

    def _find_file(self) -> None:
        if self.path is None or self.path.exists():
            return
        if not self._create:
            raise StoreError(f"{self.name}: no such file")
        try:
            # The file will hold the secret behind tomorrow's puzzles.
            self.path.touch(mode=OWNER_ONLY)
        except OSError as error:
            raise StoreError(f"{self.name}: {error.strerror}") from None

    def _revision(self) -> str | None:
        # Looked at read-only, so that a file which is not ours stays exactly as it is.
        look = engines.connect(self._url, read_only=True)
        try:
            with self._transaction(look.engine, look.begin_read) as tx:
                return migrations.current_revision(tx)
        finally:
            look.engine.dispose()

    def _migrate(self, revision: str | None) -> None:
        if revision is None and not self._create:
            raise StoreError(f"{self.name} holds no leaderboard")
        if revision is not None and not migrations.is_known(revision):
            raise StoreError(
                f"{self.name} was written by a newer release or by another program "
                f"(schema {revision}; this release has {migrations.HEAD})"
            )
        if self._read_only:
            raise StoreError(f"{self.name} has an older schema: serve it once to upgrade it")
        migrations.upgrade(self._exclusive)

    @contextmanager
    def _exclusive(self) -> Iterator[Transaction]:
        if not self._writing.acquire(timeout=engines.PATIENCE_SECONDS):
            raise StoreError(f"{self.name}: database is locked")
        try:
            with self._transaction(self._backend.engine, self._backend.begin_write) as tx:
                yield tx
        except StoreError:
            self._last_write_failed = True
            raise
        else:
            self._last_write_failed = False
        finally:
            self._writing.release()

    @contextmanager
    def _transaction(
        self, engine: Engine, begin: Callable[[Transaction], object]
    ) -> Iterator[Transaction]:
        try:
            with engine.begin() as tx:
                begin(tx)
                yield tx
        except DBAPIError as error:
            # Later lines can quote a row.
            cause = str(error.orig).partition("\n")[0]
            raise StoreError(f"{self.name}: {cause}") from None
        except sqlite3.Error as error:
            raise StoreError(f"{self.name}: {error}") from None
        except PoolTimeout:
            raise StoreError(f"{self.name}: every connection is busy") from None
