"""Kills, races between processes, and a database that is down, locked or full."""

import itertools
import random
import resource
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date

import httpx
import pytest
from sqlalchemy import text

from plurisnake.leaderboard.db import Database, engines
from plurisnake.leaderboard.http import gate
from plurisnake.leaderboard.moderation.archive import Archive
from tests.leaderboard.players import STRIPED, Site, refusal, scoring, wander
from tests.leaderboard.seeding import seed_entries
from tests.leaderboard.servers import wait_for

KILLS = 4
SENDERS = 8


def test_sigkill_under_load_loses_no_acknowledged_score(launch, database_url):
    server = launch("--db", database_url, "--no-rate-limit").wait()
    acknowledged, unanswered = {}, []
    numbers = itertools.count()

    def keep_sending(player):
        with suppress(httpx.TransportError):
            while True:
                ticket, puzzle = player.ticket("wipeout")
                data = wander(puzzle, next(numbers)).replace(times=None, ticket=ticket).to_bytes()
                unanswered.append(sent := (player, data))
                response = player.send(data)
                assert response.status_code == 201, response.text
                acknowledged[response.json()["id"]] = data
                unanswered.remove(sent)

    with Site(server.url, database_url) as site, ThreadPoolExecutor(SENDERS) as pool:
        players = [site.sign_up(f"p{number}") for number in range(SENDERS)]
        for _ in range(KILLS):
            enough = len(acknowledged) + 30
            senders = [pool.submit(keep_sending, player) for player in players]
            wait_for(lambda: len(acknowledged) > enough)  # noqa: B023
            time.sleep(random.Random(enough).random() / 20)
            server.kill()
            for sender in senders:
                sender.result()
            server.launch()
            server.wait()
        # Those in doubt were stored or not; sent again, each is there exactly once.
        for player, data in unanswered:
            acknowledged[player.send(data).raise_for_status().json()["id"]] = data

        with Archive(database_url) as archive:
            stored = list(archive.entries(archive.id_range()))
        assert {entry.id: entry.data for entry in stored} == acknowledged
        bests = {p.name: max(e.score for e in stored if e.player == p.id) for p in players}
        assert {name: score for _, name, score in site.standings("wipeout")} == bests
        site.flags(1)
        flags = site.admin("flags", "--kind", "no_times", "--json", "--limit", 10_000).rows
        assert sorted(flag["entry"] for flag in flags) == sorted(acknowledged)


def test_every_connection_syncs_each_commit(database_url):
    if is_sqlite := database_url.startswith("sqlite"):
        expected = {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2, "PRAGMA fullfsync": 1}
    else:
        expected = {"SHOW synchronous_commit": "on", "SHOW fsync": "on"}
    with Database(database_url, create=True) as database, database.write() as tx:
        if not is_sqlite:
            tx.execute(text("ALTER DATABASE postgres SET synchronous_commit = off"))
    most = engines.POOL["pool_size"] + engines.POOL["max_overflow"]
    with Database(database_url) as database, ExitStack() as stack:
        for _ in range(most):
            with database.write() as tx:
                assert {ask: tx.execute(text(ask)).scalar() for ask in expected} == expected
            # Holds that connection, so that the next write opens another.
            stack.enter_context(database.read())


def test_processes_that_start_at_once_on_an_empty_database_serve_as_one(launch, empty_database_url):
    servers = [launch("--db", empty_database_url) for _ in range(3)]
    with ExitStack() as stack:
        sites = [stack.enter_context(Site(server.wait().url)) for server in servers]
        ada = sites[0].sign_up("ada")
        assert len({ada.at(site).ticket("wipeout")[1] for site in sites}) == 1
        sites[1].stripe()
        ticket, _ = ada.ticket()
        together = threading.Barrier(10)

        def send(number):
            together.wait()
            return ada.at(sites[number % 2]).send(scoring(7), ticket)

        with ThreadPoolExecutor(10) as pool:
            answers = list(pool.map(send, range(10)))
        assert sorted(answer.status_code for answer in answers) == [200] * 9 + [201]
        assert {answer.json()["id"] for answer in answers} == {1}
        assert sites[2].standings() == [(1, "ada", 7)]
    with Archive(empty_database_url) as archive:
        assert archive.count() == 1
    assert not any("ERROR" in server.log for server in servers)


def test_many_may_open_an_empty_database_in_the_same_instant(empty_database_url):
    together = threading.Barrier(8)

    def read_secret(_):
        together.wait()
        with Database(empty_database_url, create=True) as database, database.read() as tx:
            return tx.execute(text("SELECT value FROM settings WHERE name = 'secret'")).scalar()

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(read_secret, range(8)))) == 1


def test_entries_that_waited_through_a_restart_are_screened(serve, database_url, caplog):
    games = [
        ("ada", scoring(49)),
        ("eve", b"damaged"),
        *[(f"p{n}", scoring(49)) for n in range(200)],
    ]
    *_, last = seed_entries(database_url, games, puzzle=STRIPED, day=date(2026, 3, 1))
    one, _ = serve(database_url), serve(database_url)
    assert "no_times" in one.flags(last)
    assert len(one.admin("flags", "--kind", "no_times", "--json", "--limit", 999).rows) == 201
    assert "entry 2 cannot be screened" in caplog.text


def check_outage(site, outage):
    """During the outage nothing is acknowledged. After it, all works with no restart."""
    ada = site.sign_up("ada")
    ada.play(scoring(7))
    ticket, _ = ada.ticket()
    with outage:
        for response in (ada.send(scoring(14), ticket), ada.ask_for_ticket(), site.get("/healthz")):
            assert refusal(response) == (503, "unavailable")
            assert int(response.headers["Retry-After"]) > 0
        assert site.post("/v1/verify?puzzle=any", content=scoring(7).to_bytes()).json()["ok"]
        assert site.get("/metrics").is_success
    assert site.get("/healthz").is_success
    assert site.standings() == [(1, "ada", 7)]
    assert ada.send(scoring(14), ticket).status_code == 201
    assert "no_times" in site.flags(ada.play(scoring(49))["id"])


def test_a_locked_database_is_an_outage(serve, database_url, monkeypatch):
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 1)
    site = serve(database_url)
    site.stripe()
    with Database(database_url) as other:
        check_outage(site, other.write())


def test_a_postgresql_that_hangs_is_an_outage(serve, postgres, monkeypatch):
    site = serve(postgres.emptied_database())
    site.stripe()
    ada = site.sign_up("ada")
    ticket, _ = ada.ticket()
    with monkeypatch.context() as patch, postgres.frozen():
        patch.setattr(gate, "RESPONSE_SECONDS", 0.5)
        for response in (ada.send(scoring(7), ticket), site.get("/healthz")):
            assert refusal(response) == (503, "unavailable")
    assert ada.send(scoring(7), ticket).json()["id"] == 1


def test_a_stopped_postgresql_is_an_outage(serve, postgres):
    @contextmanager
    def stopped():
        postgres.stop()
        try:
            yield
        finally:
            postgres.start()

    url = postgres.emptied_database()
    with stopped():
        site = serve(url)
        assert refusal(site.get("/healthz")) == (503, "unavailable")
    site.stripe()
    check_outage(site, stopped())


def test_a_full_postgresql_is_an_outage(serve, postgres):
    """The disk is simulated: a trigger fails each commit with the error of a full one."""
    site = serve(postgres.emptied_database())
    site.stripe()

    def run(statement):
        with Database(site.db) as database, database.write() as tx:
            tx.execute(text(statement))

    @contextmanager
    def full():
        run(
            "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql "
            "AS 'BEGIN RAISE disk_full; END'"
        )
        for table in ("counters", "tickets"):
            run(
                f"CREATE CONSTRAINT TRIGGER no_room AFTER INSERT OR UPDATE ON {table} "
                "INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail()"
            )
        yield
        run("DROP FUNCTION fail CASCADE")

    check_outage(site, full())


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits another process, as Linux can")
def test_a_sqlite_file_that_cannot_grow_is_an_outage(launch, tmp_path):
    server = launch().wait()

    @contextmanager
    def full():
        (worker,) = server.workers()
        before = worker.rlimit(resource.RLIMIT_FSIZE)
        worker.rlimit(resource.RLIMIT_FSIZE, (0, before[1]))
        yield
        worker.rlimit(resource.RLIMIT_FSIZE, before)

    with Site(server.url, tmp_path / "plurisnake.db") as site:
        site.stripe()
        check_outage(site, full())
    with closing(sqlite3.connect(site.db)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
