"""Poolers, libpq's addresses, unfit databases, full disks, and what must not be left behind."""

import os
import random
import resource
import signal
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import alembic.command
import pytest
from sqlalchemy import text

from plurisnake.leaderboard.db import Database, StoreError, database, engines, locations
from plurisnake.leaderboard.moderation.archive import Archive
from tests.leaderboard.players import Site, refusal, scoring
from tests.leaderboard.servers import wait_for
from tests.support.cli import run, spawn

# PgBouncer itself sets application_name, for each client that gives one.
SESSION = (
    "SELECT name, setting FROM pg_settings WHERE source = 'session' "
    "AND name !~ '^transaction_' AND name <> 'application_name' "
    "UNION ALL SELECT name, statement FROM pg_prepared_statements "
    "UNION ALL SELECT name, statement FROM pg_cursors WHERE name <> '' "
    "UNION ALL SELECT locktype, mode FROM pg_locks WHERE locktype = 'advisory'"
)


def test_behind_pgbouncer_it_works_and_leaves_nothing_in_the_session(serve, postgres, tmp_path):
    import psycopg

    postgres.emptied_database()
    postgres.execute("postgres", "ALTER DATABASE postgres SET synchronous_commit = off")
    with postgres.behind_pgbouncer() as url, psycopg.connect(url, autocommit=True) as neighbour:
        before = neighbour.execute(SESSION).fetchall()
        sites = [serve(url), serve(url)]
        sites[0].stripe()
        for number in range(12):
            entry = sites[number % 2].sign_up(f"p{number}").play(scoring(7))["id"]
        assert len(sites[0].standings()) == 12
        assert "no_times" in sites[1].flags(entry)
        assert sites[0].admin("backup", tmp_path / "backup.db").status == 0
        with Archive(url) as archive:
            assert archive.count() == 12
        assert neighbour.execute(SESSION).fetchall() == before
        neighbour.execute("CREATE TABLE theirs ()")


def test_libpqs_keywords_name_a_database_and_its_password_is_not_shown(launch, postgres, tmp_path):
    postgres.emptied_database()
    db = f"host={postgres.folder} dbname=postgres user=tester password='hunter2 x'"
    server = launch("--db", db).wait()
    with Site(server.url) as site:
        site.stripe()
        site.sign_up("ada").play(scoring(7))
    wait_for(lambda: "with scores in postgresql://tester:***@/postgres" in server.log)
    audit = run("audit", db, cwd=tmp_path)
    assert audit.status == 0, audit.err
    assert "hunter2" not in server.log + audit.out + audit.err
    assert list(tmp_path.iterdir()) == [server.log_file]


@pytest.mark.parametrize(
    ("spelt", "parameters"),
    [
        ("postgresql://a:1,b:2/x", {"host": "a,b", "port": "1,2", "dbname": "x"}),
        (
            "postgres://%2Frun/x?sslmode=disable",
            {"host": "/run", "dbname": "x", "sslmode": "disable"},
        ),
        ("postgresql+psycopg://u:p%40s@[::1]", {"user": "u", "password": "p@s", "host": "::1"}),
        ("postgresql://u:a/b?c%@h\n", {"user": "u", "password": "a/b?c%", "host": "h"}),
        ("postgresql://h:5/?user=me@there", {"host": "h", "port": "5", "user": "me@there"}),
        (" service = scores", {"service": "scores"}),
    ],
)
def test_it_takes_what_libpq_takes(spelt, parameters):
    assert locations.parse(spelt) == parameters


def test_a_file_may_still_have_an_equals_sign_in_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(StoreError, match=r"\./ before"):
        locations.parse("env=prod.db")
    with Database("./env=prod.db", create=True) as made:
        assert locations.parse("env=prod.db") == made.path


def test_no_mistyped_address_shows_its_password():
    chance = random.Random(11)
    forms = ["postgresql://ada:{}@db:5432/scores", "host=db password={} dbname=scores"]
    for _ in range(3000):
        signs = "".join(chance.choices("@/?:%#&=' \\[],\0é", k=chance.randrange(3)))
        spelt = chance.choice(forms).format(f"hunter{signs}hunter")
        try:
            shown = locations.display_name(locations.parse(spelt))
        except StoreError as error:
            shown = str(error)
        assert "hunter" not in shown, spelt


def refusal_at_start(db):
    result = run("serve", "--port", 0, "--db", db)
    assert (result.status, result.err.count("\n")) == (2, 1)
    return result.err


def test_an_old_sqlite_is_named_at_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "needs 3.35 or later" in refusal_at_start(tmp_path / "db")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8_is_named_at_start(postgres, encoding):
    name = encoding.lower()
    postgres.execute("postgres", f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")
    assert f"its encoding is {encoding}" in refusal_at_start(postgres.url(name))


@pytest.mark.parametrize("revisions", [[], ["0001"]])
def test_a_hosts_alembic_version_is_named_at_start(request, empty_database_url, revisions):
    statements = [
        "CREATE TABLE alembic_version (version_num VARCHAR(32))",
        *(f"INSERT INTO alembic_version VALUES ('{each}')" for each in revisions),
    ]
    if path := Database(empty_database_url).path:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(";".join(statements))
    else:
        request.getfixturevalue("postgres").execute("postgres", *statements)
    assert "belongs to another program" in refusal_at_start(empty_database_url)


def test_a_mounted_app_publishes_none_of_its_hosts_metrics(tmp_path):
    host = (
        "import prometheus_client, starlette.testclient, plurisnake.leaderboard as leaderboard\n"
        "prometheus_client.Counter('hosts_revenue', 'Private.').inc()\n"
        "client = starlette.testclient.TestClient(leaderboard.create_app(None))\n"
        "client.get('/healthz'); print(client.get('/metrics').text)"
    )
    shared = {"PROMETHEUS_MULTIPROC_DIR": str(tmp_path)}
    published = spawn(command=(sys.executable, "-c", host), env=shared).out
    assert ('route="/healthz"' in published, "hosts_revenue" in published) == (True, False)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits another process, as Linux can")
def test_health_does_not_flap_while_only_small_writes_fit(launch, tmp_path):
    server = launch("--no-rate-limit").wait()
    (worker,) = server.workers()
    with Site(server.url) as site:
        site.stripe()
        ada = site.sign_up("ada")
        ticket, _ = ada.ticket()
        before = worker.rlimit(resource.RLIMIT_FSIZE)
        room = (tmp_path / "plurisnake.db-wal").stat().st_size + 300_000
        worker.rlimit(resource.RLIMIT_FSIZE, (room, before[1]))
        large = scoring(7).replace(meta={"padding": "x" * 900_000})
        assert refusal(ada.send(large, ticket)) == (503, "unavailable")
        for number in range(3):
            site.sign_up(f"p{number}")
            assert refusal(site.get("/healthz")) == (503, "unavailable")
        worker.rlimit(resource.RLIMIT_FSIZE, before)
        assert site.get("/healthz").is_success


def test_a_process_that_has_not_written_also_sees_a_full_disk(sqlite_site, monkeypatch):
    monkeypatch.setattr(database.shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    assert refusal(sqlite_site.get("/healthz")) == (503, "unavailable")


def is_on_disk(name, folder):
    # In a process of its own: closing a database's file here would drop the server's locks on it.
    return subprocess.run(["grep", "-rqi", name, folder]).returncode == 0


def test_an_erased_name_is_in_none_of_sqlites_files(sqlite_site, tmp_path):
    ada, grace = sqlite_site.sign_up("Lovelace"), sqlite_site.sign_up("Hopper")
    ada.play(scoring(7).replace(player=ada.name))
    assert is_on_disk("lovelace", tmp_path)
    with Database(sqlite_site.db) as other, other.read() as tx:
        tx.execute(text("SELECT * FROM players")).all()
        sqlite_site.delete("/v1/players/me", headers=ada.headers).raise_for_status()
        assert is_on_disk("lovelace", tmp_path)
    wait_for(lambda: not is_on_disk("lovelace", tmp_path))
    sqlite_site.act("erase", grace.id, "--yes")
    assert not is_on_disk("hopper", tmp_path)


def test_an_interrupted_backup_leaves_nothing_hidden(sqlite_site, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    call = ("admin", "backup", folder / "monday.db", "--db", sqlite_site.db)

    def interrupt(how):
        program = (
            "import signal; from plurisnake.leaderboard.db import snapshots\n"
            f"snapshots.vacuum_into = lambda *_: signal.raise_signal({int(how)})\n"
            "from plurisnake.cli import main; main()"
        )
        assert spawn(*call, command=(sys.executable, "-c", program)).status in (-how, 128 + how)
        return os.listdir(folder)

    assert interrupt(signal.SIGTERM) == []
    left = interrupt(signal.SIGKILL)
    assert left and all(name.startswith("monday.db.") for name in left)
    assert (run(*call).status, os.listdir(folder)) == (0, ["monday.db"])


@pytest.mark.parametrize("is_same_process", [True, False])
def test_a_slow_migration_is_waited_for(empty_database_url, monkeypatch, caplog, is_same_process):
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 1)
    has_begun, upgrade = threading.Event(), alembic.command.upgrade

    def slowly(*arguments):
        has_begun.set()
        wait_for(lambda: "waiting to bring its schema up to date" in caplog.text, 10)
        upgrade(*arguments)

    monkeypatch.setattr(alembic.command, "upgrade", slowly)
    first = Database(empty_database_url, create=True)
    with ThreadPoolExecutor() as pool:
        opening = pool.submit(first.open)
        assert has_begun.wait(60)
        with first if is_same_process else Database(empty_database_url, create=True) as second:
            second.check()
        opening.result()
    first.close()
