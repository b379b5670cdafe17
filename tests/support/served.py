"""Runs `plurisnake view` or `plurisnake play` as a real process."""

import os
import signal
import subprocess

import pytest

from tests.support.cli import COMMAND


class Served:
    def __init__(self, args, cwd):
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, args), "--no-browser"],
            cwd=cwd,
            env=os.environ | {"XDG_CACHE_HOME": f"{cwd}-cache"},
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # A test run in the background ignores Ctrl-C, and would pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.url = self.process.stdout.readline().strip()
        assert self.url, self.process.stderr.read()

    def stop(self, how=signal.SIGINT):
        """End it, by default with Ctrl-C. Gives its status, and what else it printed."""
        self.process.send_signal(how)
        out, err = self.process.communicate(timeout=60)
        return self.process.returncode, out, err


@pytest.fixture
def serve(tmp_path):
    """Starts a command in `tmp_path`."""
    started = []

    def start(*args):
        started.append(Served(args, tmp_path))
        return started[-1]

    yield start
    for served in started:
        if served.process.poll() is None:
            served.stop(signal.SIGKILL)
