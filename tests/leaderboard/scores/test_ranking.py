"""Scores, ranks and paging."""

import random
import threading

import pytest

from tests.leaderboard.players import refusal, scoring


def walk(site, day="today", limit=3):
    rows, query = [], {}
    while True:
        page = site.page(day=day, limit=limit, **query)
        rows += page["entries"]
        if page["next_cursor"] is None:
            return rows
        query = {"cursor": page["next_cursor"]}


def test_a_sole_entry_that_scores_0_has_rank_1(site):
    ada = site.sign_up("ada")
    receipt = ada.play(scoring(0))
    assert receipt == {"id": 1, "score": 0, "rank": 1, "best": 0}
    row = {"rank": 1, "player": ada.id, "name": "ada", "score": 0, "id": 1}
    assert site.page() == {"entries": [row | {"moves": 0}], "next_cursor": None}
    assert site.page(day="all-time")["entries"] == [row | {"id": None}]


def test_a_board_shows_each_players_best_and_keeps_every_replay(site):
    ada = site.sign_up("ada")
    receipts = [ada.play(scoring(score)) for score in (10, 30, 20)]
    assert [(each["score"], each["best"]) for each in receipts] == [(10, 10), (30, 30), (20, 30)]
    assert [(row["score"], row["id"]) for row in site.page()["entries"]] == [
        (30, receipts[1]["id"])
    ]
    assert [ada.fetch(each["id"]).status_code for each in receipts] == [200] * 3


def test_equal_scores_share_a_rank_and_keep_their_order_of_arrival(site):
    cy, bob, ada = map(site.sign_up, ("cy", "bob", "ada"))
    assert [who.play(scoring(n))["rank"] for who, n in [(cy, 5), (ada, 9), (bob, 9)]] == [1, 1, 1]
    ada.play(scoring(9, backwards=True))
    assert cy.play(scoring(2))["rank"] == 3
    for day in ("today", "all-time"):
        assert site.standings(day=day) == [(1, "ada", 9), (1, "bob", 9), (3, "cy", 5)]


def test_all_time_sums_the_daily_bests_of_one_game(site):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    ada.play(scoring(10)), ada.play(scoring(20)), bob.play(scoring(30))
    site.clock.advance(24 * 3600)
    site.stripe()
    ada.play(scoring(14)), ada.play(scoring(4))
    assert site.standings(day="all-time") == [(1, "ada", 34), (2, "bob", 30)]
    assert site.standings(day="2026-03-10") == [(1, "bob", 30), (2, "ada", 20)]
    assert site.standings("wipeout", "all-time") == []


def test_pages_and_neighbourhoods_are_slices_of_the_whole_board(site):
    scores = [7, 9, 7, 0, 7, 21, 7, 9, 2, 7]
    for number, score in enumerate(scores):
        site.sign_up(f"p{number}").play(scoring(score))
    for day in ("today", "all-time"):
        whole = site.page(day=day)["entries"]
        assert [row["rank"] for row in whole] == [1, 2, 2, 4, 4, 4, 4, 4, 9, 10]
        for limit in (1, 3, 5, 10):
            assert walk(site, day, limit) == whole
        for place, row in enumerate(whole):
            start = min(max(place - 2, 0), len(whole) - 5)
            page = site.page(day=day, around=row["player"], limit=5)
            assert page["entries"] == whole[start : start + 5]
            rest = page["next_cursor"] and site.page(day=day, cursor=page["next_cursor"])["entries"]
            assert (rest or []) == whole[start + 5 :]


def test_paging_during_writes_repeats_no_replay_id(site):
    players = [site.sign_up(f"p{number}") for number in range(12)]
    for player in players:
        player.play(scoring(2))
    chance = random.Random(1)

    def improve():
        for score in range(3, 50):
            chance.choice(players).play(scoring(score))

    writer = threading.Thread(target=improve)
    writer.start()
    seen = set()
    while writer.is_alive():
        rows = walk(site, limit=2)
        ids = [row["id"] for row in rows]
        assert len(ids) == len(set(ids))
        assert [row["score"] for row in rows] == sorted(
            (row["score"] for row in rows), reverse=True
        )
        seen.add(tuple(ids))
    assert len(seen) > 1


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("chess/today", (404, "not_found")),
        ("snake/yesterday", (404, "not_found")),
        ("snake/2026-02-30", (404, "not_found")),
        ("snake/2026-03-10T12:00", (404, "not_found")),
        ("snake/today?around=99", (404, "not_found")),
        ("snake/today?limit=0", (400, "bad_request")),
        ("snake/today?limit=1001", (400, "bad_request")),
        ("snake/today?cursor=x", (400, "bad_request")),
        ("snake/today?cursor=1-1&around=1", (400, "bad_request")),
        (f"snake/today?around={2**70}", (400, "bad_request")),
    ],
)
def test_a_wrong_question_about_a_board_is_named(sqlite_site, path, expected):
    assert refusal(sqlite_site.get(f"/v1/leaderboards/{path}")) == expected


def test_any_real_date_has_a_board(site):
    for day in ("0001-01-01", "9999-12-31"):
        assert site.page(day=day) == {"entries": [], "next_cursor": None}
        assert site.get(f"/boards/snake/{day}").status_code == 200
