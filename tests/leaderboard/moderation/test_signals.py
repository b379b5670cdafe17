"""The signals that need a server's records, and the operator's thresholds."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

import plurisnake as ps
from plurisnake import screening
from plurisnake.client import Operator
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.moderation import copy_keys, leaders
from plurisnake.leaderboard.moderation.screener import Screener
from tests.audit.archives import audit
from tests.leaderboard.players import STRIPED, refusal, scoring, wander, with_times
from tests.leaderboard.seeding import seed_entries
from tests.leaderboard.servers import OPERATOR_KEY
from tests.screening.games import PUZZLES, finished_by_solver, obvious, simulated, with_moves
from tests.support.cli import run


def audited(site, entry, tmp_path):
    rows = audit(site.db, cwd=tmp_path).rows
    return next(row.get("flags", "").split() for row in rows if row["index"] == entry)


def test_a_player_who_lets_the_solver_finish_is_found_over_rounds(site, tmp_path):
    ada = site.sign_up("ada")
    site.operate("PATCH", "signals/wipeout/solver_like", silent=True).raise_for_status()
    entries = []
    for day in range(5):
        puzzle = ps.Puzzle("wipeout", seed=day)
        site.set_round(f"round-{day}", puzzle=puzzle.to_dict())
        game = finished_by_solver(puzzle, obvious(puzzle, day, 18).moves)
        entries.append(ada.play(with_times(game), f"round-{day}")["id"])
        ada.play(with_times(scoring(7 + day)))
    assert site.flags(entries[1]) == {}
    assert site.flags(entries[4])["solver_habit"]["entries"] == entries[:4]
    assert audited(site, entries[4], tmp_path) == ["solver_habit"]


def test_a_rise_from_the_bottom_of_the_field_to_its_top(site, tmp_path):
    for day in range(5):
        site.set_round(f"round-{day}")
        for user in range(20):
            site.send_offline(f"round-{day}", scoring(10 + user), user).raise_for_status()
        best = with_times(scoring(45 if day == 4 else 2))
        entry = site.send_offline(f"round-{day}", best, "ada").json()["id"]
    assert site.flags(entry).keys() == {"sudden_rise"}
    assert audited(site, entry, tmp_path) == ["sudden_rise"]


def test_a_clear_is_too_soon_by_the_players_first_ticket(site, tmp_path):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    quick = scoring(49).replace(times=[300 * move + 40 * (move % 2) for move in range(7)])
    bob.ticket()
    site.clock.advance(600)
    hasty = ada.play(quick)["id"]
    assert site.flags(hasty)["too_soon"]["seconds"] == pytest.approx(1.8)
    assert site.flags(bob.play(quick)["id"]) == {}
    assert audited(site, hasty, tmp_path) == ["too_soon"]


def test_a_ring_that_screening_finds_is_one_case_and_is_not_held(sqlite_site):
    sqlite_site.operate("PUT", "daily/wipeout", hold_top=10).raise_for_status()
    ring = [sqlite_site.sign_up(f"r{number}") for number in range(10)]
    game = wander(ring[0].ticket("wipeout")[1], 1)
    ids = [each.play(with_times(game, each.id))["id"] for each in ring]
    assert "copy" in sqlite_site.flags(ids[-1])
    (case,) = sqlite_site.cases()
    assert sorted([case["player"], *case["group"]]) == [each.id for each in ring]
    assert len(sqlite_site.standings("wipeout")) == 10


def test_admitted_hints_are_flagged(sqlite_site):
    game = with_times(scoring(20)).replace(meta={"hints": 8})
    entry = sqlite_site.sign_up("ada").play(game)["id"]
    assert sqlite_site.flags(entry)["hints"]["hints"] == 8


def screen_all(screener):
    while screener.screen_batch():
        pass


def test_a_leader_who_came_first_is_measured_against_the_field_later(database_url, tmp_path):
    puzzle, day = PUZZLES["wipeout"], date(2026, 1, 5)
    solved = finished_by_solver(puzzle, [0, 13])
    held_back = max(
        (with_moves(solved, solved.moves[:kept]) for kept in range(len(solved.moves))),
        key=lambda game: (not screening.solver_like(game), game.score),
    )
    field = [(f"p{seed}", simulated("wipeout", seed, moves=12)) for seed in range(60)]
    with Database(database_url, create=True) as database:
        competition = replace(competition_in(database), par_effort=0.001)
        screener, raised = Screener(competition), []
        for entries in ([("eve", held_back)], field[:48], field[48:49], field[49:]):
            seed_entries(database_url, entries, puzzle=puzzle, day=day)
            screen_all(screener)
            listed = run("admin", "flags", "--json", "--db", database_url).rows
            raised.append([it["name"] for it in listed if it["kind"] == "solver_outlier"])
        found = leaders.of_round(competition, f"wipeout-{day}", 10)
    assert raised == [[], [], ["eve"], ["eve"]]
    assert (found.field.players, len(found.leaders)) == (61, 10)
    assert [row.times_the_field > 2.5 for row in found.leaders] == [True] + [False] * 9
    assert "solver_outlier" in audit(database_url, cwd=tmp_path).rows[0]["flags"]
    placing, games = screening.Placing(1, 0, 60, 61), [game for _, game in field]
    assert screening.solver_outlier(held_back, placing, games)
    assert screening.solver_outlier(held_back, placing._replace(above=10), games) is None
    assert screening.solver_outlier(held_back, placing, [held_back] * 60) is None


def test_a_round_loses_its_copy_keys_a_week_after_it_closes(database_url, monkeypatch):
    monkeypatch.setattr("plurisnake.leaderboard.db.batches.FIRST_BATCH", 2)
    first, ids = date(2026, 1, 1), []
    # The third round's board is played again in the last.
    for days, seed in ((0, 1), (1, 2), (2, 3), (9, 3)):
        puzzle = ps.Puzzle("wipeout", seed=seed)
        games = [(f"p{n}", obvious(puzzle, 5 * days + n, 30)) for n in range(5)]
        ids.append(seed_entries(database_url, games, puzzle=puzzle, day=first + timedelta(days)))
    with Database(database_url) as database:
        now = datetime(2026, 1, 12, tzinfo=UTC).timestamp()
        competition = replace(competition_in(database), par_effort=0.001, clock=lambda: now)
        screen_all(Screener(competition))
        while copy_keys.prune(competition):
            pass
        with database.read() as tx:
            kept = tx.exec_driver_sql("SELECT DISTINCT entry FROM copy_keys").scalars().all()
    assert sorted(kept) == ids[2] + ids[3]


def test_a_silent_signal_is_measured_and_raises_no_flag_until_it_is_heard(site):
    ada = site.sign_up("ada")
    assert "under 9000" in site.act("set-signal", "snake", "too_fast", "--threshold", 9000)
    site.act("set-signal", "snake", "too_fast", "--silent")
    slow, quick = (scoring(49).replace(times=range(0, 7 * gap, gap)) for gap in (20_000, 5000))
    entries = [ada.play(game)["id"] for game in (slow, quick)]
    assert site.flags(entries[1]) == {}

    rows = site.admin("signals", "snake", "--json").rows
    found = next(row for row in rows if row["kind"] == "too_fast")
    assert (found["threshold"], found["default"], found["silent"]) == (9000, 333, True)
    assert (found["entries"], found["measured"], found["flagged"]) == (2, 2, 1)
    assert (found["percentiles"]["1"], found["percentiles"]["99"]) == (5000, 20_000)
    assert found["farthest"][0] == {"entry": entries[1], "figure": 5000, "flagged": True}
    assert "silent: under 9000" in site.admin("signals").out
    assert "9000" not in site.admin("log").out

    site.act("set-signal", "snake", "too_fast", "--no-silent")
    assert site.flags(ada.play(quick)["id"])["too_fast"]["limit_ms"] == 9000
    site.act("set-signal", "snake", "too_fast", "--reset")
    assert site.flags(ada.play(quick)["id"]) == {}


def test_the_client_sees_copies_that_were_screened_before(sqlite_site):
    site, operator = sqlite_site, Operator(sqlite_site.url, OPERATOR_KEY)
    assert operator.set_signal("snake", "copy", silent=True)["silent"]
    game = wander(STRIPED, 1)
    entries = [site.sign_up(name).play(game)["id"] for name in ("ada", "bob")]
    assert site.flags(entries[1]) == {}
    copies = next(each for each in operator.signals("snake") if each["kind"] == "copy")
    assert [(it["entry"], it["flagged"]) for it in copies["farthest"]] == [(entries[1], True)]
    assert {each["entries"] for each in operator.signals(sample=0)} == {0}


def test_only_the_operator_sees_or_sets_thresholds_and_only_sound_ones(sqlite_site):
    site = sqlite_site
    headers = site.sign_up("ada").headers
    assert site.get("/v1/operator/signals", headers=headers).status_code == 401
    assert site.patch("/v1/operator/signals/snake/copy", json={}).status_code == 401
    for path, form in [
        ("snake/copies", {"silent": True}),
        ("chess/copy", {"silent": True}),
        ("snake/copy", {"threshold": "high"}),
        ("snake/copy", {"treshold": 1}),
    ]:
        assert refusal(site.operate("PATCH", f"signals/{path}", **form)) == (400, "bad_request")
    assert refusal(site.operate("GET", "signals?round=nothing")) == (404, "not_found")
    assert "not a number" in site.admin("set-signal", "snake", "copy", "--threshold", "nan").err
