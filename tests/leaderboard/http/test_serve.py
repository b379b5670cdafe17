"""`plurisnake serve` as a command."""

import re
import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import text

from plurisnake.leaderboard.db import Database
from tests.leaderboard.players import OPERATOR, Site, refusal, scoring
from tests.leaderboard.servers import OPERATOR_KEY, after_running, has_ended, wait_for
from tests.support.cli import run


def test_it_needs_no_set_up_logs_no_secret_and_stops_cleanly(launch, tmp_path):
    server = launch("--access-log", "--grace", 90).wait()
    with Site(server.url) as site:
        site.stripe()
        ada = site.sign_up("ada\x1b[2J")
        assert ada.ask_for_ticket().json()["expires_at"].endswith("T01:30:00Z")
        ada.play(scoring(7))
        site.get("/%1b[2J?\\x", headers=OPERATOR)
    database = tmp_path / "plurisnake.db"
    wait_for(lambda: f"Serving on {server.url}, with scores in {database}" in server.log)
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait() == 130
    assert "POST /v1/scores" in server.log
    assert not any(text in server.log for text in (ada.token, OPERATOR_KEY, "\x1b", "Traceback"))
    assert stat.S_IMODE(database.stat().st_mode) == 0o600
    assert list(tmp_path.glob("plurisnake.db*")) == [database]


def test_workers_serve_as_one_and_their_metrics_add_up(launch):
    server = launch("--workers", 2, "--no-signup").wait()
    for _ in range(20):
        with Site(server.url) as site:
            assert refusal(site.post("/v1/players", json={"name": "a"})) == (403, "signup_closed")
    with Site(server.url) as site:
        assert (
            site.metric('plurisnake_request_seconds_count{route="/v1/players",status="403"}') == 20
        )
    server.process.terminate()
    assert server.process.wait() == 0


@pytest.mark.parametrize(("workers", "how"), [(2, signal.SIGKILL), (1, signal.SIGHUP)])
def test_workers_end_with_their_parent_and_free_the_port(launch, workers, how):
    default = after_running("import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)")
    server = launch("--verify-only", "--workers", workers, command=default).wait()
    wait_for(lambda: len(server.workers()) == workers)
    children = server.workers()
    server.process.send_signal(how)
    wait_for(lambda: all(map(has_ended, children)))
    socket.create_server(("127.0.0.1", server.port)).close()


def test_a_worker_that_dies_is_replaced_and_a_second_server_cannot_share_the_port(launch):
    server = launch("--verify-only").wait()
    (first,) = server.workers()
    first.kill()
    wait_for(lambda: has_ended(first))
    assert server.wait().workers() != [first]
    second = run("serve", "--verify-only", "--port", server.port)
    assert (second.status, "already in use" in second.err) == (2, True)


def test_it_listens_on_the_name_and_the_free_port_that_it_announces(launch):
    server = launch("--verify-only", "--host", "localhost", "--port", 0, "--no-rate-limit")
    url = wait_for(lambda: re.search(r"http://localhost:[1-9]\d+", server.log))[0]
    with Site(url) as site:
        large = bytes(2**20)
        assert {
            site.post("/v1/verify?puzzle=any", content=large).status_code for _ in range(8)
        } == {422}


def test_stopping_while_the_database_hangs_still_answers_in_json(launch, postgres):
    program = (
        "gate.RESPONSE_SECONDS = 2\n"
        "from plurisnake.leaderboard.db import Database\n"
        "check = Database.check\n"
        "Database.check = lambda self: (print('checking', flush=True), check(self))"
    )
    server = launch("--db", postgres.emptied_database(), command=after_running(program)).wait()
    checks = server.log.count("checking")
    with Site(server.url) as site, ThreadPoolExecutor() as pool, postgres.frozen():
        waiting = pool.submit(site.get, "/healthz")
        wait_for(lambda: server.log.count("checking") > checks)
        server.process.terminate()
        assert refusal(waiting.result()) == (503, "unavailable")
    assert server.process.wait() == 0


def test_verify_only_makes_no_database(launch, tmp_path):
    with Site(launch("--verify-only", "--root-path", "/v1/").wait().url) as site:
        assert (
            site.post("/v1/verify?puzzle=any", content=scoring(7).to_bytes()).json()["score"] == 7
        )
        assert site.get("/openapi.json").json()["servers"] == [{"url": "/v1"}]
    assert list(tmp_path.glob("*.db*")) == []


def test_a_newer_schema_is_refused(database_url):
    with Database(database_url, create=True) as database, database.write() as tx:
        tx.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    result = run("serve", "--port", 0, "--db", database_url)
    assert (result.status, "newer release" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--port", "{taken}"], "already in use"),
        (["--port", "0", "--db", "no/folder/x.db"], "No such file or directory"),
        (["--port", "0", "--trusted-proxy", "*"], "'*' does not appear to be"),
        (["--port", "0", "--limit", "signups=5"], "the limits are address_rate, "),
        (["--port", "0", "--limit", "daily_signups=1.5"], "takes a whole number"),
        (["--port", "0", "--limit", "address_rate=nan"], "takes a number"),
        (["--port", "0", "--limit", "address_rate=0"], "must be above 0"),
        (["--port", "0", "--limit", "address_rate=5", "--no-rate-limit"], "not both"),
    ],
)
def test_a_wrong_call_is_one_line_and_leaves_nothing(tmp_path, arguments, complaint):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        taken = listener.getsockname()[1]
        result = run("serve", *(each.format(taken=taken) for each in arguments), cwd=tmp_path)
    assert (result.status, complaint in result.err, result.err.count("\n")) == (2, True, 1)
    assert list(tmp_path.iterdir()) == []
