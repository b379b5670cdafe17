"""Tie-breaks, scaled series, and results that become final."""

import csv
import io

import plurisnake as ps
from plurisnake.client import Operator
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.moderation import backlog
from plurisnake.leaderboard.rounds import catalog
from plurisnake.leaderboard.scores import finals, rankings
from tests.leaderboard.players import OPERATOR, STRIPED, in_links, refusal, scoring, wander
from tests.leaderboard.servers import OPERATOR_KEY, wait_for

TODAY = "snake-2026-03-10"
WIPEOUT = ps.Puzzle("wipeout", seed=7)

TWELVE_IN = {2: in_links(6, 6), 3: in_links(4, 4, 4), 4: in_links(3, 3, 3, 3)}


def rows(site, id, **query):
    found = site.get(f"/v1/rankings/{id}", params=query).raise_for_status().json()["entries"]
    return [(row["rank"], row["name"], row["score"], row["moves"]) for row in found]


def test_fewer_moves_win_wherever_a_rank_is_shown(site):
    ada, bob, cy, dee, eve = map(site.sign_up, ("ada", "bob", "cy", "dee", "eve"))
    games = [(ada, TWELVE_IN[4]), (bob, TWELVE_IN[3]), (cy, TWELVE_IN[3]), (dee, in_links(7))]
    games += [(eve, in_links(2, 2, 2, 2, 2, 3)), (ada, TWELVE_IN[2]), (ada, TWELVE_IN[3])]
    receipts = [who.play(game) for who, game in games]
    assert [each["rank"] for each in receipts] == [1, 1, 1, 4, 1, 2, 2]
    whole = [(1, "eve", 13, 6), (2, "ada", 12, 2), (3, "bob", 12, 3), (3, "cy", 12, 3)]
    whole += [(5, "dee", 7, 1)]
    assert rows(site, TODAY) == whole

    everyone = "1,2,3,4,5"
    for friends in ({}, {"players": everyone}):
        for start in range(1, 5):
            cursor = site.page(limit=start, **friends)["next_cursor"]
            assert rows(site, TODAY, cursor=cursor, **friends) == whole[start:]
        assert rows(site, TODAY, around=bob.id, limit=3, **friends) == whole[1:4]
    assert rows(site, TODAY, players="3,1") == [(1, "ada", 12, 2), (2, "cy", 12, 3)]

    assert cy.call("GET", f"/rounds/{TODAY}").json()["rank"] == 3
    assert [each["rank"] for each in ada.call("GET", "/entries").json()["entries"]] == [
        None,
        2,
        None,
    ]
    bins = site.get(f"/v1/rounds/{TODAY}/spread").json()["bins"]
    assert {each["lowest"]: each["players"] for each in bins if each["players"]} == {
        7: 1,
        12: 3,
        13: 1,
    }
    exported = csv.DictReader(io.StringIO(site.admin("export", TODAY).out))
    assert [
        (int(r["rank"]), r["name"], int(r["score"]), int(r["moves"])) for r in exported
    ] == whole
    assert [rank for rank, _, _ in site.standings(day="all-time")] == [1, 2, 2, 2, 5]

    site.act("hide", receipts[5]["id"])
    assert rows(site, TODAY)[1:4] == [(2, "bob", 12, 3), (2, "cy", 12, 3), (2, "ada", 12, 3)]


def test_a_tie_break_is_chosen_before_play_and_then_fixed(sqlite_site):
    site = sqlite_site
    operator = Operator(site.url, OPERATOR_KEY)
    assert [operator.daily(game).tie_break for game in ("snake", "wipeout")] == ["moves", None]
    assert operator.set_round("plain", STRIPED).tie_break is None
    assert operator.set_round("sharp", STRIPED, tie_break="moves").tie_break == "moves"
    for name, moves in (("ada", 3), ("bob", 2)):
        player = site.sign_up(name)
        player.play(TWELVE_IN[moves], "plain"), player.play(TWELVE_IN[moves], "sharp")
    assert rows(site, "plain") == [(1, "ada", 12, 3), (1, "bob", 12, 2)]
    assert rows(site, "sharp") == [(1, "bob", 12, 2), (2, "ada", 12, 3)]
    assert refusal(site.operate("PUT", "rounds/plain", tie_break="moves")) == (409, "puzzle_fixed")
    assert refusal(site.operate("PUT", "rounds/plain", tie_break="time")) == (400, "bad_request")
    assert (
        site.admin("daily", "snake", "--tie-break", "none", "--json").rows[0]["tie_break"] is None
    )


def test_holds_and_cases_rank_by_the_tie_break(site, unscreened):
    site.set_round("cup", tie_break="moves", hold_top=1)
    ada, bob, cy = map(site.sign_up, ("ada", "bob", "cy"))
    ids = [who.play(TWELVE_IN[n], "cup")["id"] for who, n in ((ada, 2), (bob, 3), (cy, 4))]
    site.plant((ids[1], "solver_like"), (ids[2], "solver_like"))
    assert (bob.states(), cy.states()) == (["ranked"], ["ranked"])
    site.act("hide", ids[0])
    assert (bob.states(), cy.states()) == (["held"], ["held"])


def test_a_series_of_both_games_counts_them_alike_and_may_drop_rounds(site):
    site.set_round("one"), site.set_round("two")
    site.set_round("tiles", puzzle=WIPEOUT.to_dict())
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    ada.play(scoring(49), "one"), ada.play(scoring(10), "two"), bob.play(scoring(21), "one")
    tiles = bob.play(wander(WIPEOUT, 1), "tiles")["score"]

    def totals(**form):
        scale = site.set_series("cup", **form)["scale"]
        return scale, {name: score for _, name, score in site.ranking("cup")}

    assert totals(rounds=["one", "two"]) == ("score", {"ada": 59, "bob": 21})
    in_percent = ("percent", {"ada": 120_408, "bob": 42_857 + tiles})
    assert totals(rounds=["one", "two", "tiles"]) == in_percent
    assert totals(scale="score") == totals(title="Cup") == ("score", {"ada": 59, "bob": 21 + tiles})
    assert totals(scale=None) == in_percent
    assert totals(best=1) == ("percent", {"ada": 100_000, "bob": max(42_857, tiles)})
    bob.play(scoring(48), "two")
    assert site.ranking("cup") == [(1, "ada", 100_000), (2, "bob", 97_959)]
    with Database(site.db) as database:
        columns = rankings.breakdown(competition_in(database), "cup", [ada.id])
    assert columns == {ada.id: {"one": (49, 100_000, True, 1), "two": (10, 20_408, False, 2)}}

    shown = site.admin("set-series", "cup", "--scale", "score", "--best", "none", "--json").rows[0]
    assert (shown["scale"], shown["best"]) == ("score", None)
    assert Operator(site.url, OPERATOR_KEY).set_series("cup", scale="percent", best=2).best == 2
    for form in ({"best": 0}, {"scale": "points"}):
        assert refusal(site.operate("PUT", "series/cup", **form)) == (400, "bad_request")


def test_a_default_scale_follows_a_round_whose_game_changes(sqlite_site):
    site = sqlite_site
    site.set_round("one"), site.set_round("two")
    site.set_series("cup", rounds=["one", "two"])
    site.sign_up("ada").play(scoring(49), "one")
    site.set_round("two", puzzle=WIPEOUT.to_dict())
    wait_for(lambda: site.ranking("cup") == [(1, "ada", 100_000)])
    site.operate("DELETE", "rounds/two").raise_for_status()
    wait_for(lambda: site.ranking("cup") == [(1, "ada", 49)])


def test_only_the_operator_sees_whose_a_row_is(sqlite_site):
    site = sqlite_site
    site.user("u-1", name="ada").play(scoring(14))
    bob = site.sign_up("bob")
    bob.play(scoring(7))
    for path in (f"/v1/rankings/{TODAY}", "/v1/leaderboards/snake/all-time"):
        shown = site.get(path, headers=OPERATOR).json()["entries"]
        assert [row["user"] for row in shown] == ["u-1", None]
        for headers in ({}, bob.headers):
            assert "user" not in site.get(path, headers=headers).text
    assert [row.user for row in Operator(site.url, OPERATOR_KEY).ranking(TODAY)] == ["u-1", None]


def test_a_result_is_final_once_it_is_closed_screened_and_not_held(site, unscreened):
    site.set_round("heat", closes_at="2026-03-10T13:00:00Z", hold_top=3)
    site.set_series("cup", rounds=["heat", "snake-2026-03-11"])
    site.set_series("march", game="snake", to="2026-03-12")
    ada, bob, cy = map(site.sign_up, ("ada", "bob", "cy"))
    ids = [who.play(scoring(7), "heat")["id"] for who in (ada, bob, cy)]
    site.plant((ids[0], "copy"), (ids[1], "copy"))
    paths = {"heat": "rounds/heat", "cup": "series/cup", "march": "series/march"}
    paths |= {"unplayed": "rounds/snake-2026-03-11", "all-time": "series/snake-all-time"}

    with Database(site.db) as database:
        competition = competition_in(database, clock=site.clock)

        def final():
            while finals.announce(competition):
                pass
            return {name for name, path in paths.items() if site.get(f"/v1/{path}").json()["final"]}

        assert not final()
        site.clock.advance(3600)
        site.judge(ada, "clear").raise_for_status()
        site.judge(bob, "ban").raise_for_status()
        assert not final()
        site.act("unban", bob.id)
        with database.write() as tx:
            backlog.finish(tx, ids)
        assert not final()
        site.act("ban", bob.id)
        assert final() == {"heat"}
        site.clock.set("2026-03-12T00:59:59")
        assert final() == {"heat"}
        site.clock.advance(1)
        assert final() == {"heat", "unplayed", "cup"}
        site.clock.set("2026-03-13T01:00:00")
        site.act("hide", ids[2])
        assert final() == {"heat", "unplayed", "cup", "march"}
        assert site.ranking("heat") == [(1, "ada", 7)]
        site.set_series("march", to="2026-03-31")
        assert "march" not in final()


def test_a_round_that_becomes_final_while_it_is_read_is_closed(sqlite_site):
    site = sqlite_site
    site.set_round("heat", closes_at="2026-03-10T13:00:00Z")
    with Database(site.db) as database:
        competition = competition_in(database, clock=site.clock)
        while_open = catalog.read(competition, "heat")
        site.clock.advance(3600)
        finals.announce(competition)
        assert catalog.close_if_due(competition, [while_open])[0].closed
