"""`plurisnake.client`, and `plurisnake submit` on top of it."""

import socket
from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest
from starlette.responses import PlainTextResponse, RedirectResponse

from plurisnake.client import Client, LeaderboardError, Operator, Receipt, Row
from tests.leaderboard.players import STRIPED, scoring
from tests.leaderboard.servers import OPERATOR_KEY, in_thread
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


def test_the_client_keeps_an_account_on_two_devices(sqlite_site):
    phone, tablet = Client(sqlite_site.url), Client(sqlite_site.url)
    account = phone.sign_up("ada")
    assert account.recovery_code not in repr(account)
    phone.submit(scoring(7), phone.ticket("snake"))
    assert tablet.log_in(phone.link_code().code).id == account.id
    assert tablet.rename(" Ada ") == "Ada"
    (entry,) = tablet.entries()
    assert (entry.round, entry.rank, tablet.streak()) == ("snake-2026-03-10", 1, 1)
    assert tablet.export()["entries"][0]["id"] == entry.id
    assert [session.current for session in phone.sessions()] == [False, True]

    with pytest.raises(LeaderboardError, match="not_found"):
        tablet.log_out(0)
    code = tablet.new_recovery_code()
    tablet.log_out()
    assert tablet.log_in(code).recovery_code not in (None, code)
    tablet.log_out_others()
    with pytest.raises(LeaderboardError, match="bad_token"):
        phone.streak()


def test_an_operator_holds_a_tournament_that_clients_play(sqlite_site, tmp_path):
    operator, client = Operator(sqlite_site.url, OPERATOR_KEY), Client(sqlite_site.url)
    closes_at = datetime(2026, 3, 10, 18, tzinfo=UTC)
    heat = operator.set_round("heat", STRIPED, attempts=1, time_limit=None, closes_at=closes_at)
    assert (heat.closes_at, heat.puzzle, operator.round("heat")) == (closes_at, STRIPED, heat)
    secret = operator.set_round("final", "wipeout").puzzle
    assert operator.set_series("cup", ["heat", "final"], title="Cup") == client.series("cup")
    assert operator.series("cup") == client.series("cup")
    assert operator.set_season("march", "snake", "2026-03-01", date(2026, 3, 31)).last_day.day == 31
    assert operator.set_season("march", "snake", "2026-03-01", None).last_day is None
    operator.remove_series("march")
    assert len(list(client.all_series())) == 3
    assert [(r.id, r.puzzle) for r in client.rounds(series="cup")] == [
        ("heat", None),
        ("final", None),
    ]

    client.token = operator.token("u1", "Ada").token
    ticket = client.ticket(round="final")
    assert (ticket.round, ticket.day, ticket.expires_at, ticket.puzzle) == (
        "final",
        None,
        None,
        secret,
    )
    scoring(14).save(game := tmp_path / "game.txt")
    call = ("submit", game, "--round", "heat", "--server", client.url, "--token", client.token)
    refused = run(*call)
    assert (refused.status, "heat allows 1 attempt" in refused.err) == (2, True)
    ticket = client.ticket(round="heat").ticket
    assert run(*call, "--ticket", ticket).status == 0
    assert operator.submit("heat", scoring(21), 2, "Bob").rank == 1
    assert [row.name for row in client.ranking("cup")] == ["Bob", "Ada"]
    assert list(client.ranking("cup", players=[1])) == [Row(1, 1, "Ada", 28_571, None)]
    assert client.ranking_around(1, "heat", limit=1) == [Row(2, 1, "Ada", 14, 1, 2)]

    assert operator.set_daily(
        "wipeout", attempts=1, time_limit=None, move_limit=60
    ) == operator.daily("wipeout")
    assert operator.puzzle("wipeout", "2030-01-01").move_limit == 60
    operator.set_puzzle(secret, "2030-01-01")
    assert operator.round("wipeout-2030-01-01").puzzle == secret
    operator.remove_round("wipeout-2030-01-01")
    assert client.round("wipeout-2030-01-01").attempts == 1


@pytest.mark.parametrize("route", ["/v1/players", "/v1/scores"])
def test_a_lost_answer_is_retried_and_makes_one_player_and_one_entry(serve, tmp_path, route):
    lost = []

    def behind_a_failing_proxy(app):
        async def proxy(scope, receive, send):
            if scope.get("path") != route or lost:
                return await app(scope, receive, send)

            async def lose(message):
                lost.append(message)

            await app(scope, receive, lose)
            return await PlainTextResponse("Bad Gateway", 502)(scope, receive, send)

        return proxy

    site = serve(tmp_path / "db", behind_a_failing_proxy)
    site.stripe()
    client = Client(site.url)
    assert client.sign_up("ada").id == 1
    receipt = client.submit(scoring(7), client.ticket("snake"))
    assert lost and receipt == Receipt(1, 7, 1, 7, created=route != "/v1/scores")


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


def test_a_wrong_key_gets_an_error_and_not_a_ranking_without_users(sqlite_site):
    sqlite_site.user("u-1").play(scoring(7))
    (row,) = Operator(sqlite_site.url, OPERATOR_KEY).ranking("snake-all-time")
    assert row.user == "u-1"
    with pytest.raises(LeaderboardError, match="bad_token"):
        Operator(sqlite_site.url, "a key that was replaced").ranking("snake-all-time")
