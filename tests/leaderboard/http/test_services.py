"""The systemd unit and the Dockerfile, as far as they can be run without systemd and Docker."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from plurisnake.leaderboard.http import connections, worker
from tests.leaderboard.servers import wait_for
from tests.support.cli import run
from tests.support.paths import ROOT

UNIT = (ROOT / "deploy/plurisnake.service").read_text()
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def setting(name):
    return re.search(f"(?m)^{name}=(.*)", UNIT)[1]


def instruction(name):
    return json.loads(re.search(rf"(?m)^{name} .*?(\[.*)", DOCKERFILE)[1])


def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd is not installed")
    unit = tmp_path / "plurisnake.service"
    unit.write_text(UNIT.replace("/opt/plurisnake/current/bin", str(Path(sys.executable).parent)))
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (done.returncode, unit.name in done.stderr) == (0, False), done.stderr


def test_the_units_command_serves_and_has_the_time_and_the_files_that_it_needs(launch):
    _, command, *arguments = shlex.split(setting("ExecStart"))
    assert command == "serve"
    server = launch(*arguments).wait()
    server.process.terminate()
    assert server.process.wait() == 0
    assert int(setting("TimeoutStopSec")) > worker.SHUTDOWN_SECONDS
    assert int(setting("LimitNOFILE")) >= connections.MAX_CONNECTIONS + connections.OTHER_FILES


def test_the_images_command_serves_and_its_health_check_tells_when(launch):
    command, *arguments = instruction("CMD")
    assert (instruction("ENTRYPOINT"), command) == (["plurisnake"], "serve")
    server = launch(*arguments, "--host", "127.0.0.1").wait()
    check = [part.replace("8000", str(server.port)) for part in instruction("HEALTHCHECK")[1:]]
    assert subprocess.run([sys.executable, *check]).returncode == 0
    server.kill()
    assert subprocess.run([sys.executable, *check], capture_output=True).returncode == 1


def test_under_the_unit_libpq_can_read_its_home_folder(postgres, tmp_path, monkeypatch):
    """libpq looks in $HOME for its password file and its TLS files."""
    assert f"Environment=HOME=/var/lib/{setting('StateDirectory')}\n" in UNIT
    assert setting("ProtectHome") == "tmpfs", "a home that is refused, not absent, turns TLS off"
    postgres.execute("postgres", "DROP ROLE IF EXISTS unit", "CREATE ROLE unit LOGIN PASSWORD 'pw'")
    rules = postgres.folder / "data/pg_hba.conf"
    rules.write_text("local all unit scram-sha-256\n" + rules.read_text())
    postgres.run("pg_ctl", "reload", "-D", "data")
    url = postgres.url("postgres").replace("tester", "unit")
    monkeypatch.setenv("HOME", str(tmp_path))
    wait_for(lambda: "password" in run("admin", "log", "--db", url).err)
    (tmp_path / ".pgpass").touch(0o600)
    (tmp_path / ".pgpass").write_text("*:*:*:unit:pw\n")
    assert "password" not in run("admin", "log", "--db", url).err
