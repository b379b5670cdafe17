"""What differs between SQLite and PostgreSQL: how to connect durably, and how to lock."""

import logging
import os
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, cast

from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from plurisnake.store.errors import StoreError

logger = logging.getLogger(__name__)

# How long a request waits for a lock or a connection before it is told to come back.
PATIENCE_SECONDS = 4
# A process that freezes inside a write must not hold everyone else's lock for ever.
STALLED_WRITER_SECONDS = 30
WRITERS_LOCK = int.from_bytes(b"plurisnk")
POOL = {"pool_size": 8, "max_overflow": 8, "pool_timeout": PATIENCE_SECONDS, "pool_use_lifo": True}
SQLITE_SYNC_FULL = 2
POLL_SECONDS = 0.002


class Backend(NamedTuple):
    engine: Engine
    begin_read: Callable[[Connection], object]
    """Opens a transaction that sees one snapshot."""
    begin_write: Callable[[Connection], object]
    """Opens a transaction that holds the writers' lock until it ends."""


def parse_location(location: str | os.PathLike[str]) -> URL:
    """Reads a PostgreSQL URL, a SQLite URL or the path of a SQLite file."""
    spelt = os.fspath(location)
    if "://" not in spelt:
        url = URL.create("sqlite", database=spelt)
    else:
        try:
            url = make_url(spelt)
        except (ArgumentError, ValueError):
            raise StoreError("the database URL cannot be read") from None
    kind = url.get_backend_name()
    if kind in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if kind != "sqlite":
        raise StoreError(f"{kind} is not supported: give a SQLite file or a postgresql:// URL")
    if url.database in (None, "", ":memory:"):
        raise StoreError("a leaderboard promises that scores are on disk: name a SQLite file")
    return URL.create("sqlite", database=os.path.abspath(os.path.expanduser(url.database or "")))


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def display_name(url: URL) -> str:
    if path := sqlite_path(url):
        return str(path)
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def connect(url: URL, *, read_only: bool) -> Backend:
    """Makes a pool, which opens nothing until it is first used."""
    if path := sqlite_path(url):
        engine = create_engine(
            "sqlite://",
            creator=lambda: _open_sqlite(path, read_only=read_only),
            poolclass=QueuePool,
            hide_parameters=True,
            **POOL,
        )
        return Backend(engine, _saying("BEGIN"), _lock_sqlite)
    return Backend(
        _postgresql_engine(url, read_only=read_only),
        _saying("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"),
        _saying(
            f"SELECT pg_advisory_xact_lock({WRITERS_LOCK}), set_config("
            f"'idle_in_transaction_session_timeout', '{STALLED_WRITER_SECONDS}s', true)"
        ),
    )


def _saying(statement: str) -> Callable[[Connection], object]:
    return lambda tx: tx.exec_driver_sql(statement)


def _lock_sqlite(tx: Connection) -> None:
    _when_free(cast(sqlite3.Connection, tx.connection.driver_connection), "BEGIN IMMEDIATE")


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
    (journal,) = _when_free(connection, "PRAGMA journal_mode = WAL")
    # In WAL mode anything less than FULL loses commits at a power cut; macOS also needs fullfsync.
    for setting in (
        "synchronous = FULL",
        "fullfsync = ON",
        "foreign_keys = ON",
        "secure_delete = ON",
    ):
        connection.execute(f"PRAGMA {setting}")
    (sync,) = connection.execute("PRAGMA synchronous").fetchone()
    if (journal, sync) != ("wal", SQLITE_SYNC_FULL):
        raise StoreError(f"SQLite would not be durable here (journal {journal}, sync {sync})")


def _when_free(connection: sqlite3.Connection, statement: str) -> Any:
    """Runs a statement that needs a lock, and gives its row.

    SQLite's own waiting will not do. It sleeps ever longer, so a busy process starves the one
    that has waited longest; and it does not wait at all when several switch to WAL at once.
    """
    deadline = time.monotonic() + PATIENCE_SECONDS
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        while True:
            try:
                return connection.execute(statement).fetchone()
            except sqlite3.OperationalError as error:
                is_busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
                if not is_busy or time.monotonic() > deadline:
                    raise
                time.sleep(POLL_SECONDS)
    finally:
        connection.execute(f"PRAGMA busy_timeout = {int(PATIENCE_SECONDS * 1000)}")


def _postgresql_engine(url: URL, *, read_only: bool) -> Engine:
    defaults = {
        "application_name": "plurisnake",
        "client_encoding": "utf8",
        "connect_timeout": PATIENCE_SECONDS,
        # These notice a database whose machine has vanished without closing the connection.
        "keepalives_idle": PATIENCE_SECONDS,
        "keepalives_interval": 1,
        "tcp_user_timeout": 2 * PATIENCE_SECONDS * 1000,
    }
    try:
        engine = create_engine(
            url,
            connect_args={key: value for key, value in defaults.items() if key not in url.query},
            # A writer must see what was committed while it waited for the lock.
            isolation_level="READ COMMITTED",
            pool_pre_ping=True,
            hide_parameters=True,
            **POOL,
        )
    except ImportError:
        raise StoreError("PostgreSQL needs the postgres extra: plurisnake[postgres]") from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.execute(f"SET lock_timeout = '{PATIENCE_SECONDS}s'")
        # Every look-up here has an index that gives its rows in order. Left the choice, the
        # planner reads the whole of a table or a board that was small in its last statistics.
        for setting in ("enable_seqscan", "enable_bitmapscan", "jit"):
            connection.execute(f"SET {setting} = off")
        if read_only:
            connection.execute("SET default_transaction_read_only = on")
        else:
            _require_synchronous_commit(connection)
        connection.commit()

    return engine


def _require_synchronous_commit(connection: Any) -> None:
    def show(setting: str) -> str:
        return str(connection.execute(f"SHOW {setting}").fetchone()[0])

    # Every other value flushes the log first, and some also wait for a standby: keep those.
    if show("synchronous_commit") == "off":
        connection.execute("SET synchronous_commit = on")
    if show("fsync") != "on":
        logger.warning("PostgreSQL runs with fsync off: a power cut can lose accepted scores")
