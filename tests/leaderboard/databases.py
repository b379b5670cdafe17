"""Fresh databases of both kinds. PostgreSQL is a throw-away cluster, started from its binaries."""

import itertools
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path

import pytest

from plurisnake.leaderboard.db import Database

# PostgreSQL refuses to run as root.
UNPRIVILEGED_USER = "nobody"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _is_listening(path):
    with socket.socket(socket.AF_UNIX) as trial:
        return trial.connect_ex(str(path)) == 0


def find_binaries():
    """The folder with `initdb` in it, which Debian keeps off the path."""
    on_path = shutil.which("initdb")
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = on_path or (installed and installed[-1])
    return Path(found).resolve().parent if found else None


class Postgres:
    """Listens only on a socket in a private folder."""

    def __init__(self, binaries, folder):
        self.binaries = binaries
        self.folder = folder
        self.running = False
        self._numbers = itertools.count()
        self._user = UNPRIVILEGED_USER if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self.run("initdb", "data", "-U", "tester", "-A", "trust", "-E", "UTF8", "--locale=C", "-N")
        with open(folder / "data" / "postgresql.conf", "a") as settings:
            settings.write(f"listen_addresses = ''\nunix_socket_directories = '{folder}'\n")

    def run(self, program, *arguments, stdin=None):
        environment = {key: value for key, value in os.environ.items() if not key.startswith("PG")}
        done = subprocess.run(
            [self.binaries / program, *arguments],
            cwd=self.folder,
            user=self._user,
            env=environment,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self):
        if not self.running:
            self.run("pg_ctl", "start", "-D", "data", "-l", "log", "--wait")
            self.running = True

    def stop(self):
        """Stops it without waiting for its clients."""
        if self.running:
            self.run("pg_ctl", "stop", "-D", "data", "-m", "fast", "--wait")
            self.running = False

    @contextmanager
    def frozen(self):
        """Suspends this cluster's processes, so that its connections stay open and say nothing."""
        import psutil

        postmaster = psutil.Process(
            int((self.folder / "data/postmaster.pid").read_text().split()[0])
        )
        processes = [postmaster, *postmaster.children()]

        def signal_all(number):
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(number)

        try:
            signal_all(signal.SIGSTOP)
            yield
        finally:
            signal_all(signal.SIGCONT)

    @contextmanager
    def behind_pgbouncer(self):
        """Gives the URL of a pooler in transaction mode, whose clients all share one session."""
        program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
        if program is None:
            pytest.skip("PgBouncer is not installed")
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host={self.folder} user=tester\n"
            f"[pgbouncer]\nunix_socket_dir = {self.folder}\nlisten_port = 6432\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
        )
        call = [program, "--quiet", "pgbouncer.ini"]
        with subprocess.Popen(call, cwd=self.folder, user=self._user) as pooler:
            try:
                while not _is_listening(self.folder / ".s.PGSQL.6432"):
                    assert pooler.poll() is None
                    time.sleep(0.02)
                yield f"{self.url('postgres')}&port=6432"
            finally:
                pooler.kill()
                (self.folder / ".s.PGSQL.6432").unlink(missing_ok=True)

    def url(self, name):
        return f"postgresql://tester@/{name}?host={self.folder}"

    def new_database(self):
        name = f"test_{next(self._numbers)}"
        self.execute("postgres", f"CREATE DATABASE {name}")
        return self.url(name)

    def emptied_database(self, template="template0"):
        """One database, made afresh for each test."""
        self.execute(
            "template1",
            "DROP DATABASE postgres WITH (FORCE)",
            f"CREATE DATABASE postgres TEMPLATE {template}",
        )
        return self.url("postgres")

    def migrated_database(self):
        """The same, with the schema in it: a copy costs a quarter of what the migrations do."""
        return self.emptied_database(self._migrated_template)

    @cached_property
    def _migrated_template(self):
        self.execute("postgres", "CREATE DATABASE migrated")
        with Database(self.url("migrated"), create=True):
            return "migrated"

    def execute(self, database, *statements):
        import psycopg

        self.start()
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)


@contextmanager
def throwaway_postgres():
    with tempfile.TemporaryDirectory(prefix="pg-") as folder:
        cluster = Postgres(find_binaries(), Path(folder))
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop()


@pytest.fixture(scope="session")
def postgres():
    pytest.importorskip("psycopg")
    if find_binaries() is None:
        pytest.skip("PostgreSQL is not installed")
    with throwaway_postgres() as cluster:
        yield cluster


@cache
def _migrated_sqlite():
    with tempfile.TemporaryDirectory() as folder:
        with Database(path := Path(folder, "db"), create=True):
            pass
        return path.read_bytes()


def migrated_file(path):
    """A new SQLite leaderboard with a secret of its own, for far less than the migrations cost."""
    path.touch(0o600, exist_ok=False)
    path.write_bytes(_migrated_sqlite())
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE settings SET value = hex(randomblob(32)) WHERE name = 'secret'")
    return path


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """A new leaderboard's database, of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{migrated_file(tmp_path / 'leaderboard.db')}"
    return request.getfixturevalue("postgres").migrated_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_database_url(request, tmp_path):
    """A database with nothing in it, of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'leaderboard.db'}"
    return request.getfixturevalue("postgres").emptied_database()
