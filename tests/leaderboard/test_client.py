"""`plurisnake.client`, and `plurisnake submit` on top of it."""

import socket
from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest
from starlette.responses import PlainTextResponse, RedirectResponse

from plurisnake.client import Client, LeaderboardError, Receipt, Row
from tests.leaderboard.players import STRIPED, scoring
from tests.leaderboard.servers import in_thread
from tests.support.cli import run, spawn, without


def test_the_client_goes_from_sign_up_to_erasure(sqlite_site, monkeypatch):
    monkeypatch.setattr("plurisnake.client.connection._PAGE", 2)
    for score in (49, 21, 2):
        sqlite_site.sign_up(f"p{score}").play(scoring(score))
    client = Client(sqlite_site.url + "/")
    account = client.sign_up("Zoë")
    assert account.token not in repr(account)
    ticket = client.ticket("snake")
    assert (ticket.day, ticket.puzzle) == (date(2026, 3, 10), STRIPED)
    assert ticket.expires_at == datetime(2026, 3, 11, 1, tzinfo=UTC)

    with pytest.raises(LeaderboardError) as refused:
        client.submit(scoring(7).replace(score=8), ticket)
    assert (refused.value.status, refused.value.code) == (422, "score_mismatch")
    assert refused.value.details["score"] == 7
    assert client.submit(scoring(7), ticket) == Receipt(4, 7, 3, 7, created=True)
    assert not client.submit(scoring(7).replace(ticket=ticket.ticket).to_bytes()).created

    assert [row.score for row in client.leaderboard("snake", ticket.day)] == [49, 21, 7, 2]
    assert client.around(account.id, "snake", "all-time", limit=1) == [Row(3, 4, "Zoë", 7, None)]
    assert client.replay(4) == scoring(7)
    client.erase()
    assert len(list(client.leaderboard("snake"))) == 3


def test_a_lost_answer_is_retried_and_makes_one_entry(serve, tmp_path):
    lost = []

    def behind_a_failing_proxy(app):
        async def proxy(scope, receive, send):
            if scope.get("path") != "/v1/scores" or lost:
                return await app(scope, receive, send)

            async def lose(message):
                lost.append(message)

            await app(scope, receive, lose)
            return await PlainTextResponse("Bad Gateway", 502)(scope, receive, send)

        return proxy

    site = serve(tmp_path / "db", behind_a_failing_proxy)
    site.stripe()
    client = Client(site.url)
    client.sign_up("ada")
    assert client.submit(scoring(7), client.ticket("snake")) == Receipt(1, 7, 1, 7, created=False)


@pytest.mark.parametrize(
    "answer", [RedirectResponse("/elsewhere", 302), PlainTextResponse("hello")]
)
def test_what_is_no_leaderboard_is_named_and_no_redirect_is_followed(answer):
    paths = []

    async def stranger(scope, receive, send):
        paths.append(scope["path"])
        await answer(scope, receive, send)

    with in_thread(stranger) as url, pytest.raises(LeaderboardError, match="bad_answer"):
        Client(url, "1.secret").ticket("snake")
    assert paths == ["/v1/tickets"]


@pytest.mark.parametrize(
    ("retry_after", "wait"),
    [("7", 7), ("Thu, 01 Jan 1970 00:01:43 GMT", 3), ("soon", 0.25), ("1 Jan 99999 0:0", 0.25)],
)
def test_a_proxys_retry_after_is_obeyed(retry_after, wait, monkeypatch):
    waits = []
    monkeypatch.setattr(
        "plurisnake.client.connection.time", SimpleNamespace(sleep=waits.append, time=lambda: 100)
    )
    busy = PlainTextResponse("Service Unavailable", 503, {"Retry-After": retry_after})
    with in_thread(busy) as url, pytest.raises(LeaderboardError, match="bad_answer"):
        Client(url, "1.secret", retries=1).ticket("snake")
    assert waits == [wait]


@pytest.fixture
def submit(sqlite_site, tmp_path):
    env = {"PLURISNAKE_TOKEN": sqlite_site.sign_up("ada").token + "\r\n"}

    def call(replay, *arguments, name="game.msgpack", runner=run, **options):
        replay.save(tmp_path / name)
        return runner(
            "submit", tmp_path / name, "--server", sqlite_site.url, *arguments, env=env, **options
        )

    call.client = Client(sqlite_site.url, env["PLURISNAKE_TOKEN"])
    return call


def test_submit_takes_any_form_and_finds_or_takes_a_ticket(submit):
    first = submit(
        scoring(7), name="game.txt", runner=spawn, command=without("fastapi", "sqlalchemy")
    )
    assert (first.status, first.out) == (0, "accepted as entry 1: score 7, rank 1, best 7\n")
    ticket = submit.client.ticket("snake").ticket
    assert submit(scoring(14), "--ticket", ticket, "--json", name="game.json.gz").rows == [
        {"id": 2, "score": 14, "rank": 1, "best": 14, "created": True}
    ]
    assert submit(scoring(14).replace(ticket=ticket)).out.startswith("already accepted as entry 2")


def test_submit_tells_a_rejection_from_a_wrong_call(submit):
    forged = submit(scoring(7).replace(score=49), "--json")
    assert (forged.status, forged.rows[0]["code"]) == (1, "score_mismatch")
    assert submit(scoring(7), "--ticket", "abc").status == 1
    assert submit(scoring(7), "--token", "1.wrong").status == 2
    assert "s3cret" not in submit(scoring(7), "--token", "1.s3cret\nX: y").err
    assert "looks like http://" in submit(scoring(7), "--server", "127.0.0.1:8000").err
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        down = submit(scoring(7), "--server", f"http://127.0.0.1:{not_listening.getsockname()[1]}")
    assert (down.status, "unreachable" in down.err) == (2, True)
