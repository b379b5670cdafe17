"""Floods, and bodies that are huge, endless or dawdling."""

import http.client
import json
import select
import socket
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from plurisnake.leaderboard import Limits
from plurisnake.leaderboard.http import rate_limit
from plurisnake.leaderboard.http.proxies import TrustedProxies
from plurisnake.leaderboard.refusals import Refusal
from tests.leaderboard.players import OPERATOR, Site, bearer, refusal, scoring

MEBIBYTE = 2**20
# So slow that no test sees a bucket refill: three requests, then one every 100 s.
THREE = {"address_rate": 0.01, "burst_seconds": 300}


def test_an_address_that_floods_is_told_when_to_come_back(serve, tmp_path, caplog):
    site = serve(tmp_path / "db", limits=Limits(**THREE))
    answers = [
        site.post("/v1/verify?puzzle=any", headers={"X-Forwarded-For": f"10.0.0.{n}"})
        for n in range(4)
    ]
    assert [answer.status_code for answer in answers] == [422, 422, 422, 429]
    assert refusal(answers[-1]) == (429, "rate_limited")
    assert 1 <= int(answers[-1].headers["Retry-After"]) <= 100
    assert site.post("/v1/play", json={"puzzle": {"game": "snake", "seed": 1}}).status_code == 429
    assert site.get("/v1/operator/puzzles/snake/today", headers=OPERATOR).is_success
    assert site.get("/healthz").is_success
    assert site.metric('plurisnake_request_seconds_count{route="/v1/verify",status="429"}') == 1
    assert caplog.text.count("the proxy at 127.0.0.1 shares one address's limits") == 1


def test_the_public_cannot_read_the_metrics(serve, tmp_path):
    def status(site, **headers):
        return site.get("/metrics", headers=headers).status_code

    def from_outside(app):
        async def readdressed(scope, receive, send):
            await app(scope | {"client": ("192.31.196.1", 1)}, receive, send)

        return readdressed

    near = serve(tmp_path / "db")
    assert (status(near), status(near, **{"X-Forwarded-For": "10.0.0.1"})) == (200, 401)
    far = serve(tmp_path / "db", host=from_outside)
    assert (status(far), status(far, **OPERATOR)) == (401, 200)


def test_a_player_who_floods_slows_nobody_else(serve, tmp_path):
    site = serve(tmp_path / "db", limits=Limits(player_rate=0.01, burst_seconds=300))
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    assert [ada.ask_for_ticket().status_code for _ in range(4)] == [201, 201, 201, 429]
    assert refusal(ada.send(scoring(7))) == (429, "rate_limited")
    for _ in range(4):
        site.get("/v1/players/me", headers=bearer(f"{bob.id}.guess"))
    assert bob.ask_for_ticket().status_code == 201


def test_a_bucket_refills_and_memory_is_bounded(monkeypatch):
    now = 0.0
    monkeypatch.setattr(rate_limit, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(rate_limit, "REMEMBERED", 10)
    bucket = rate_limit.RateLimiter(Limits(address_rate=1, burst_seconds=1), "address")
    bucket.admit("flooder")
    for stranger in range(100):
        bucket.admit(stranger)
        with pytest.raises(Refusal):
            bucket.admit("flooder")
    assert len(bucket) == 10
    now = 1.0
    bucket.admit("flooder")


def test_an_ipv6_network_is_one_address():
    hosts = ["2001:db8::1", "2001:db8::ff:2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1"]
    assert [rate_limit.address_of({"client": (host, 1)}) for host in hosts] == [
        *["2001:db8::/64"] * 2,
        "2001:db8:0:1::/64",
        *["192.0.2.1"] * 2,
    ]


def test_daily_quotas_are_shared_by_every_process_and_end_at_midnight(serve, database_url):
    size = len(scoring(7).to_bytes())
    limits = Limits(daily_signups=2, daily_tickets=3, daily_bytes=2 * size)
    one = serve(database_url, limits=limits)
    other = serve(database_url, limits=limits, clock=one.clock)
    one.stripe()
    ada, bob = one.sign_up("ada"), other.sign_up("bob")
    ada.play(scoring(7)), ada.at(other).play(scoring(7))
    ticket, _ = ada.ticket()
    for response in (
        one.post("/v1/players", json={"name": "cy"}),
        ada.at(other).ask_for_ticket(),
        ada.send(scoring(7), ticket),
    ):
        assert refusal(response) == (429, "quota_exceeded")
        assert response.headers["Retry-After"] == str(12 * 3600)
    bob.play(scoring(7))
    one.clock.set("2026-03-11T00:00:00")
    assert ada.send(scoring(7), ticket).status_code == 201
    one.sign_up("cy").ticket()


def test_the_command_sets_limits_and_believes_only_a_named_proxy(launch):
    def is_stopped(server, forwarded):
        """Whether one sign-up more than an address's quota meets a 429."""
        with Site(server.wait().url) as site:
            for n in range(4):
                site.headers["X-Forwarded-For"] = forwarded.format(n)
                last = site.post("/v1/players", json={"name": f"{forwarded[-1]}{n}"})
        return {201: False, 429: True}[last.status_code]

    direct = launch("--db", "direct.db", "--limit", "daily-signups=3")
    three = {"PLURISNAKE_LIMITS": "address_rate=1e3 daily_signups=3"}
    proxied = launch("--db", "proxied.db", "--trusted-proxy", "127.0.0.0/8", env=three)
    assert is_stopped(direct, "192.0.2.{}")
    assert not is_stopped(proxied, "192.0.2.{}")
    # What the client wrote stands before what the proxy added.
    assert is_stopped(proxied, "192.0.2.{}, 198.51.100.1")
    assert is_stopped(proxied, "203.0.113.8:5000{}, [::ffff:127.0.0.2]:9")
    assert is_stopped(proxied, "[2001:db8::{}]:443")


def test_a_proxy_is_known_in_either_spelling_of_its_address():
    for named in ("127.0.0.1", "::ffff:127.0.0.1", "::ffff:127.0.0.0/104"):
        proxies = TrustedProxies([named])
        assert all(host in proxies for host in ("127.0.0.1", "::ffff:127.0.0.1", "127.0.0.1:80"))
        assert not any(host in proxies for host in ("192.0.2.1", "::1", "unknown", ""))


def begin_request(site, path, *headers):
    connection = socket.create_connection(("127.0.0.1", urlsplit(site.url).port), timeout=30)
    connection.sendall("\r\n".join([f"POST {path} HTTP/1.1", "Host: x", *headers, "", ""]).encode())
    return closing(connection)


def answer_on(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    assert response.getheader("Connection") == "close"
    return response.status, json.loads(response.read())["code"]


def has_answered(connection, seconds=0):
    return bool(select.select([connection], [], [], seconds)[0])


@pytest.mark.parametrize("path", ["/v1/scores", "/v1/verify", "/v1/players"])
def test_a_huge_endless_or_dawdling_body_is_not_read_to_its_end(serve, tmp_path, path):
    patient, hasty = (
        serve(tmp_path / "db", body_timeout=60),
        serve(tmp_path / "db", body_timeout=0.2),
    )
    with begin_request(patient, path, f"Content-Length: {2**32}") as connection:
        assert answer_on(connection) == (413, "too_large")

    with begin_request(patient, path, "Transfer-Encoding: chunked") as connection:
        with pytest.raises(ConnectionError):
            for _ in range(1000):
                connection.sendall(b"%x\r\n%s\r\n" % (MEBIBYTE, bytes(MEBIBYTE)))
        assert answer_on(connection) == (413, "too_large")

    with begin_request(hasty, path, "Content-Length: 1000") as connection:
        while not has_answered(connection, 0.05):
            connection.sendall(b" ")
        assert answer_on(connection) == (408, "too_slow")


def test_the_limit_on_a_body_is_a_replays_own(sqlite_site):
    ada = sqlite_site.sign_up("ada")
    largest = scoring(7).replace(ticket=ada.ticket()[0]).to_json().encode().ljust(MEBIBYTE)
    assert refusal(ada.send(largest + b" ")) == (413, "too_large")
    assert ada.fetch(ada.send(largest).json()["id"]).content == largest
