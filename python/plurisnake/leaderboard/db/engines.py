"""What differs between SQLite and PostgreSQL: how to connect durably, and how to lock."""

import logging
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, cast

from sqlalchemy import Connection, Engine, QueuePool, create_engine

from plurisnake.leaderboard.db.errors import Locked, StoreError
from plurisnake.leaderboard.db.locations import Location

logger = logging.getLogger(__name__)

# How long a request waits for a lock or a connection before it is told to come back.
PATIENCE_SECONDS = 4
# A process that freezes inside a write must not hold everyone else's lock for ever.
STALLED_WRITER_SECONDS = 30
WRITERS_LOCK = int.from_bytes(b"plurisnk")
POOL = {"pool_size": 8, "max_overflow": 8, "pool_timeout": PATIENCE_SECONDS, "pool_use_lifo": True}
SQLITE_SYNC_FULL = 2
# The log grows while a reader holds its snapshot, and afterwards is cut back to this.
LOG_BYTES = 8 * 2**20
LOCK_NOT_AVAILABLE = "55P03"
POLL_SECONDS = 0.002
# The first with RETURNING.
OLDEST_SQLITE = (3, 35)
# Every look-up here has an index that gives its rows in order. Left these choices, the planner
# reads the whole of a table or a board that was small in its last statistics.
_SCANS = ("enable_seqscan", "enable_bitmapscan")


class Backend(NamedTuple):
    engine: Engine
    begin_read: Callable[[Connection], object]
    """Opens a transaction that sees one snapshot."""
    begin_write: Callable[[Connection], object]
    """Opens a transaction that holds the writers' lock until it ends."""


def connect(location: Location, *, read_only: bool) -> Backend:
    """Makes a pool, which opens nothing until it is first used."""
    if isinstance(location, Path):
        return _sqlite(location, read_only=read_only)
    return _postgresql(location, read_only=read_only)


def check_fit(tx: Connection, *, is_new: bool) -> None:
    """Raises StoreError for a database on which requests would later fail."""
    if tx.dialect.name != "postgresql":
        return
    encoding = tx.exec_driver_sql("SHOW server_encoding").scalar()
    # SQL_ASCII keeps any bytes as they come, so a leaderboard that is already there is whole.
    if encoding != "UTF8" and (is_new or encoding != "SQL_ASCII"):
        raise StoreError(
            f"its encoding is {encoding}, and names need UTF8: "
            "make a database with `createdb --encoding UTF8 --template template0`"
        )
    if tx.exec_driver_sql("SHOW fsync").scalar() != "on":
        logger.warning("PostgreSQL runs with fsync off: a power cut can lose accepted scores")


def is_locked(error: BaseException | None) -> bool:
    """Whether a driver's error says that waiting for a lock timed out."""
    is_busy = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
    return is_busy or getattr(error, "sqlstate", None) == LOCK_NOT_AVAILABLE


def allow_scans(tx: Connection) -> None:
    """For a transaction that works on whole tables."""
    if tx.dialect.name == "postgresql":
        tx.exec_driver_sql("; ".join(f"SET LOCAL {scan} TO DEFAULT" for scan in _SCANS))


def empty_log(pooled: Connection, seconds: float) -> bool:
    """Empties SQLite's write-ahead log. Says False if it is still in use after `seconds`."""
    connection = cast(sqlite3.Connection, pooled.connection.driver_connection)
    with _busy_timeout(connection, seconds):
        is_busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy


@contextmanager
def lock_log(database: Path, seconds: float) -> Iterator[None]:
    """Keeps other processes from writing or checkpointing. It needs an open connection.

    SQLite releases its own lock before the checkpoint that follows a commit, and before 3.51.3 a
    commit that races a checkpoint can be lost. The lock is on the log, since closing any other of
    SQLite's files would drop SQLite's locks.
    """
    if sys.platform == "win32":
        yield
        return
    import fcntl

    deadline = time.monotonic() + seconds
    try:
        log = os.open(f"{os.path.realpath(database)}-wal", os.O_RDONLY)
    except OSError as error:
        raise StoreError(f"{error.filename}: {error.strerror}") from None
    try:
        while True:
            with suppress(BlockingIOError):
                fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            if time.monotonic() >= deadline:
                raise Locked(f"{database}: database is locked")
            time.sleep(POLL_SECONDS)
        yield
    finally:
        os.close(log)


def _sqlite(path: Path, *, read_only: bool) -> Backend:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StoreError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and a leaderboard needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later: use a newer one, or PostgreSQL"
        )
    engine = create_engine(
        "sqlite://",
        creator=lambda: _open_sqlite(path, read_only=read_only),
        poolclass=QueuePool,
        hide_parameters=True,
        **POOL,
    )
    return Backend(engine, _executing("BEGIN"), _lock_sqlite)


def _executing(*statements: str) -> Callable[[Connection], object]:
    script = "; ".join(statements)
    return lambda tx: tx.exec_driver_sql(script)


def _lock_sqlite(tx: Connection) -> None:
    _execute_when_unlocked(
        cast(sqlite3.Connection, tx.connection.driver_connection), "BEGIN IMMEDIATE"
    )


def _open_sqlite(path: Path, *, read_only: bool) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{path.as_uri()}?mode=rw",
        uri=True,
        timeout=PATIENCE_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        if read_only:
            connection.execute("PRAGMA query_only = ON")
        else:
            _make_durable(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _make_durable(connection: sqlite3.Connection) -> None:
    (journal,) = _execute_when_unlocked(connection, "PRAGMA journal_mode = WAL")
    # In WAL mode anything less than FULL loses commits at a power cut; macOS also needs fullfsync.
    for setting in (
        "synchronous = FULL",
        "fullfsync = ON",
        "foreign_keys = ON",
        "secure_delete = ON",
        f"journal_size_limit = {LOG_BYTES}",
        # Any read opens the log, which `lock_log` needs.
        "schema_version",
    ):
        connection.execute(f"PRAGMA {setting}").fetchall()
    (sync,) = connection.execute("PRAGMA synchronous").fetchone()
    if (journal, sync) != ("wal", SQLITE_SYNC_FULL):
        raise StoreError(f"SQLite would not be durable here (journal {journal}, sync {sync})")


def _execute_when_unlocked(connection: sqlite3.Connection, statement: str) -> Any:
    """Runs a statement that needs a lock, and gives its row.

    SQLite's own waiting will not do. It sleeps ever longer, so a busy process starves the one
    that has waited longest; and it does not wait at all when several switch to WAL at once.
    """
    deadline = time.monotonic() + PATIENCE_SECONDS
    with _busy_timeout(connection, 0):
        while True:
            try:
                return connection.execute(statement).fetchone()
            except sqlite3.OperationalError as error:
                if not is_locked(error) or time.monotonic() > deadline:
                    raise
                time.sleep(POLL_SECONDS)


@contextmanager
def _busy_timeout(connection: sqlite3.Connection, seconds: float) -> Iterator[None]:
    connection.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")
    try:
        yield
    finally:
        connection.execute(f"PRAGMA busy_timeout = {int(PATIENCE_SECONDS * 1000)}")


def _postgresql(parameters: dict[str, str], *, read_only: bool) -> Backend:
    """Keeps nothing in a session, which a pooler may hand to another application."""
    defaults = {
        "application_name": "plurisnake",
        "connect_timeout": PATIENCE_SECONDS,
        # These notice a database whose machine has vanished without closing the connection.
        "keepalives_idle": PATIENCE_SECONDS,
        "keepalives_interval": 1,
        "tcp_user_timeout": 2 * PATIENCE_SECONDS * 1000,
    }
    fixed = {"client_encoding": "utf8", "prepare_threshold": None}
    engine = create_engine(
        "postgresql+psycopg://",
        connect_args=defaults | parameters | fixed,
        # A writer must see what was committed while it waited for the lock.
        isolation_level="READ COMMITTED",
        pool_pre_ping=True,
        hide_parameters=True,
        **POOL,
    )
    always = [
        f"SET LOCAL lock_timeout = '{PATIENCE_SECONDS}s'",
        *(f"SET LOCAL {setting} = off" for setting in (*_SCANS, "jit")),
    ]
    reading = _executing("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY", *always)
    writing = _executing(
        *always,
        f"SET LOCAL idle_in_transaction_session_timeout = '{STALLED_WRITER_SECONDS}s'",
        # Every other value flushes the log first, and some also wait for a standby: keep those.
        "SELECT set_config('synchronous_commit', 'on', true) "
        "WHERE current_setting('synchronous_commit') = 'off'",
        f"SELECT pg_advisory_xact_lock({WRITERS_LOCK})",
    )
    return Backend(engine, reading, reading if read_only else writing)
