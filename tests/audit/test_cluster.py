"""A real Dask scheduler and worker processes, on loopback."""

import signal
import socket
from datetime import date

import pytest

from benches.audit.cluster import loopback_cluster
from tests.audit import faults
from tests.audit.archives import audit, groups_in, json_lines, season, write_season
from tests.leaderboard.seeding import seed_entries
from tests.support.cli import run


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with loopback_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.start_worker()
        yield cluster


@pytest.mark.parametrize("stage", ["scan", "compare"])
def test_killing_one_of_two_workers_midway_changes_no_result(tmp_path, tiny_tasks, cluster, stage):
    write_season(tmp_path / "season")
    here = audit("season", cwd=tmp_path)
    (tmp_path / "fault.py").write_text(faults.script(stage, after=0 if stage == "compare" else 1))
    doomed = cluster.start_worker("--preload", tmp_path / "fault.py")
    cluster.wait_for_workers(2)

    there = audit("season", "--scheduler", cluster.address, cwd=tmp_path)

    assert doomed.poll() == -signal.SIGKILL
    assert (there.status, there.raw) == (here.status, here.raw)
    assert groups_in(there.rows)
    assert list(tmp_path.glob(".*")) == []


def test_every_kind_of_source_gives_the_same_rows_and_report(tmp_path, tiny_tasks, cluster):
    games = [replay for replay in season()[:100] if replay.game == "wipeout"]
    entries = [(f"player {number}", game) for number, game in enumerate(games)]
    seed_entries(str(tmp_path / "board.db"), entries, puzzle=games[0].puzzle, day=date(2026, 1, 5))
    (tmp_path / "large.jsonl").write_bytes(json_lines(season())[:-9])
    results = []
    for where in ([], ["--scheduler", cluster.address]):
        result = run(
            "audit",
            "--any-puzzle",
            "board.db",
            "large.jsonl",
            "-o",
            "rows.csv",
            *where,
            cwd=tmp_path,
        )
        files = [(tmp_path / name).read_bytes() for name in ("rows.csv", "rows.report.html")]
        results.append((result.status, result.out, files))
    assert results[0] == results[1]
    assert f"{len(games) + 600} replays" in result.out


def test_losing_the_scheduler_ends_the_audit_and_it_resumes_here(tmp_path, tiny_tasks):
    write_season(tmp_path / "season")
    with loopback_cluster(tmp_path) as cluster:
        fault = faults.script("scan", after=2, victim=cluster.scheduler.pid)
        (tmp_path / "fault.py").write_text(fault)
        cluster.start_worker("--preload", tmp_path / "fault.py")
        lost = audit("season", "--scheduler", cluster.address, cwd=tmp_path)
    assert (lost.status, lost.out) == (2, "")
    assert "the scheduler has stopped" in lost.err
    resumed = audit("season", cwd=tmp_path)
    assert "resuming" in resumed.err
    assert resumed.raw == audit("season", cwd=tmp_path).raw


def test_a_scheduler_that_does_not_answer(tmp_path, monkeypatch):
    monkeypatch.setattr("plurisnake.audit.workers._CONNECT_SECONDS", 0.2)
    write_season(tmp_path / "season")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        result = audit("season", "--scheduler", address, cwd=tmp_path)
    assert result.status == 2
    assert f"no Dask scheduler answers at {address}" in result.err


def test_a_databases_password_is_not_sent_to_a_cluster_in_clear_text(tmp_path, monkeypatch):
    monkeypatch.delattr("plurisnake.audit.workers.cluster_workers")
    database = f"postgresql://ada:hunter2@/scores?host={tmp_path}"
    result = run("audit", database, "--scheduler", "head.invalid:8786", cwd=tmp_path)
    assert (result.status, "PGPASSWORD" in result.err, "hunter2" in result.err) == (2, True, False)
