"""Finding a player, their activity and refused games, and each day's counts."""

import base64
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import delete, func, select

from plurisnake.client import Moderator, Operator
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database, schema
from plurisnake.leaderboard.support import refused_games
from tests.leaderboard.players import OPERATOR, STRIPED, bearer, refusal, scoring, with_times
from tests.leaderboard.servers import OPERATOR_KEY

pytestmark = pytest.mark.usefixtures("unscreened")

TODAY = "snake-2026-03-10"
DAY = 86_400
FORGED = scoring(7).replace(score=49)


def activity(site, player, **query):
    path = f"/v1/operator/players/{player.id}/activity"
    return site.get(path, params=query, headers=OPERATOR).raise_for_status().json()["activity"]


def refusals(site, player):
    return [item for item in activity(site, player) if item["type"] == "refusal"]


def stored(site):
    """How many refusals there are, and their size."""
    query = select(func.count(), func.sum(schema.refused_games.c.size))
    with Database(site.db) as database, database.read() as tx:
        return tuple(tx.execute(query).one())


def test_a_backends_user_is_found_by_their_id(site):
    ada = site.user("ada+1@example.com", name="Ada")
    operator = Operator(site.url, OPERATOR_KEY)
    assert operator.find(user="ada+1@example.com") == operator.find("ADA") == ada.id
    for query, expected in [
        ("user=Ada", (404, "not_found")),
        ("", (400, "bad_request")),
        ("user=%00", (400, "bad_request")),
        ("user=a&name=b", (400, "bad_request")),
    ]:
        assert refusal(site.operate("GET", f"players?{query}")) == expected
    assert refusal(site.operate("GET", "players/99/activity")) == (404, "not_found")


def test_activity_says_why_a_game_was_refused_and_where_a_score_went(site):
    ada, bob = site.user("u-1"), site.sign_up("bob")
    ticket, _ = ada.ticket()
    site.clock.advance(1)
    hasty = with_times(scoring(49))
    told = ada.send(hasty, ticket).json()
    site.clock.advance(1)
    entry = ada.send(scoring(14), ticket).json()["id"]
    site.clock.advance(1)
    assert site.send_offline(TODAY, FORGED, "u-1").status_code == 422
    assert refusal(bob.send(scoring(7), ticket)) == (403, "bad_ticket")
    site.act("hide", entry)

    forged, score, refused, issued = activity(site, ada)
    assert issued == {"at": "2026-03-10T12:00:00Z", "type": "ticket", "round": TODAY}
    assert (score["entry"], score["score"], score["state"]) == (entry, 14, "hidden")
    assert (forged["type"], forged["round"]) == ("refusal", TODAY)
    assert [refused[key] for key in ("code", "message", "move")] == [
        "bad_times",
        told["message"],
        told["move"],
    ]
    assert base64.b64decode(refused["replay"]) == hasty.to_bytes()
    assert [(item["code"], item["round"]) for item in activity(site, bob)] == [("bad_ticket", None)]

    mo = Moderator(site.url, site.act("issue-key", "mo").strip())
    games = [(item.replay, item.puzzle) for item in mo.activity(ada.id) if item.replay]
    assert games == [(FORGED.to_bytes(), STRIPED), (hasty.to_bytes(), STRIPED)]


def test_admin_lists_the_same_activity(sqlite_site):
    sqlite_site.clock.now = time.time()
    ada = sqlite_site.sign_up("ada")
    told = ada.send(FORGED, ada.ticket()[0]).json()
    assert sqlite_site.admin("activity", ada.id, "--json").rows == activity(sqlite_site, ada)
    assert f"{told['code']}: {told['message']}" in sqlite_site.admin("activity", ada.id).out


def test_activity_says_when_a_ban_took_a_score_away(sqlite_site):
    ada = sqlite_site.sign_up("ada")
    ada.play(scoring(7))
    assert "banned" not in activity(sqlite_site, ada)[0]
    sqlite_site.act("ban", ada.id)
    assert next(Operator(sqlite_site.url, OPERATOR_KEY).activity(ada.id)).banned
    assert "not ranked: the player is banned" in sqlite_site.admin("activity", ada.id).out


def test_pages_of_activity_miss_nothing_that_happened_at_one_moment(site):
    ada = site.sign_up("ada")
    for score in (7, 14, 21):
        ada.play(scoring(score))
        ada.send(b"junk %d" % score)
        site.clock.advance(0.1 if score == 14 else 0)
    paged, query = [], {"limit": 2}
    while query.get("cursor", "") is not None:
        path = f"/v1/operator/players/{ada.id}/activity"
        page = site.get(path, params=query, headers=OPERATOR).json()
        paged += page["activity"]
        query["cursor"] = page["next_cursor"]
    assert (len(paged), paged) == (9, activity(site, ada))


def test_only_a_logged_in_players_latest_small_refusals_are_kept_for_30_days(site):
    ada = site.sign_up("ada")
    stranger = bearer(f"{ada.id}.{'x' * 43}")
    assert site.post("/v1/scores", content=b"junk", headers=stranger).status_code == 401
    assert site.send_offline(TODAY, FORGED, "nobody").status_code == 422
    assert stored(site)[0] == 0

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(ada.send, [b"junk"] * 24))
    for size in (2**16, 2**16 + 1):
        ada.send(b"x" * size)
    large, largest_kept, *_ = kept = refusals(site, ada)
    assert (len(kept), stored(site)[0], large["replay"]) == (20, 20, None)
    assert base64.b64decode(largest_kept["replay"]) == b"x" * 2**16

    site.clock.advance(29 * DAY)
    ada.send(b"later")
    site.clock.advance(DAY + 1)
    assert len(refusals(site, ada)) == 1
    with Database(site.db) as database:
        refused_games.prune(competition_in(database, clock=site.clock))
    assert stored(site)[0] == 1


def test_a_flood_from_many_accounts_is_bounded_and_spares_real_games(site, monkeypatch):
    monkeypatch.setattr(refused_games, "TOTAL_BYTES", 2**20)
    ada, *mob = (site.sign_up(f"p{number}") for number in range(9))
    ada.send(FORGED, ada.ticket()[0])
    with ThreadPoolExecutor(16) as pool:
        sent = pool.map(lambda player: player.send(b"x" * 60_000).status_code, mob * 6)
        assert set(sent) == {422}
    assert stored(site)[1] <= 2**20
    assert base64.b64decode(refusals(site, ada)[0]["replay"]) == FORGED.to_bytes()


def test_erasure_removes_refusals(site):
    ada = site.user("u-1")
    ada.send(b"a private note")
    assert stored(site)[0] == 1
    ada.call("DELETE").raise_for_status()
    assert stored(site)[0] == 0
    if site.db.startswith("sqlite"):
        files = Path(site.db.removeprefix("sqlite:///")).parent.iterdir()
        assert not any(b"a private note" in file.read_bytes() for file in files)


def test_each_day_is_counted_and_the_counts_outlive_tickets_and_players(site):
    site.set_round("cup")
    ada, bob, cy = map(site.sign_up, ("ada", "bob", "cy"))
    ada.play(scoring(7), "cup"), ada.play(scoring(14), "cup")
    overnight, _ = bob.ticket(round="cup")
    site.clock.advance(2 * DAY)
    assert [bob.send(scoring(7), overnight).status_code for _ in "12"] == [201, 200]
    site.send_offline("cup", scoring(7), "u-1").raise_for_status()
    ticket, _ = cy.ticket(round="cup")
    codes = [cy.send(game, ticket).json()["code"] for game in (FORGED, FORGED, b"junk")]
    ada.call("DELETE").raise_for_status()
    with Database(site.db) as database, database.write() as tx:
        tx.execute(delete(schema.tickets))

    days = site.operate("GET", "stats").json()["days"]
    assert [tuple(day.values()) for day in days] == [
        ("2026-03-10", 2, 0, 3, 2, {}),
        ("2026-03-11", 0, 0, 0, 0, {}),
        ("2026-03-12", 3, 1, 1, 2, {codes[0]: 2, codes[2]: 1}),
    ]
    assert [day.players for day in Operator(site.url, OPERATOR_KEY).stats(2)] == [0, 3]
    assert site.admin("stats", "--json", "--days", 3660).rows[:3] == days
    assert f"2 {codes[0]}, 1 {codes[2]}" in site.admin("stats", "--days", 3660).out
