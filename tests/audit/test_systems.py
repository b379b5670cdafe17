"""Systems that allow few open files, and work folders on NFS."""

import errno
import os
import sys
from pathlib import Path

from plurisnake.audit.job import Job, work_folder
from tests.audit.archives import audit, packed
from tests.screening.games import simulated
from tests.support.cli import spawn


def test_eight_threads_fit_in_the_open_files_that_macos_allows(tmp_path):
    """Each file is a task, and the last ones copy a game from each of the others."""
    games = [simulated("wipeout", seed, care=0.3) for seed in range(140)]
    (folder := tmp_path / "season").mkdir()
    for number, replays in enumerate([*([game] for game in games), *[games] * 3]):
        (folder / f"{number:03}.msgpack").write_bytes(packed(replays))
    program = """
import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
from plurisnake.audit import partitions
partitions._OPENING_BYTES = partitions.PARTITION_BYTES
from plurisnake.cli import main; main()
"""
    call = ("audit", "--any-puzzle", "season", "-o", "-", "--workers", 8)
    result = spawn(*call, cwd=tmp_path, command=(sys.executable, "-c", program))
    assert result.raw == audit("season", cwd=tmp_path).raw, result.err


def test_a_result_from_another_machine_is_read_though_nfs_remembers_its_absence(
    tmp_path, monkeypatch
):
    """NFS is simulated: a path that was once missing stays so."""
    missing, read_bytes = set(), Path.read_bytes

    def remembering(path):
        if path in missing or not os.path.exists(path):
            missing.add(path)
            raise FileNotFoundError(errno.ENOENT, "remembered", path)
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", remembering)
    with work_folder(tmp_path, "job", restart=False, note=print) as folder:
        job = Job(folder, rows=None, screen=False, expect=None)
        assert job.result("task") is None
        assert job.once("task", lambda _: 7) == job.result("task") == 7
