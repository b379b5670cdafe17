"""No command makes a database by accident, and a restore undoes no revocation."""

import os
import sqlite3
from contextlib import closing

import pytest

from plurisnake.leaderboard.db import Database, StoreError, engines, settings
from tests.leaderboard.players import bearer, refusal, scoring
from tests.support.cli import run


@pytest.mark.parametrize(
    "call",
    [
        ("daily", "snake", "--crossing"),
        ("set-round", "cup", "--game", "snake"),
        ("set-series", "cup", "--game", "snake"),
        ("schedule", "snake", "today", "--seed", 1),
        ("set-signal", "snake", "copy", "--silent"),
        ("backup", "backup.db"),
    ],
)
def test_a_mistyped_database_is_not_created(tmp_path, call):
    refused = run("admin", *call, "--db", "score.db", cwd=tmp_path)
    assert (refused.status, "admin migrate" in refused.err) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_serve_says_where_it_has_made_a_database(launch, tmp_path):
    assert f"Created a new leaderboard in {tmp_path / 'plurisnake.db'}" in launch().wait().log


def test_a_restore_reuses_no_id_and_revives_no_key(serve, site, tmp_path):
    site.sign_up("ada").play(scoring(7))
    key = site.act("issue-key", "mo").strip()
    said = site.admin("backup", backup := tmp_path / "backup.db").out
    assert said.startswith(f"backed up {Database(site.db).name} to ")
    assert said.endswith(": 1 player, 1 entry\n")
    site.act("revoke-key", "mo")
    lost = site.sign_up("bob")
    players, entries = {1, lost.id}, {1, lost.play(scoring(14))["id"]}

    for name, flags, status in [("restored.db", [], 401), ("moved.db", ["--keep-keys"], 200)]:
        said = run("admin", "load", backup, *flags, "--db", tmp_path / name).out
        assert said.endswith("`admin issue-key`: mo\n") == (status == 401)
        restored = serve(tmp_path / name)
        assert restored.get("/v1/operator/cases", headers=bearer(key)).status_code == status
        assert refusal(lost.at(restored).call("GET")) == (401, "bad_token")
        new = restored.sign_up("cy")
        entry = new.play(scoring(21))["id"]
        assert (new.id in players, entry in entries) == (False, False)
        players.add(new.id), entries.add(entry)


def test_no_commit_or_checkpoint_runs_while_another_process_holds_the_log(tmp_path, monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 0.05)
    with Database(tmp_path / "db", create=True) as database, open(tmp_path / "db-wal") as log:
        with database.write(), pytest.raises(BlockingIOError):
            fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB)
        fcntl.flock(log, fcntl.LOCK_EX)
        with pytest.raises(StoreError, match="locked"), database.write():
            pass
        assert not database._scrub(0)
        fcntl.flock(log, fcntl.LOCK_UN)
        assert database._scrub(0)


def test_the_log_shrinks_once_a_long_reader_has_left(tmp_path):
    def write(value):
        with database.write() as tx:
            settings.put(tx, "filler", value)

    with Database(path := tmp_path / "db", create=True) as database:
        with closing(sqlite3.connect(path)) as reader:
            reader.executescript("BEGIN; SELECT * FROM settings")
            for _ in range(3):
                write(os.urandom(engines.LOG_BYTES // 4).hex())
            assert os.path.getsize(f"{path}-wal") > engines.LOG_BYTES
        write("a"), write("b")
        assert os.path.getsize(f"{path}-wal") <= engines.LOG_BYTES
