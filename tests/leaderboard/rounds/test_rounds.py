"""Rounds: their terms, their windows, and what is kept secret."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import plurisnake as ps
from plurisnake import _native
from plurisnake.api.times import exact_time, format_rfc3339
from plurisnake.values import parse_time
from tests.leaderboard.players import STRIPED, Site, refusal, scoring, wander
from tests.leaderboard.servers import Clock

ONE, TWO = "2026-03-10T13:00:00Z", "2026-03-10T14:00:00Z"
BOARD = STRIPED.to_dict()


def put(site, id, **form):
    return site.operate("PUT", f"rounds/{id}", **{"puzzle": BOARD} | form)


def listed(site, **query):
    ids, query = [], query | {"limit": 2}
    while True:
        page = site.get("/v1/rounds", params=query).raise_for_status().json()
        ids += [round["id"] for round in page["rounds"]]
        if page["next_cursor"] is None:
            return ids
        query["cursor"] = page["next_cursor"]


def test_a_round_needs_only_a_puzzle_and_is_ranked_apart_from_the_days(site):
    assert site.set_round("cup") == {
        "id": "cup",
        "title": "cup",
        "game": "snake",
        "day": None,
        "state": "open",
        "final": False,
        "tie_break": None,
        "opens_at": "2026-03-10T12:00:00Z",
        "closes_at": None,
        "attempts": None,
        "time_limit": None,
        "hold_top": None,
        "puzzle": BOARD,
        "fixed": False,
    }
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    ticket = ada.ask_for_ticket(round="cup").json()
    assert (ticket["round"], ticket["day"], ticket["expires_at"]) == ("cup", None, None)
    site.clock.advance(1000 * 86_400)
    entry = ada.send(scoring(7), ticket["ticket"]).json()["id"]
    assert bob.play(scoring(14), "cup")["rank"] == 1
    assert site.ranking("cup") == [(1, "bob", 14), (2, "ada", 7)]
    assert site.ranking("snake-all-time") == []
    assert ada.fetch(entry).is_success
    assert refusal(bob.fetch(entry)) == (403, "day_open")


def test_a_day_is_a_round_and_all_time_a_series(site):
    ada = site.sign_up("ada")
    ada.play(scoring(7))
    ada.play(scoring(14), "snake-2026-03-10")
    for day in ("2026-03-10", "all-time"):
        assert site.get(f"/v1/rankings/snake-{day}").json() == site.page(day=day)
    today = site.get("/v1/rounds/wipeout-2026-03-10").json()
    assert (today["title"], today["day"]) == ("Tile Wipeout, 2026-03-10", "2026-03-10")
    assert (today["state"], today["closes_at"]) == ("open", "2026-03-11T01:00:00Z")
    assert refusal(ada.ask_for_ticket(round="snake-2026-03-11")) == (409, "round_not_open")

    site.clock.set("2026-03-11T00:30:00")
    assert site.get("/v1/rounds/snake-2026-03-10").json()["state"] == "finishing"
    assert refusal(ada.ask_for_ticket(round="snake-2026-03-10")) == (409, "round_not_open")
    for day, has_closed in [("0001-01-01", True), ("9999-12-31", False)]:
        assert bool(site.get(f"/v1/rounds/snake-{day}").json()["puzzle"]) == has_closed


def test_no_puzzle_leaks_before_its_round_opens_or_shows_before_it_closes(site):
    made = site.set_round("cup", puzzle={"game": "wipeout"}, opens_at=ONE, closes_at=TWO)
    site.set_series("season", rounds=["cup", "wipeout-2026-03-11"])
    puzzle = ps.Puzzle(**made["puzzle"])
    tomorrow = site.operate("GET", "rounds/wipeout-2026-03-11").json()["puzzle"]
    early = site.send_offline("cup", ps.Replay(puzzle), "u1").json()["id"]
    ada = site.sign_up("ada")

    def all_that_is_public():
        paths = ["rounds", "rounds?series=season", "series", "series/season", "rankings/cup"]
        paths += ["rounds/cup", "rounds/cup/spread", "rounds/wipeout-2026-03-11"]
        paths += [f"replays/{early}", "players/me/rounds/cup"]
        return "".join(site.get(f"/v1/{path}", headers=ada.headers).text for path in paths)

    for round in ("cup", "wipeout-2026-03-11"):
        for seed in (puzzle.seed, 1):
            guess = {"round": round, "seed": seed}
            refused = site.post("/v1/tickets", json=guess, headers=ada.headers)
            assert refusal(refused) == (409, "round_not_open")
    for moment in ("12:59:59", "13:59:59"):
        site.clock.set(f"2026-03-10T{moment}")
        assert str(puzzle.seed) not in all_that_is_public()
    assert ada.ticket(round="cup")[1] == puzzle
    site.clock.advance(1)
    assert site.get("/v1/rounds/cup").json()["puzzle"] == made["puzzle"]
    assert ada.fetch(early).is_success
    assert str(tomorrow["seed"]) not in all_that_is_public()


def test_a_secret_deal_is_the_same_for_a_retry_and_new_after_removal(sqlite_site):
    def deal(id):
        return sqlite_site.set_round(id, puzzle={"game": "wipeout", "move_limit": 60})["puzzle"]

    first = deal("a")
    assert (first["move_limit"], deal("a")) == (60, first)
    assert sqlite_site.operate("DELETE", "rounds/a").status_code == 204
    assert refusal(sqlite_site.get("/v1/rounds/a")) == (404, "not_found")
    assert len({first["seed"], deal("a")["seed"], deal("b")["seed"]}) == 3


def test_a_new_database_deals_seeds_that_survive_14_digits(sqlite_site):
    site = sqlite_site
    dealt = [site.set_round(f"r{n}", puzzle={"game": "snake"}) for n in range(10)]
    dealt += [site.operate("GET", f"puzzles/wipeout/2030-01-{n}").json() for n in range(10, 30)]
    seeds = [each["puzzle"]["seed"] for each in dealt]
    assert seeds == [float(f"{seed:.14g}") for seed in seeds]
    assert max(seeds) > 10**13

    ada = site.sign_up("ada")
    ticket, puzzle = ada.ticket("wipeout")
    as_lua_writes = ps.Replay(puzzle).to_json().replace(str(puzzle.seed), f"{puzzle.seed:.13e}")
    assert ada.send(as_lua_writes.encode(), ticket).status_code == 201


def test_the_first_ticket_fixes_all_but_the_title_and_the_closing_time(site):
    site.set_round("cup", puzzle={"game": "snake", "seed": 1}, attempts=5)
    made = site.set_round("cup", attempts=2, closes_at=ONE)
    ada = site.sign_up("ada")
    ticket, _ = ada.ticket(round="cup")
    site.clock.advance(60)
    for change in [
        {"puzzle": {"game": "snake", "seed": 1}},
        {"puzzle": {"board": None}},
        {"attempts": 3},
        {"attempts": None},
        {"time_limit": 60},
        {"opens_at": "2026-03-10T12:30:00Z"},
    ]:
        assert refusal(put(site, "cup", **change)) == (409, "puzzle_fixed")
    assert refusal(site.operate("DELETE", "rounds/cup")) == (409, "puzzle_fixed")
    assert site.set_round("cup", title="Cup") == made | {"title": "Cup", "fixed": True}

    site.set_round("cup", closes_at=TWO)
    site.clock.set("2026-03-10T13:30:00")
    assert ada.send(scoring(7), ticket).status_code == 201


def test_what_get_gave_can_be_changed_and_put_back(sqlite_site):
    site = sqlite_site
    site.set_round("later", puzzle={"game": "wipeout"}, opens_at=ONE, attempts=1, hold_top=3)
    site.set_round("played", closes_at=TWO, time_limit=60)
    site.sign_up("ada").play(scoring(7), "played")
    site.set_series("cup", rounds=["later", "played"])
    site.set_series("season", game="snake", to="2026-04-01")
    for path in ("rounds/later", "rounds/played", "series/cup", "series/season"):
        read = site.operate("GET", path) if "rounds" in path else site.get(f"/v1/{path}")
        changed = read.json() | {"title": "New"}
        assert site.operate("PUT", path, **changed).json() == changed


def test_only_null_opens_an_upcoming_round_at_once(sqlite_site):
    sqlite_site.set_round("cup", opens_at=ONE)
    assert sqlite_site.set_round("cup", title="Cup")["opens_at"] == ONE
    assert sqlite_site.set_round("cup", opens_at=None)["state"] == "open"


def test_a_refused_offline_score_makes_no_player(sqlite_site, tmp_path):
    site = sqlite_site
    site.set_round("cup")
    site.set_past_round("over", opens_at="2026-01-01T00:00:00Z", closes_at="2026-01-02T00:00:00Z")
    for round, replay, expected, status in [
        ("cpu", scoring(7), (404, "not_found"), 2),
        ("over", scoring(7), (409, "day_closed"), 1),
        ("cup", scoring(7).replace(score=49), (422, "score_mismatch"), 1),
    ]:
        assert refusal(site.send_offline(round, replay, "u1")) == expected
        assert site.metric(f'plurisnake_submissions_total{{outcome="{expected[1]}"}}') == 1
        replay.save(tmp_path / "game")
        assert site.admin("score", round, "u1", tmp_path / "game").status == status
    assert "no player has" in site.admin("player", "--user", "u1").err
    assert site.send_offline("cup", scoring(7), "u1").status_code == 201


def test_a_round_cannot_close_and_show_its_puzzle_before_it_opens(sqlite_site):
    site = sqlite_site
    site.set_round("cup", opens_at=TWO)
    assert site.send_offline("cup", scoring(7), "u1").status_code == 201
    for closing in (ONE, "now"):
        assert refusal(put(site, "cup", closes_at=closing)) == (400, "bad_request")

    site.set_round("unplayed")
    assert site.set_round("unplayed", closes_at="now")["state"] == "closed"


def test_a_closed_round_never_opens_again_even_for_a_slower_clock(site, serve):
    site.set_round("cup", closes_at=ONE)
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    entry = ada.play(scoring(49), "cup")["id"]
    ticket, _ = bob.ticket(round="cup")
    ahead = serve(site.db, clock=Clock("2026-03-10T13:00:00"))
    assert refusal(put(ahead, "cup", closes_at=TWO)) == (409, "round_closed")
    stolen = ahead.get(f"/v1/replays/{entry}").raise_for_status().content

    assert refusal(put(site, "cup", closes_at=TWO)) == (409, "round_closed")
    assert put(site, "cup", closes_at=ONE).json()["state"] == "closed"
    assert refusal(bob.send(stolen, ticket)) == (403, "bad_ticket")
    assert refusal(bob.ask_for_ticket(round="cup")) == (409, "round_not_open")
    assert refusal(site.send_offline("cup", scoring(49), "u1")) == (409, "day_closed")


def test_a_ticket_is_an_attempt_and_a_lost_answer_costs_nothing(site):
    site.set_round("cup", attempts=2, time_limit=600, closes_at=ONE)
    ada = site.sign_up("ada")
    ada.play(scoring(7), "cup")
    last = ada.ask_for_ticket(round="cup")
    site.clock.advance(599)
    again = ada.ask_for_ticket(round="cup")
    assert (last.status_code, again.status_code, again.json()) == (201, 200, last.json())
    assert last.json()["expires_at"] == "2026-03-10T12:10:00Z"
    progress = {"attempts_used": 2, "attempts_left": 0, "best": 7, "rank": 1, "entry": 1}
    progress |= {"held": False, "appeals": None}
    assert ada.call("GET", "/rounds/cup").json() == progress | {"holds_ticket": True}

    site.clock.advance(1)
    assert refusal(ada.send(scoring(14), last.json()["ticket"])) == (403, "bad_ticket")
    assert refusal(ada.ask_for_ticket(round="cup")) == (409, "no_attempts_left")
    assert ada.call("GET", "/rounds/cup").json() == progress | {"holds_ticket": False}
    site.clock.set("2026-03-10T12:55:00")
    assert site.sign_up("bob").ask_for_ticket(round="cup").json()["expires_at"] == ONE


def test_twenty_requests_at_once_on_two_processes_never_exceed_the_attempts(launch, database_url):
    servers = [launch("--db", database_url, "--no-rate-limit") for _ in range(2)]
    together = threading.Barrier(20)
    with Site(servers[0].wait().url) as one, Site(servers[1].wait().url) as two:
        ada = one.sign_up("ada")

        def ask(number, round):
            together.wait()
            return ada.at((one, two)[number % 2]).ask_for_ticket(round=round)

        for attempts in (1, 3, 7):
            round = one.set_round(f"cup-{attempts}", attempts=attempts)["id"]
            with ThreadPoolExecutor(20) as pool:
                answers = list(pool.map(ask, range(20), [round] * 20))
            statuses = sorted(answer.status_code for answer in answers)
            assert statuses == [200] * (20 - attempts) + [201] * attempts
            assert len({answer.json()["ticket"] for answer in answers}) == attempts


def test_the_threats_to_a_day_fail_in_a_round_too(site):
    site.set_round("cup")
    site.set_round("other", puzzle={"game": "wipeout", "seed": 1})
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    ticket, _ = ada.ticket(round="cup")
    for who, replay, code, expected in [
        (ada, scoring(7).replace(score=49), ticket, (422, "score_mismatch")),
        (ada, scoring(7), ada.ticket(round="other")[0], (422, "wrong_puzzle")),
        (ada, scoring(7).replace(times=[6000]), ticket, (422, "bad_times")),
        (bob, scoring(7), ticket, (403, "bad_ticket")),
    ]:
        assert refusal(who.send(replay, code)) == expected
    ada.send(scoring(49), ticket).raise_for_status()
    assert refusal(ada.send(scoring(14), ticket)) == (409, "ticket_used")
    game = wander(ps.Puzzle("wipeout", seed=1), 1)
    source = ada.play(game, "other")["id"]
    assert site.flags(bob.play(game, "other")["id"])["copy"]["earlier"] == source
    for round, copies in [("other", 1), ("cup", 0)]:
        assert len(site.admin("flags", "--round", round, "--kind", "copy", "--json").rows) == copies


def test_an_entry_counts_nowhere_until_its_round_opens(site):
    site.set_round("cup", opens_at=ONE)
    site.set_series("season", rounds=["cup"])
    site.stripe("2100-01-01")
    for round in ("cup", "snake-2100-01-01"):
        receipt = site.send_offline(round, scoring(14), "u1")
        assert (receipt.status_code, receipt.json()["rank"]) == (201, None)
    site.act("ban", 1), site.act("unban", 1)
    rankings = ("cup", "season", "snake-2100-01-01", "snake-all-time")
    assert [site.ranking(id) for id in rankings] == [[]] * 4
    assert refusal(put(site, "cup", opens_at=TWO)) == (409, "puzzle_fixed")

    site.clock.set("2026-03-10T13:00:00")
    assert site.sign_up("ada").play(scoring(14), "cup")["rank"] == 1
    tied = [(1, "Player 1", 14), (1, "ada", 14)]
    assert [site.ranking(id) for id in rankings] == [tied, tied, [], []]
    site.clock.set("2100-01-01T00:00:00")
    assert site.ranking("snake-all-time") == [(1, "Player 1", 14)]


def test_the_pattern_shapes_the_days_that_have_no_puzzle_stored(site):
    before = site.operate("GET", "puzzles/wipeout/2026-03-11").json()["puzzle"]
    assert "wipeout-2026-03-10" in listed(site)
    form = {"puzzle": {"move_limit": 60}, "attempts": 1, "time_limit": 900, "hold_top": 10}
    pattern = site.operate("PUT", "daily/wipeout", **form).json()
    assert site.operate("GET", "daily/wipeout").json() == pattern
    assert site.operate("PUT", "daily/wipeout", **pattern).json() == pattern

    ada = site.sign_up("ada")
    ticket, puzzle = ada.ticket("wipeout")
    assert puzzle.move_limit == 60
    ada.send(ps.Replay(puzzle), ticket).raise_for_status()
    assert refusal(ada.ask_for_ticket("wipeout")) == (409, "no_attempts_left")
    assert site.operate("GET", "rounds/wipeout-2026-03-10").json()["hold_top"] == 10
    assert site.operate("GET", "puzzles/wipeout/2026-03-11").json()["puzzle"] == before
    site.operate("DELETE", "rounds/wipeout-2026-03-11").raise_for_status()
    after = site.operate("GET", "puzzles/wipeout/2026-03-11").json()["puzzle"]
    assert after == before | {"move_limit": 60}

    for keys in ({"seed": 7}, {"crossing": True}, {"game": "snake"}, {"move_limit": 0}):
        assert site.operate("PUT", "daily/wipeout", puzzle=keys).status_code == 400
    assert refusal(site.operate("PUT", "daily/chess", attempts=1)) == (404, "not_found")


def test_the_list_says_what_there_is_to_play(site):
    site.set_past_round("old", opens_at="2026-01-01T00:00:00.25Z", closes_at="2026-01-02T00:00:00Z")
    site.set_round("later", opens_at="2026-03-10T15:00:00+01:00")
    for id in ("a", "b", "c"):
        site.set_round(id, puzzle={"game": "wipeout"})
    site.set_series("pack", rounds=["b", "old", "wipeout-2026-03-10"])
    site.stripe("2026-03-11")
    today = ["wipeout-2026-03-10", "snake-2026-03-10"]
    assert listed(site) == ["later", "c", "b", "a", *today, "old"]
    assert listed(site, state="open") == ["c", "b", "a", *today]
    assert listed(site, state="upcoming") + listed(site, state="closed") == ["later", "old"]
    assert listed(site, game="snake") == ["later", today[1], "old"]
    assert listed(site, series="pack") == ["b", today[0], "old"]
    assert listed(site, series="wipeout-all-time") == today[:1]
    assert site.get("/v1/rounds/later").json()["opens_at"] == TWO
    (old,) = site.get("/v1/rounds?state=closed").json()["rounds"]
    assert (old["opens_at"], old["puzzle"]) == ("2026-01-01T00:00:00.250000Z", BOARD)


def test_friends_are_ranked_among_themselves(site):
    site.set_round("cup")
    site.set_series("season", rounds=["cup"])
    for number, score in enumerate([49, 7, 21, 7, 35, 2], 1):
        site.sign_up(f"p{number}").play(scoring(score), "cup")
    friends = {"players": "6,4,3,2,99,3"}
    whole = [(1, "p3", 21), (2, "p2", 7), (2, "p4", 7), (4, "p6", 2)]
    for id in ("cup", "season"):
        assert site.ranking(id, **friends) == whole
        cursor = site.get(f"/v1/rankings/{id}", params=friends | {"limit": 2}).json()["next_cursor"]
        assert site.ranking(id, cursor=cursor, **friends) == whole[2:]
        assert site.ranking(id, around=6, limit=3, **friends) == whole[1:]
    assert refusal(site.get("/v1/rankings/cup?players=2&around=1")) == (404, "not_found")
    for players in ("", "1,", "a", ",".join(["1"] * 501)):
        assert refusal(site.get(f"/v1/rankings/cup?players={players}")) == (400, "bad_request")


def test_the_spread_counts_each_players_best_once(site):
    path = "/v1/rounds/snake-2026-03-10/spread"
    assert site.get(path).json() == {"players": 0, "bins": []}
    for number, scores in enumerate([[2, 49], [48], [7], [3, 7]]):
        player = site.sign_up(f"p{number}")
        for score in scores:
            player.play(scoring(score))
    spread = site.get(path).json()
    assert (spread["players"], len(spread["bins"])) == (4, 22)
    assert [bin for bin in spread["bins"] if bin["players"]] == [
        {"lowest": 6, "highest": 7, "players": 2},
        {"lowest": 48, "highest": 49, "players": 2},
    ]


def test_a_ticket_request_that_cannot_be_met_is_refused(sqlite_site):
    site = sqlite_site
    site.set_round("cup", attempts=1)
    ada = site.sign_up("ada")

    def ask(**form):
        return site.post("/v1/tickets", json=form, headers=ada.headers)

    for form in [
        {},
        {"round": 7},
        {"round": "cup", "game": "wipeout"},
        {"round": "cup", "day": "today"},
        {"game": "snake", "day": "2026-03-09"},
        {"game": "snake", "seed": 7},
        {"game": "snake", "crossing": True},
        {"game": "wipeout", "puzzle": {"move_limit": 1000}},
        {"game": "wipeout", "puzzle": BOARD},
        {"game": "wipeout", "puzzle": "easy"},
    ]:
        assert refusal(ask(**form)) == (400, "bad_request"), form
    for round in ("nothing", "snake-all-time", "snake-2026-02-30", "\0"):
        assert refusal(ask(round=round)) == (404, "not_found")
    for form in [
        {"game": "snake", "day": "2026-03-10", "puzzle": BOARD, "client": [1]},
        {"game": "wipeout", "day": "today", "move_limit": 100},
        {"round": "cup", "game": "snake"},
    ]:
        assert ask(**form).status_code == 201


def test_a_senseless_round_is_refused_with_its_cause(sqlite_site):
    site = sqlite_site
    site.set_series("season", game="snake")
    for id, form, cause in [
        ("Cup", {}, "a-z"),
        ("c" * 65, {}, "1 to 64"),
        ("snakes", {}, "reserved"),
        ("wipeout-2030-01-01", {}, "reserved"),
        ("cup", {"title": " "}, "title"),
        ("cup", {"title": "a\0"}, "NUL"),
        ("cup", {"atempts": 1}, "atempts"),
        ("cup", {"attempts": 0}, "attempts"),
        ("cup", {"attempts": True}, "attempts"),
        ("cup", {"time_limit": 2**31}, "time_limit"),
        ("cup", {"opens_at": "2026-03-10T13:00:00"}, "zone"),
        ("cup", {"opens_at": "9999-12-31T23:59:59-01:00"}, "opens_at"),
        ("cup", {"closes_at": 1773147600}, "closes_at"),
        ("cup", {"opens_at": TWO, "closes_at": ONE}, "close after it opens"),
        ("cup", {"puzzle": None}, "puzzle"),
        ("cup", {"puzzle": {"game": "snake", "move_limit": 5}}, "move_limit"),
        ("cup", {"puzzle": {"game": "snake", "board": ""}}, "board"),
    ]:
        response = put(site, id, **form)
        assert (response.status_code, cause in response.json()["message"]) == (400, True), form
    assert refusal(put(site, "season")) == (409, "id_taken")
    for path in ("rounds/cup", "rankings/cup", "series/cup", "rounds/season", "rankings/%00"):
        assert refusal(site.get(f"/v1/{path}")) == (404, "not_found")
    assert refusal(site.send_offline("cup", scoring(7), "u1")) == (404, "not_found")


def test_admin_runs_a_tournament(sqlite_site, tmp_path):
    site = sqlite_site
    site.clock.set("2100-01-01T00:00:00")
    board = ("--game", "snake", "--board", STRIPED.board)
    site.act(
        "set-round", "one", *board, "--attempts", 1, "--time-limit", "none", "--title", "\x1b[2JOne"
    )
    site.act("set-round", "two", "--game", "wipeout", "--move-limit", 60, "--time-limit", 900)
    site.act("set-round", "two", "--time-limit", "none", "--closes-at", "2101-01-01 00:00:00Z")
    (two,) = site.admin("rounds", "two", "--json").rows
    assert two == site.operate("GET", "rounds/two").json()
    assert (two["time_limit"], two["puzzle"]["move_limit"]) == (None, 60)
    assert r"\x1b[2JOne" in site.admin("rounds").out

    scoring(14).save(game := tmp_path / "game.txt")
    assert site.admin("score", "one", "u1", game).out.startswith("accepted as entry 1: score 14")
    assert site.admin("score", "two", "u1", game).status == 1
    site.act("set-series", "cup", "one", "two")
    assert site.ranking("cup") == [(1, "Player 1", 28_571)]
    assert [row["user"] for row in site.admin("export", "cup", "--json").rows] == ["u1"]
    site.act("remove-round", "two")
    assert site.admin("series", "cup", "--json").rows[0]["rounds"] == ["one"]
    site.act("set-series", "cup", "--game", "snake", "--from", "2026-01-01")
    site.act("remove-series", "cup")
    assert "cup" not in site.admin("series").out

    site.act("daily", "snake", "--crossing", "--attempts", 2, "--time-limit", "none")
    pattern = json.loads(site.act("daily", "snake", "--time-limit", 60, "--json"))
    assert (pattern["puzzle"]["crossing"], pattern["attempts"]) == (True, 2)
    token = site.admin("token", "u1", "--keep-others").out.strip()
    assert site.get("/v1/players/me", headers={"Authorization": f"Bearer {token}"}).is_success


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (("set-round", "new"), "needs a game"),
        (("set-round", "new", "--seed", 1), "needs a game"),
        (("set-round", "new", "--game", "snake", "--attempts", "0"), "--attempts: 0 is too small"),
        (("set-round", "new", "--game", "snake", "--opens-at", "2030-01-01"), "zone"),
        (("set-series", "new"), "either rounds, or a game"),
        (("set-series", "new", "nothing"), "no round 'nothing'"),
        (("daily", "snake", "--seed", 1), "options alone"),
        (("export", "snake"), "needs its DAY"),
        (("flags", "--round", "nothing"), "no round"),
    ],
)
def test_admin_names_what_is_wrong(sqlite_site, call, cause):
    result = sqlite_site.admin(*call)
    assert (result.status, cause in result.err) == (2, True), result.err


def test_every_option_of_the_latest_rules_reaches_a_ticket(sqlite_site):
    site = sqlite_site
    site.clock.advance(86_400)
    ada = site.sign_up("ada")
    for game in _native.GAMES:
        name, options = game["name"], {}
        for option in game["options"]:
            values = option["schema"].get("enum") or [option["schema"].get("minimum"), True, False]
            options[option["key"]] = next(v for v in values if v not in (None, option["default"]))
        site.set_round(f"hard-{name}", puzzle={"game": name, **options})
        site.operate("PUT", f"daily/{name}", puzzle=options).raise_for_status()
        for round in (f"hard-{name}", None):
            ticket, puzzle = ada.ticket(name, round)
            assert puzzle == ps.Puzzle(name, seed=puzzle.seed, **options)
            assert ada.send(ps.Replay(puzzle), ticket).status_code == 201


OFFSETS = st.sampled_from(["Z", "z", "+23:59", "-05:30", "+24:00", "+00:60", "", "\n"])


@given(st.builds("{}{}".format, st.datetimes(), OFFSETS) | st.text("0123456789-+:.TZ ٣"))
@example("0001-01-01T00:00:00Z")
@example("9999-12-31T23:59:59+00:01")
@example("2026-03-10t12:00:00.1234567z")
def test_a_time_is_refused_or_is_spelt_so_that_it_reads_the_same(text):
    try:
        moment = parse_time(text)
    except ValueError as error:
        assert str(error).startswith(("'", '"'))
    else:
        seconds = moment.timestamp()
        assert parse_time(format_rfc3339(exact_time(seconds))).timestamp() == seconds
        assert float(f"{seconds:.6f}") == seconds
