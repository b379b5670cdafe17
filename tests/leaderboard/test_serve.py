"""`plurisnake serve` as a command."""

import signal
import socket
import stat

import pytest
from sqlalchemy import text

from plurisnake.store import Database
from tests.leaderboard.players import OPERATOR, Site, refusal, scoring
from tests.leaderboard.servers import OPERATOR_KEY
from tests.support.cli import run


def test_it_needs_no_set_up_logs_no_secret_and_stops_cleanly(launch, tmp_path):
    server = launch("--access-log", "--grace", 90).wait()
    with Site(server.url) as site:
        site.stripe()
        ada = site.sign_up("ada\x1b[2J")
        assert ada.ask_for_ticket().json()["expires_at"].endswith("T01:30:00Z")
        ada.play(scoring(7))
        site.get("/%1b[2J?\\x", headers=OPERATOR)
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait() == 130
    database = tmp_path / "plurisnake.db"
    assert f"Serving on {server.url}, with scores in {database}" in server.log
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


def test_verify_only_makes_no_database(launch, tmp_path):
    with Site(launch("--verify-only", "--root-path", "/games").wait().url) as site:
        assert site.post("/v1/verify", content=scoring(7).to_bytes()).json()["score"] == 7
        assert site.get("/openapi.json").json()["servers"] == [{"url": "/games"}]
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
    ],
)
def test_a_wrong_call_is_one_line_and_leaves_nothing(tmp_path, arguments, complaint):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        taken = listener.getsockname()[1]
        result = run("serve", *(each.format(taken=taken) for each in arguments), cwd=tmp_path)
    assert (result.status, complaint in result.err, result.err.count("\n")) == (2, True, 1)
    assert list(tmp_path.iterdir()) == []
