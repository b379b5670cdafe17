"""Transactions: any number of readers on snapshots, and one writer at a time."""

import logging
import os
import secrets
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Self, TypeAlias

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from plurisnake.leaderboard.db import engines, locations, migrations, settings, snapshots
from plurisnake.leaderboard.db.errors import Locked, StoreError

Transaction: TypeAlias = Connection

logger = logging.getLogger(__name__)

# A database is healthy when it has room for the largest replay. A smaller write can still fit on
# a disk that is full for most.
ROOM_BYTES = 2**20
# How long writers wait, after an erasure, for readers to leave SQLite's log.
SCRUB_SECONDS = 0.25
# How long to wait for another thread or process that is migrating.
MIGRATION_SECONDS = 600
_HOW_TO_CREATE = "Check --db, or make a new leaderboard with `plurisnake admin migrate`"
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
    """A leaderboard's database. It connects, and checks the schema, on first use.

    Only with `create` is a database ever made, or migrated to this release's schema.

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
        on_open: Callable[[Transaction], None] | None = None,
    ) -> None:
        """With `any_age`, one that is `read_only` opens with an earlier release's schema too.

        `on_open` writes to it before anything else in this process does.
        """
        self._on_open = on_open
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
        self.change: str | None = None
        """What opening it did to the schema, in words."""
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
        if self._on_open:
            with self._exclusive() as tx:
                self._on_open(tx)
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
        with (
            suppress(sqlite3.Error, DBAPIError, PoolTimeout, Locked),
            self._thread_lock(seconds),
            self._backend.engine.connect() as connection,
            self._process_lock(seconds),
        ):
            is_emptied = engines.empty_log(connection, seconds)
        self._log_holds_erased |= not is_emptied
        return is_emptied

    def _find_file(self) -> None:
        if self.path is None or self.path.exists():
            return
        if not self._create:
            raise StoreError(f"{self.name}: no such file. {_HOW_TO_CREATE}")
        try:
            self.path.touch(mode=snapshots.OWNER_ONLY)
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
            raise StoreError(f"{self.name} holds no leaderboard. {_HOW_TO_CREATE}")
        if revision is not None and not migrations.is_known(revision):
            raise StoreError(
                f"{self.name} was written by a newer release or by another program "
                f"(schema {revision}; this release has {migrations.HEAD})"
            )
        if self._create:
            self._upgrade()
        elif not (self._read_only and self._any_age):
            raise StoreError(
                f"{self.name} has an earlier release's schema: stop that release's servers, "
                "and upgrade it with `plurisnake admin migrate`"
            )

    def _upgrade(self) -> None:
        """Whoever began first holds the lock to the end, which can be long on a busy machine."""
        deadline = time.monotonic() + MIGRATION_SECONDS
        while True:
            try:
                return self._upgrade_once()
            except Locked:
                if time.monotonic() > deadline:
                    raise
                logger.warning("%s is locked: waiting to bring its schema up to date", self.name)

    def _upgrade_once(self) -> None:
        with ExitStack() as on_failure:
            with self._exclusive() as tx:
                if (old := migrations.current_revision(tx)) == migrations.HEAD:
                    return
                if old and self.path:
                    saved = snapshots.save_before_migration(self.path, old)
                    # A migration that fails changes nothing, so its copy is not needed.
                    on_failure.callback(saved.unlink)
                migrations.upgrade(tx)
            on_failure.pop_all()
        if old is None:
            self.change = f"Created a new leaderboard in {self.name}"
        else:
            self.change = f"Upgraded {self.name} from schema {old} to {migrations.HEAD}"
            self.change += f", and kept the old file as {saved}" if self.path else ""

    @contextmanager
    def _exclusive(self) -> Iterator[Transaction]:
        with self._thread_lock(engines.PATIENCE_SECONDS):
            lock = self._process_lock(engines.PATIENCE_SECONDS)
            try:
                with self._transaction(self._backend.engine, self._backend.begin_write, lock) as tx:
                    yield tx
            except StoreError as error:
                self._write_failure = str(error)
                raise

    @contextmanager
    def _thread_lock(self, seconds: float) -> Iterator[None]:
        if not self._writing.acquire(timeout=seconds):
            raise Locked(f"{self.name}: database is locked")
        try:
            yield
        finally:
            self._writing.release()

    def _process_lock(self, seconds: float) -> AbstractContextManager[None]:
        if self.path is None or self._read_only:
            return nullcontext()
        return engines.lock_log(self.path, seconds)

    @contextmanager
    def _transaction(
        self,
        engine: Engine,
        begin: Callable[[Transaction], object],
        lock: AbstractContextManager[None] | None = None,
    ) -> Iterator[Transaction]:
        try:
            with engine.connect() as tx, lock or nullcontext(), tx.begin():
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
