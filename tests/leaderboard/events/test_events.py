"""What the log of events says, and for how long."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

from plurisnake.client import Operator
from tests.leaderboard.events.receiving import events_of, ranked, replayed
from tests.leaderboard.players import refusal, scoring
from tests.leaderboard.servers import OPERATOR_KEY, wait_for


def test_each_change_is_told_and_an_erasure_leaves_no_name(site):
    site.set_round("heat", closes_at="2026-03-10T13:00:00Z")
    site.set_series("cup", rounds=["heat"])
    ada, bob = site.user("u-ada", name="Ada"), site.sign_up("bob")
    ticket, _ = ada.ticket(round="heat")
    for _ in ("sent", "sent again"):
        ada.send(scoring(14), ticket).raise_for_status()
    bob.play(scoring(7), "heat")
    for verb in ("hide", "restore", "ban", "unban"):
        site.act(verb, 1)
    site.clock.advance(3600)
    wait_for(lambda: site.get("/v1/series/cup").json()["final"])

    hers = {"player": ada.id, "user": "u-ada"}
    game = hers | {"entry": 1, "round": "heat", "score": 14}
    his = {"player": bob.id, "user": None, "score": 7}
    first, second = hers | {"rank": 1, "name": "Ada", "score": 14}, his | {"rank": 2, "name": "bob"}
    in_round = [first | {"id": 1, "moves": 2}, second | {"id": 2, "moves": 1}]
    in_series = [first | {"id": None}, second | {"id": None}]
    expected = [
        game | {"type": "score.accepted", "moves": 2},
        his | {"type": "score.accepted", "entry": 2, "round": "heat", "moves": 1},
        game | {"type": "entry.changed", "state": "hidden"},
        game | {"type": "entry.changed", "state": "ranked"},
        hers | {"type": "player.banned"},
        hers | {"type": "player.unbanned"},
        {"type": "round.final", "round": "heat", "winners": in_round},
        {"type": "series.final", "series": "cup", "winners": in_series},
    ]
    expected = [
        event | {"id": id, "at": f"2026-03-10T{13 if 'winners' in event else 12}:00:00Z"}
        for id, event in enumerate(expected, 1)
    ]
    found = events_of(site)
    # A command reads the real clock.
    assert [event | {"at": None} for event in found] == [event | {"at": None} for event in expected]
    assert (found[0], found[-1]) == (expected[0], expected[-1])
    assert events_of(site, after=2, limit=3) == found[2:5]
    assert site.admin("events", "--after", 6, "--json").rows == found[6:]
    assert "u-ada" in site.admin("events").out
    (last,) = Operator(site.url, OPERATOR_KEY).events(after=7)
    assert (last.series, last.winners[0].user) == ("cup", "u-ada")
    assert refusal(site.get("/v1/operator/events", headers=ada.headers)) == (401, "bad_token")

    ada.call("DELETE").raise_for_status()
    after = events_of(site)
    assert (after[-1]["type"], after[-1]["player"]) == ("player.erased", ada.id)
    assert "ada" not in json.dumps(after).lower()
    assert [(row["rank"], row["name"]) for row in after[6]["winners"]] == [(1, None), (2, "bob")]


def test_replaying_the_events_gives_the_ranking(site, unscreened):
    site.set_round("cup", tie_break="moves", hold_top=2)
    chance = random.Random(3)
    people = [site.sign_up(f"p{number}") for number in range(6)]
    entries = {}

    def act(verb, id):
        steps = [{"verb": verb, "id": id}]
        return site.operate("POST", "actions", steps=steps, reason="a test")

    for step in range(60):
        player = chance.choice(people)
        own = [id for id, owner in entries.items() if owner is player]
        match (
            chance.choice(["play"] * 4 + ["flag", "flag", "clear", "hide", "ban"])
            if own
            else "play"
        ):
            case "play":
                act("unban", player.id).raise_for_status()
                entries[player.play(scoring(chance.randrange(2, 16)), "cup")["id"]] = player
            case "flag":
                site.plant((chance.choice(own), "solver_like"))
            case "clear":
                site.judge(player, "clear")
            case "hide":
                act(chance.choice(["hide", "restore"]), chance.choice(own))
            case "ban":
                act("ban", player.id).raise_for_status()
        if step == 45:
            people.pop().call("DELETE").raise_for_status()
        assert replayed(events := events_of(site), "cup") == ranked(site, "cup")
    assert {event.get("state") for event in events} == {None, "ranked", "held", "hidden"}


def test_a_reader_that_follows_the_ids_misses_nothing_while_two_servers_write(site, serve):
    servers = (site, serve(site.db))
    people = [site.sign_up(f"p{number}").at(servers[number % 2]) for number in range(4)]

    def play_and_hide(player):
        for score in range(2, 8):
            steps = [{"verb": "hide", "id": player.play(scoring(score))["id"]}]
            player.site.operate("POST", "actions", steps=steps, reason="a test").raise_for_status()

    read = [0]
    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(play_and_hide, player) for player in people]
        is_last = False
        while not is_last:
            is_last = all(writer.done() for writer in writers)
            read += [event["id"] for event in events_of(site, after=read[-1])]
    assert [writer.exception() for writer in writers] == [None] * 4
    assert read == list(range(1 + 4 * 6 * 2))


def test_events_are_kept_for_30_days_and_their_ids_go_on(site):
    site.set_round("endless")
    site.operate("DELETE", "rounds/snake-2026-03-10").raise_for_status()
    ada = site.sign_up("ada")
    for days in (2, 29):
        ada.play(scoring(7), "endless")
        site.clock.advance(days * 86_400)
    wait_for(lambda: [event["id"] for event in events_of(site)] == [2])
    site.clock.advance(2 * 86_400)
    wait_for(lambda: not events_of(site))
    ada.play(scoring(7), "endless")
    assert [event["id"] for event in events_of(site)] == [3]
