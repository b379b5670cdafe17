"""Transactions: any number of readers on snapshots, and one writer at a time."""

import logging
import os
import secrets
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self, TypeAlias

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from plurisnake.leaderboard.db import engines, locations, migrations, settings
from plurisnake.leaderboard.db.errors import Locked, StoreError

Transaction: TypeAlias = Connection

logger = logging.getLogger(__name__)

OWNER_ONLY = 0o600
# A database is healthy when it has room for the largest replay. A smaller write can still fit on
# a disk that is full for most.
ROOM_BYTES = 2**20
# How long writers wait, after an erasure, for readers to leave SQLite's log.
SCRUB_SECONDS = 0.25
# How long to wait for another thread or process that is migrating.
MIGRATION_SECONDS = 600
_ERASES = "plurisnake erases"
_CLOCK = "plurisnake clock"


def erases(tx: Transaction) -> None:
    """Says that no copy of what this transaction deletes may stay in SQLite's log."""
    tx.info[_ERASES] = True


def time_in(tx: Transaction) -> float:
    """The time by the database's `clock`, in a transaction that writes."""
    now: float = tx.info[_CLOCK]()
    return now


class Database:
    """A leaderboard's database. It connects, and checks or migrates the schema, on first use.

    Every write, in every process, holds one lock. So a rule that a transaction has checked still
    holds when it commits, no two writers deadlock, and both kinds of database behave alike.
    Throughput comes from putting many scores in each transaction.
    """

    def __init__(
        self,
        location: str | os.PathLike[str],
        *,
        create: bool = False,
        read_only: bool = False,
        any_age: bool = False,
    ) -> None:
        """With `any_age`, one that is `read_only` opens with an earlier release's schema too."""
        self._location = where = locations.parse(location)
        self.name = locations.display_name(where)
        self.path = where if isinstance(where, Path) else None
        self.clock: Callable[[], float] = time.time
        self._create = create
        self._read_only = read_only
        self._any_age = any_age
        self._backend = engines.connect(where, read_only=read_only)
        # Threads queue here, so that only one in each process waits in the database.
        self._writing = threading.Lock()
        self._opened = False
        self._write_failure: str | None = None
        self._probing = threading.Lock()
        self._log_holds_erased = False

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
        if self._log_holds_erased:
            self._scrub(0)

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """When the block ends without an exception, what it wrote is on disk."""
        self.open()
        with self._exclusive() as tx:
            tx.info[_CLOCK] = self.clock
            yield tx
            has_erased = tx.info.pop(_ERASES, False)
        if has_erased and self.path and not self._scrub(SCRUB_SECONDS):
            logger.warning("what was erased stays in %s-wal while that is being read", self.name)

    def check(self) -> None:
        """Raises StoreError unless the database answers, and has room to write."""
        with self.read() as tx:
            settings.secret(tx)
        if self.path and shutil.disk_usage(self.path.parent).free < ROOM_BYTES:
            raise StoreError(f"{self.name}: its disk is full")
        if failure := self._write_failure:
            if not self._probing.acquire(blocking=False):
                raise StoreError(failure)
            try:
                self._probe()
            finally:
                self._probing.release()

    def _probe(self) -> None:
        for filling in (secrets.token_hex(ROOM_BYTES // 2), ""):
            with self.write() as tx:
                settings.next_ids(tx, "probes", 1)
                settings.put(tx, "probe", filling)
        self._write_failure = None

    def _scrub(self, seconds: float) -> bool:
        """Until this succeeds, it is tried again after each read."""
        self._log_holds_erased = is_emptied = False
        with suppress(sqlite3.Error, DBAPIError, PoolTimeout):
            is_emptied = engines.empty_log(self._backend.engine, seconds)
        self._log_holds_erased |= not is_emptied
        return is_emptied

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
        look = engines.connect(self._location, read_only=True)
        try:
            with self._transaction(look.engine, look.begin_read) as tx:
                try:
                    revision = migrations.current_revision(tx)
                    # What is only opened can still be backed up, and so moved to a fit database.
                    if self._create:
                        engines.check_fit(tx, is_new=revision is None)
                except StoreError as error:
                    raise StoreError(f"{self.name}: {error}") from None
                return revision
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
        if not self._read_only:
            self._upgrade()
        elif not self._any_age:
            raise StoreError(f"{self.name} has an older schema: serve it once to upgrade it")

    def _upgrade(self) -> None:
        """Whoever began first holds the lock to the end, which can be long on a busy machine."""
        deadline = time.monotonic() + MIGRATION_SECONDS
        while True:
            try:
                return migrations.upgrade(self._exclusive)
            except Locked:
                if time.monotonic() > deadline:
                    raise
                logger.warning("%s is locked: waiting to bring its schema up to date", self.name)

    @contextmanager
    def _exclusive(self) -> Iterator[Transaction]:
        if not self._writing.acquire(timeout=engines.PATIENCE_SECONDS):
            raise Locked(f"{self.name}: database is locked")
        try:
            with self._transaction(self._backend.engine, self._backend.begin_write) as tx:
                yield tx
        except StoreError as error:
            self._write_failure = str(error)
            raise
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
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            # Later lines can quote a row.
            line = str(cause).partition("\n")[0]
            kind = Locked if engines.is_locked(cause) else StoreError
            raise kind(f"{self.name}: {line}") from None
        except PoolTimeout:
            raise StoreError(f"{self.name}: every connection is busy") from None
