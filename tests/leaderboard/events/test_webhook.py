"""Events reach a real receiver, whatever happens to it or to the server."""

import os
import signal
import subprocess
import sys
import threading
from itertools import pairwise

import pytest

from plurisnake.leaderboard import create_app
from plurisnake.leaderboard.events import webhook
from tests.leaderboard.databases import free_port
from tests.leaderboard.events.receiving import SECRET, Receiver, events_of, ranked, replayed
from tests.leaderboard.players import Site, scoring
from tests.leaderboard.servers import wait_for
from tests.support.cli import run
from tests.support.paths import ROOT

BACKLOG = "plurisnake_webhook_backlog"


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_two_workers_deliver_everything_in_order_through_an_outage_and_a_kill(
    launch, database_url, receiver
):
    options = ("--db", database_url, "--workers", 2, "--no-rate-limit", "--webhook", receiver.url)
    server = launch(*options, env={"PLURISNAKE_WEBHOOK_SECRET": SECRET}).wait()
    with Site(server.url, database_url) as site:
        site.set_round("cup", tie_break="moves")
        people = [site.sign_up(f"p{number}") for number in range(6)]
        for score in range(2, 32):
            people[score % 6].play(scoring(score), "cup")
        assert site.metric(BACKLOG) == 30

        in_flight, killed = threading.Event(), threading.Event()
        receiver.respond = lambda event: 204 if event["id"] < 15 else hang()

        def hang():
            in_flight.set()
            killed.wait(60)
            return 500

        receiver.start()
        assert in_flight.wait(60)
        people[0].play(scoring(49), "cup")
        server.kill()
        receiver.respond = lambda event: 204
        killed.set()
        server.launch()
        server.wait()

        site.act("hide", 30), site.act("ban", people[2].id)
        site.set_round("cup", closes_at="now")
        wait_for(lambda: receiver.events[-1]["type"] == "round.final")
        wait_for(lambda: site.metric(BACKLOG) == 0)
        ids = [event["id"] for event in receiver.events]
        steps = [after - before for before, after in pairwise(ids)]
        # Only the kill may send it back.
        assert max(steps) == 1 and sum(step < 1 for step in steps) <= 1
        told = list({event["id"]: event for event in receiver.events}.values())
        assert told == events_of(site)
        assert replayed(told, "cup") == ranked(site, "cup")


def test_only_a_2xx_counts_and_a_slow_receiver_keeps_one_sender(
    serve, tmp_path, receiver, monkeypatch
):
    for name, seconds in {"LEASE": 1.5, "RENEW": 0.1, "POLL": 0.02, "FIRST_RETRY": 0.01}.items():
        monkeypatch.setattr(webhook, f"{name}_SECONDS", seconds)
    statuses, asked = iter([500, 302, 404, 200, 200]), []

    def respond(event):
        asked.append(event["id"])
        if len(asked) == 4:
            threading.Event().wait(1.8)
        return next(statuses)

    receiver.respond = respond
    receiver.start()
    site, other = (
        serve(tmp_path / "scores.db", webhook=receiver.url, webhook_secret=SECRET) for _ in range(2)
    )
    site.stripe()
    ada = site.sign_up("ada")
    ada.play(scoring(7)), ada.at(other).play(scoring(14))
    wait_for(lambda: site.metric(BACKLOG) == 0)
    assert asked == [1, 1, 1, 1, 2]


@pytest.mark.parametrize(
    ("url", "secret", "cause"),
    [
        ("127.0.0.1:9/events", SECRET, "such as https://"),
        ("ftp://127.0.0.1/events", SECRET, "such as https://"),
        ("http://127.0.0.1:port/", SECRET, "such as https://"),
        ("http://ada:pass@127.0.0.1/", SECRET, "no user or password"),
        ("http://127.0.0.1/", None, "PLURISNAKE_WEBHOOK_SECRET"),
        ("http://127.0.0.1/", "correct horse battery staple", "Base64"),
        ("http://127.0.0.1/", "whsec_c2hvcnQ=", "at least 16"),
    ],
)
def test_a_bad_url_or_secret_is_refused_before_anything_is_served(tmp_path, url, secret, cause):
    with pytest.raises(ValueError, match=cause):
        create_app(tmp_path / "scores.db", webhook=url, webhook_secret=secret)


def test_serve_names_the_missing_secret(tmp_path, monkeypatch):
    monkeypatch.delenv("PLURISNAKE_WEBHOOK_SECRET", raising=False)
    result = run("serve", "--db", tmp_path / "scores.db", "--webhook", "http://127.0.0.1/")
    assert result.status == 2 and "PLURISNAKE_WEBHOOK_SECRET" in result.err


def test_the_example_runs_a_cup_and_receives_its_winners(tmp_path):
    example = ROOT / "examples" / "cup_with_login.py"
    assert len(example.read_text().splitlines()) < 60
    options = {"cwd": tmp_path, "env": os.environ | {"PORT": str(free_port())}}
    printed = subprocess.check_output([sys.executable, example], text=True, timeout=100, **options)
    places = [line.split()[:2] for line in printed.splitlines()]
    assert places == [["1.", "ada"], ["2.", "bob"]]
