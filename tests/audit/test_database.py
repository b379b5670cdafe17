"""A leaderboard's database, in SQLite and in PostgreSQL."""

import csv
import errno
import socket
import sqlite3
import sys
from contextlib import closing
from datetime import date
from stat import S_IMODE

import pytest

import plurisnake as ps
from plurisnake import screening
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.scores import entries
from tests.audit.archives import audit, groups_in, season
from tests.leaderboard.seeding import seed_entries
from tests.screening.games import PUZZLES, continued, simulated
from tests.support.cli import run

DAY = date(2026, 1, 5)


def seed(url):
    """Entries 1 to 7."""
    game, other = simulated("wipeout", 1), simulated("wipeout", 2)
    entries = [
        ("ada", game),
        ("bob", continued(game, 34, 5).to_json().encode()),
        ("ada", game),
        ("cy", other, other.score + 5),
        ("cy", ps.Replay(ps.Puzzle("wipeout", seed=8), other.moves)),
        ("cy", b"\xc1"),
        ("cy", other),
    ]
    assert seed_entries(url, entries, puzzle=game.puzzle, day=DAY) == [1, 2, 3, 4, 5, 6, 7]
    return other.score


def hidden(url):
    with Database(url) as database, database.read() as tx:
        return [
            entry.id for entry in entries.scan(tx, entries.id_range(tx)) if entry.state == "hidden"
        ]


def test_entries_are_checked_against_their_day_and_their_stored_score(tmp_path, database_url):
    score = seed(database_url)
    result = audit(database_url, cwd=tmp_path)
    assert [(row["index"], row["code"], row.get("copy_of")) for row in result.rows] == [
        (1, "ok", None),
        (2, "ok", 1),
        (3, "ok", None),
        (4, "score_mismatch", None),
        (5, "wrong_puzzle", None),
        (6, "malformed", None),
        (7, "ok", None),
    ]
    assert (result.rows[3]["score"], result.rows[3]["stored_score"]) == (score, score + 5)
    assert 0.8 < result.rows[1]["overlap"] <= 1
    assert result.status == 1
    assert "not checked" not in result.err


def test_it_changes_entries_only_when_asked_and_only_once(tmp_path, database_url):
    seed(database_url)
    audit(database_url, cwd=tmp_path)
    assert hidden(database_url) == []
    assert "Flagged 1 more entry." in audit(database_url, "--flag-copies", cwd=tmp_path).err
    assert hidden(database_url) == []
    assert "Hid 3 more entries." in audit(database_url, "--hide-rejected", cwd=tmp_path).err
    assert hidden(database_url) == [4, 5, 6]
    again = audit(database_url, "--flag-copies", "--hide-rejected", cwd=tmp_path)
    assert "Flagged 0 more entries.\nHid 0 more entries." in again.err


def test_it_finds_the_sources_that_screening_one_by_one_finds(tmp_path, database_url, tiny_tasks):
    index, expected = screening.CopyIndex(), {}
    for name, puzzle in PUZZLES.items():
        games = [
            game for game in season() if game.game == name and ps.verify(game, expect=ps.ANY_PUZZLE)
        ]
        entries = [(f"player {number % 3}", game) for number, game in enumerate(games)]
        ids = seed_entries(database_url, entries, puzzle=puzzle, day=DAY)
        for id, (player, game) in zip(ids, entries, strict=True):
            if flag := index.add(id, player, game):
                expected[id] = [flag.evidence[key] for key in ("earlier", "shared", "overlap")]
    rows = [row for row in audit(database_url, cwd=tmp_path).rows if "copy_of" in row]
    assert {
        row["index"]: [row["copy_of"], row["shared"], row["overlap"]] for row in rows
    } == expected
    assert len(expected) > 30


def interrupted(url, folder, monkeypatch):
    """Verify everything, and stop before the rows are written. Give the work folder."""

    def fill_up(*_, **__):
        raise OSError(errno.ENOSPC, "the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("plurisnake.audit.outputs.Outputs.write_rows", fill_up)
        assert audit(url, cwd=folder).status == 2
    (work,) = folder.glob(".plurisnake-audit-*")
    return work


def change(url, statement):
    with Database(url) as database, database.write() as tx:
        tx.exec_driver_sql(statement)


def test_a_result_is_reused_only_if_its_entries_are_unchanged(tmp_path, database_url, monkeypatch):
    monkeypatch.setattr("plurisnake.audit.partitions.PARTITION_ENTRIES", 4)
    seed(database_url)
    interrupted(database_url, tmp_path, monkeypatch)
    change(database_url, "UPDATE entries SET score = score + 1 WHERE id = 7")
    result = audit(database_url, cwd=tmp_path)
    assert result.rows[6]["code"] == "score_mismatch"
    assert "resuming: 4 replays" in result.err


def test_nor_under_other_thresholds(tmp_path, monkeypatch):
    seed(url := str(tmp_path / "board.db"))
    interrupted(url, tmp_path, monkeypatch)
    run("admin", "set-signal", "wipeout", "no_times", "--silent", "--db", url)
    assert not any("flags" in row for row in audit(url, cwd=tmp_path).rows)


def test_ids_may_have_gaps_of_any_length(tmp_path):
    seed(url := str(tmp_path / "board.db"))
    change(url, "UPDATE counters SET last = 300000000000 WHERE name = 'entries'")
    game = simulated("wipeout", 1)
    (id,) = seed_entries(url, [("eve", game)], puzzle=game.puzzle, day=DAY)
    last = audit(url, cwd=tmp_path).rows[-1]
    assert (last["index"], last["copy_of"]) == (id, 1) == (300_000_000_001, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such modes")
def test_what_comes_from_a_database_is_private(tmp_path, monkeypatch):
    seed(url := str(tmp_path / "board.db"))
    assert S_IMODE(interrupted(url, tmp_path, monkeypatch).stat().st_mode) == 0o700
    (out := tmp_path / "out").mkdir()
    (out / "rows.csv").touch(0o644)
    run("audit", url, "-o", "rows.csv", cwd=out)
    assert {path.name: S_IMODE(path.stat().st_mode) for path in out.rglob("*")} == {
        "rows.csv": 0o600,
        "rows.report.html": 0o600,
        "rows.report.pairs": 0o700,
        "group-1-1.html": 0o600,
    }


def test_a_database_is_known_by_its_content_and_is_not_written(tmp_path):
    (tmp_path / "site").mkdir()
    path = tmp_path / "site/board"
    seed(str(path))
    before = path.read_bytes()
    with closing(sqlite3.connect(path)) as serving:
        serving.execute("SELECT * FROM sqlite_master").fetchall()
        assert (tmp_path / "site/board-wal").exists()
        result = audit("site", "sqlite:///site/board", cwd=tmp_path)
    assert (result.status, len(result.rows)) == (1, 7)
    assert path.read_bytes() == before


def test_a_file_is_grouped_with_an_entry_but_not_blamed(tmp_path):
    seed(str(tmp_path / "board.db"))
    simulated("wipeout", 2).save(tmp_path / "found.json")
    rows = audit("found.json", "board.db", cwd=tmp_path).rows
    assert groups_in(rows) == [[0, 1], [6, 7]]
    assert "copy_of" not in rows[7]


def test_csv_and_report(tmp_path):
    score = seed(str(tmp_path / "board.db"))
    run("audit", "board.db", "-o", "rows.csv", cwd=tmp_path)
    with (tmp_path / "rows.csv").open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [(row["group"], row["copy_of"]) for row in rows[:3]] == [("1", ""), ("1", "1"), ("", "")]
    assert (rows[3]["stored_score"], rows[3]["offset"]) == (str(score + 5), "")
    report = (tmp_path / "rows.report.html").read_text()
    assert report.index("Earlier") < report.index(">ada<") < report.index(">bob<")


@pytest.mark.parametrize("source", ["sqlite:///gone.db", "other.db", "postgresql"])
def test_a_database_that_cannot_be_read_does_not_stop_the_files(tmp_path, source):
    season()[0].save(tmp_path / "game.json")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        if source == "postgresql":
            source = f"postgresql://ada:hunter2@127.0.0.1:{closed.getsockname()[1]}/board"
        result = audit(source, "game.json", cwd=tmp_path)
    assert (result.status, len(result.rows)) == (2, 1)
    assert "Could not be read" in result.err
    assert "hunter2" not in result.err
    assert not (tmp_path / "gone.db").exists()
