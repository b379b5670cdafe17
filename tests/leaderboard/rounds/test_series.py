"""Series: what they sum, and that they are counted beside everything else."""

import random
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

import plurisnake as ps
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database, batches
from plurisnake.leaderboard.rounds import scheduling
from plurisnake.leaderboard.scores import backfill, entries
from tests.leaderboard.players import STRIPED, in_links, refusal, scoring, wander
from tests.leaderboard.seeding import DECISION, seed_entries
from tests.leaderboard.servers import wait_for

WIPEOUT = ps.Puzzle("wipeout", seed=7)


@pytest.fixture
def tiny_batches(monkeypatch):
    monkeypatch.setattr(batches, "FIRST_BATCH", 2)
    monkeypatch.setattr(batches, "SMALLEST_BATCH", 2)
    monkeypatch.setattr(batches, "BATCH_SECONDS", 1e-6)


def recount(db, rounds, *, scale="score", best=None, by_moves=False):
    """Each name's rank and total, from nothing but the stored replays."""
    bests = defaultdict(dict)
    with Database(db) as database, database.read() as tx:
        for entry in entries.scan(tx, entries.id_range(tx)):
            player = players.with_id(tx, entry.player)
            if entry.round in rounds and entry.state != "hidden" and not player.banned:
                game = ps.Replay.from_bytes(entry.data)
                score = ps.verify(game, expect=ps.ANY_PUZZLE).score
                if (scale, game.game) == ("percent", "snake"):
                    score = round(score * 100_000 / 49)
                result, own = (score, -len(game.moves) * by_moves), bests[player.name]
                own[entry.round] = max(own.get(entry.round, result), result)
    totals = {
        name: tuple(map(sum, zip(*sorted(own.values(), reverse=True)[:best], strict=True)))
        for name, own in bests.items()
    }
    return {
        (1 + sum(other > total for other in totals.values()), name, total[0])
        for name, total in totals.items()
    }


def test_a_series_counts_what_came_before_it_and_follows_its_definition(site):
    for id in ("one", "two", "three"):
        site.set_round(id)
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    ada.play(scoring(10), "one"), ada.play(scoring(20), "one"), bob.play(scoring(30), "two")
    made = site.set_series("cup", title="Cup", rounds=["two", "one", "two"])
    season = dict.fromkeys(("game", "from", "to"))
    rest = {"scale": "score", "best": None, "counting": False, "final": False}
    assert made == {"id": "cup", "title": "Cup", "rounds": ["two", "one"]} | rest | season
    assert site.get("/v1/series/cup").json() == made
    assert site.ranking("cup") == [(1, "bob", 30), (2, "ada", 20)]
    ada.play(scoring(14), "two"), bob.play(scoring(49), "three"), bob.play(scoring(49))
    assert site.ranking("cup") == [(1, "ada", 34), (2, "bob", 30)]
    assert site.get("/v1/rankings/cup").json()["entries"][0]["id"] is None

    site.set_series("cup", rounds=["three"])
    assert site.ranking("cup") == [(1, "bob", 49)]
    assert site.operate("DELETE", "series/cup").status_code == 204
    assert refusal(site.get("/v1/rankings/cup")) == (404, "not_found")
    site.set_round("cup")
    assert site.ranking("cup") == []


def test_a_day_that_is_made_again_stays_in_its_series(site):
    today = "snake-2026-03-10"
    site.set_round("spare")
    site.set_series("cup", rounds=[today, "spare"])
    site.set_series("spring", game="snake")
    for id in (today, "spare"):
        assert site.operate("DELETE", f"rounds/{id}").status_code == 204
    assert site.get("/v1/series/cup").json()["rounds"] == [today]
    site.stripe()
    site.sign_up("ada").play(scoring(7))
    for id in ("cup", "spring", "snake-all-time"):
        assert site.ranking(id) == [(1, "ada", 7)]


def test_a_season_takes_in_its_days_as_they_come(site):
    ada = site.sign_up("ada")
    span = {"game": "snake", "from": "2026-03-11", "to": "2026-03-13"}
    for day, score in enumerate((2, 3, 5, 7, 11), 10):
        site.stripe()
        ada.play(scoring(score))
        if day == 11:
            assert site.set_series("spring", **span).items() >= span.items()
            site.set_series("ends", rounds=["snake-2026-03-10", "snake-2026-03-14"])
        site.clock.advance(86_400)
    totals = [site.ranking(id)[0][2] for id in ("spring", "ends", "snake-all-time")]
    assert totals == [15, 13, 28]

    first = site.get("/v1/series?limit=3").json()
    rest = site.get("/v1/series", params={"cursor": first["next_cursor"]}).json()
    ids = [each["id"] for each in first["series"] + rest["series"]]
    assert ids == ["ends", "snake-all-time", "spring", "wipeout-all-time"]


def test_a_senseless_series_is_refused_with_its_cause(sqlite_site):
    site = sqlite_site
    site.set_round("one")
    for id, form, cause in [
        ("cup", {"title": "Cup"}, "either"),
        ("cup", {"rounds": ["one"], "game": "snake"}, "either"),
        ("cup", {"rounds": []}, "rounds"),
        ("cup", {"rounds": ["one", "none"]}, "no round 'none'"),
        ("cup", {"rounds": ["snake-all-time"]}, "no round"),
        ("cup", {"rounds": ["\0"]}, "no round"),
        ("cup", {"rounds": ["one"] * 2001}, "2000"),
        ("cup", {"game": "snake", "from": "2026-02-30"}, "date"),
        ("cup", {"game": "snake", "from": "2026-03-02", "to": "2026-03-01"}, "before it begins"),
        ("snake-all-time", {"rounds": ["one"]}, "reserved"),
    ]:
        response = site.operate("PUT", f"series/{id}", **form)
        assert (response.status_code, cause in response.json()["message"]) == (400, True), form
    assert refusal(site.operate("PUT", "series/one", game="snake")) == (409, "id_taken")
    assert refusal(site.operate("DELETE", "series/snake-all-time")) == (400, "bad_request")


def test_rankings_equal_a_recount_after_moderation_and_redefinition_under_load(
    site, serve, tiny_batches, unscreened
):
    rounds = [site.set_round(f"r{number}", tie_break="moves")["id"] for number in range(3)]
    rounds.append(site.set_round("tiles", puzzle=WIPEOUT.to_dict())["id"])
    standing = {"sum": {"scale": "score"}, "percent": {"scale": "percent"}}
    standing["best-two"] = {"scale": "percent", "best": 2}
    for id, form in standing.items():
        site.set_series(id, rounds=rounds, **form)
    other = serve(site.db)
    people = [site.sign_up(f"p{number}") for number in range(12)]
    finished = threading.Event()

    def play(player, chance):
        round = chance.choice(rounds)
        # Few scores, each in several numbers of moves, make many ties.
        game = in_links(*chance.choices((2, 4, 6), k=chance.randrange(4)))
        if round == "tiles":
            game = wander(WIPEOUT, chance.random(), 10).replace(times=None)
        if (ticket := player.ask_for_ticket(round=round)).is_success:
            assert player.send(game, ticket.json()["ticket"]).status_code in (201, 401, 403)

    def keep_playing(seed, server):
        chance = random.Random(seed)
        while not finished.is_set():
            play(chance.choice(people).at(server), chance)

    chance = random.Random(2)
    for player in people * 3:
        play(player, chance)
    with ThreadPoolExecutor(3) as pool:
        playing = [pool.submit(keep_playing, *each) for each in enumerate((site, other))]
        try:
            for step, action in enumerate(("hide", "ban", "erase") * 2, 1):
                scale = "percent" if step > 3 else "score"
                cup = {"rounds": chance.sample(rounds, 3), "scale": scale, "best": step % 4 or None}
                defining = pool.submit(other.set_series, "cup", **cup)
                site.act(action, step, *["--yes"] * (action == "erase"))
                assert not defining.result()["counting"]
        finally:
            finished.set()
        for each in playing:
            each.result()
    for id, form in (standing | {"cup": cup}).items():
        assert set(site.ranking(id)) == recount(site.db, **{"rounds": rounds} | form), id
    for id in rounds:
        assert set(site.ranking(id)) == recount(site.db, [id], by_moves=id != "tiles"), id


def test_a_server_finishes_a_count_that_was_cut_short(
    serve, database_url, tiny_batches, monkeypatch
):
    games = [(f"p{number}", scoring(2 + number % 40)) for number in range(30)]
    seed_entries(database_url, games, puzzle=STRIPED, day=date(2026, 3, 1))
    with Database(database_url) as database:
        members = ["snake-2026-03-01"]
        changes = {"rounds": members}
        scheduling.set_series(competition_in(database), "cup", changes, DECISION, wait_seconds=0)

    with monkeypatch.context() as patch:
        patch.setattr(backfill, "resume_backfill", lambda competition: False)
        site = serve(database_url)
        assert site.get("/v1/rankings/cup").json()["counting"]
        assert "still being counted" in site.admin("export", "cup").err
    wait_for(lambda: not site.get("/v1/series/cup").json()["counting"])
    assert set(site.ranking("cup")) == recount(database_url, members)
    assert "counting" not in site.get("/v1/rankings/cup").json()
