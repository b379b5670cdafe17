"""The audit runs every signal. The leaderboard's test_signals.py has those over days."""

import csv
from datetime import date

import plurisnake as ps
from plurisnake import screening
from tests.audit.archives import audit, groups_found_one_by_one, groups_in, packed, write_season
from tests.leaderboard.seeding import seed_entries
from tests.screening.games import PUZZLES, continued, finished_by_solver, obvious, simulated
from tests.support.cli import run


def suspects(name):
    game = simulated(name, 1, moves=21)
    uneven = [1000 * move * move for move in range(21)]
    return [
        game.replace(times=uneven),
        game.replace(times=range(0, 21_000, 1000)),
        game.replace(times=[time // 1000 for time in uneven]),
        finished_by_solver(PUZZLES[name]),
    ]


def test_files_get_the_flags_that_screening_gives(tmp_path):
    games = suspects("wipeout") + suspects("snake")
    (tmp_path / "games.msgpack").write_bytes(packed(games))
    expected = [
        " ".join(
            it.kind for it in [*screening.timing_flags(game), screening.solver_like(game)] if it
        )
        for game in games
    ]
    assert expected == ["", "even_pace", "too_fast", "no_times solver_like"] * 2
    result = audit("games.msgpack", cwd=tmp_path)
    assert [row.get("flags", "") for row in result.rows] == expected
    assert "2 solver_like" in result.err
    assert result.status == 0

    run("audit", "--any-puzzle", "games.msgpack", "-o", "rows.csv", cwd=tmp_path)
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text("utf-8-sig").splitlines()))
    assert [row["flags"] for row in rows] == expected
    assert [row["group"] for row in rows[:4]] == ["1", "1", "1", ""]
    assert "no_times, solver_like" in (tmp_path / "rows.report.html").read_text()
    assert not any(
        "flags" in row for row in audit("games.msgpack", "--no-screen", cwd=tmp_path).rows
    )


def test_a_database_is_judged_by_its_own_thresholds_and_flagged_on_request(tmp_path, database_url):
    games = [(f"player {at}", game) for at, game in enumerate(suspects("snake"))]
    seed_entries(database_url, games, puzzle=PUZZLES["snake"], day=date(2026, 1, 5))
    for kind in ("no_times", "copy"):
        assert (
            run("admin", "set-signal", "snake", kind, "--silent", "--db", database_url).status == 0
        )
    assert "Flagged 3 more entries" in audit(database_url, "--flag-all", cwd=tmp_path).err
    flags = run("admin", "flags", "--json", "--db", database_url).rows
    assert [flag["kind"] for flag in flags] == ["solver_like", "too_fast", "even_pace"]
    assert flags[0]["evidence"]["suspect_moves"]
    assert "Flagged 0 more" in audit(database_url, "--flag-all", cwd=tmp_path).err


def test_copies_are_weighed_by_a_field_that_spans_many_tasks(tmp_path, tiny_tasks):
    puzzle = ps.Puzzle("snake", seed=201)
    common = obvious(puzzle, 999, 60)
    # None has enough of the game to copy it, but together they make its opening common.
    games = [continued(common, kept, 40, seed) for kept in range(4, 15) for seed in range(6)]
    short = continued(common, 18, 0)
    assert screening.overlap(short, short).is_copy
    games += [short, short, *[simulated("wipeout", 1)] * 2]
    (tmp_path / "day.msgpack").write_bytes(packed(games))
    found = groups_in(audit("day.msgpack", cwd=tmp_path).rows)
    assert found == groups_found_one_by_one(tmp_path / "day.msgpack")
    assert [68, 69] in found
    assert not any({66, 67} <= set(group) for group in found)


def test_an_index_that_spills_to_disk_gives_the_same_rows(tmp_path, tiny_tasks, monkeypatch):
    write_season(tmp_path / "season")
    in_memory = audit("season", cwd=tmp_path)
    monkeypatch.setattr("plurisnake.audit.compare.SHARD_BYTES", 1000)
    monkeypatch.setattr("plurisnake.audit.shared_keys._BUFFERED_KEYS", 100)
    assert audit("season", cwd=tmp_path).raw == in_memory.raw
    assert groups_in(in_memory.rows)
