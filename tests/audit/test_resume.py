import errno
import gzip
import os
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from plurisnake.audit.compare import Bucket, compare
from plurisnake.audit.job import AuditError, Job, work_folder
from tests.audit import faults
from tests.audit.archives import audit, packed, season, write_season
from tests.support.cli import run, spawn

AUDIT = ("audit", "--any-puzzle", "season", "-o", "rows.jsonl", "--workers", 1)


@pytest.fixture
def folder(tmp_path, tiny_tasks):
    write_season(tmp_path / "season")
    return tmp_path


def killed(folder, stage="scan", after=8):
    result = spawn(*AUDIT, cwd=folder, command=faults.command(stage, after))
    assert result.status == -signal.SIGKILL
    assert not (folder / "rows.jsonl").exists()
    (work,) = folder.glob(".plurisnake-audit-*")
    return work


def finish(folder, *options):
    """Run the audit to its end, check its rows, and give how many replays it did not verify."""
    result = run(*AUDIT, *options, cwd=folder)
    assert (folder / "rows.jsonl").read_bytes() == audit("season", cwd=folder).raw
    assert list(folder.glob(".*")) == []
    resumed = re.search(r"resuming: (\d+) replays", result.err)
    return int(resumed[1]) if resumed else 0


@pytest.mark.parametrize("stage", ["scan", "compare"])
def test_a_killed_audit_resumes(folder, stage):
    killed(folder, stage, after=4 if stage == "scan" else 1)
    resumed = finish(folder)
    assert 0 < resumed < 600 if stage == "scan" else resumed == 600


def test_it_resumes_within_a_gzip(tmp_path, tiny_tasks):
    (tmp_path / "season").write_bytes(gzip.compress(packed(season())))
    killed(tmp_path)
    assert 8 * 30 <= finish(tmp_path) < 600


def test_ctrl_c_says_how_to_resume(folder):
    result = spawn(*AUDIT, cwd=folder, command=faults.command("scan", 4, "SIGINT"))
    assert result.status == 130
    assert "the same command resumes" in result.err
    assert finish(folder) > 0


def test_a_file_that_changed_in_between_is_read_again(folder):
    killed(folder, "compare", after=1)
    (folder / "season/00.msgpack").write_bytes(packed(season()[100:150]))
    assert 0 < finish(folder) < 600


def test_so_is_one_that_kept_its_size_and_date(folder):
    killed(folder, "compare", after=1)
    before = (path := folder / "season/00.msgpack").stat()
    path.write_bytes(packed(season()[:50][::-1]))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size
    assert 0 < finish(folder) < 600


def test_work_files_that_a_power_cut_left_short_are_made_again(folder):
    work = killed(folder, "compare", after=1)
    for pattern in ("scan*/games-*", "scan*/result.json", "compare*/marks-0"):
        min(work.glob(pattern)).write_bytes(b"")
    assert 0 < finish(folder) < 600


def test_restart(folder):
    killed(folder)
    assert finish(folder, "--restart") == 0


def test_two_runs_of_one_task_at_once_leave_one_whole_result(tmp_path):
    both_begun = threading.Barrier(2)

    def produce(folder):
        both_begun.wait()
        (folder / "by").write_text(folder.name)
        return folder.name

    with work_folder(tmp_path, "x", False, print) as work, ThreadPoolExecutor(2) as pool:
        job = Job(work, None, True, None)
        results = set(pool.map(job.once, ["task"] * 2, [produce] * 2))
        assert results == {(work / "task/by").read_text()}
        assert sorted(path.name for path in work.iterdir()) == ["lock", "task"]


def test_the_same_audit_cannot_run_twice_at_once(tmp_path):
    with (
        work_folder(tmp_path, "x", False, print),
        pytest.raises(AuditError, match="already running"),
        work_folder(tmp_path, "x", False, print),
    ):
        pass


def test_a_worker_that_cannot_share_the_work_says_why(tmp_path):
    with pytest.raises(AuditError, match="--work a folder that all machines share"):
        Job(tmp_path / "elsewhere", None, True, None).check()
    with pytest.raises(AuditError, match="a worker has plurisnake"):
        Job(tmp_path, None, True, None, version="0.0.1").check()


def test_a_comparison_says_so_before_it_reads_a_folder_that_it_cannot_see(tmp_path):
    with pytest.raises(AuditError, match="--work a folder that all machines share"):
        compare(Job(tmp_path / "elsewhere", None, True, None), {}, Bucket(0, [(0, "scan")], 1))


def test_a_full_disk_is_named_and_the_work_is_kept(folder, monkeypatch):
    def fill_up(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr("plurisnake.audit.compare._write_results", fill_up)
        result = run(*AUDIT, cwd=folder)
    assert result.status == 2
    assert "No space left" in result.err
    assert "the same command resumes" in result.err
    assert finish(folder) == 600
