"""Real servers on loopback: in a thread, which is quick, or in a process, which can be killed."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import httpx
import uvicorn

from tests.leaderboard.databases import free_port
from tests.support.cli import COMMAND

NOON = "2026-03-10T12:00:00"
QUICK_PAR = 0.02
OPERATOR_KEY = "a-key-for-tests-only"


def wait_for(condition, seconds=60):
    """Gives the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{condition} did not come true"
        time.sleep(0.02)
    return value


class Clock:
    """Stands still until it is moved."""

    def __init__(self, utc=NOON):
        self.set(utc)

    def set(self, utc):
        self.now = datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()

    def advance(self, seconds):
        self.now += seconds

    def __call__(self):
        return self.now


@contextmanager
def in_thread(app):
    """Serves an ASGI application, and gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = uvicorn.Config(app, log_config=None, proxy_headers=False, ws="none")
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            wait_for(lambda: server.started)
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


class Process:
    """`plurisnake serve`, in a process group of its own."""

    def __init__(self, folder, *arguments, env=None, command=COMMAND):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = folder / f"server-{self.port}.log"
        self._call = [*command, "serve", "--port", str(self.port), *map(str, arguments)]
        self._options = {"cwd": folder, "env": os.environ | (env or {})}
        self.launch()

    def launch(self):
        with open(self.log_file, "ab") as log:
            self.process = subprocess.Popen(
                self._call, stdout=log, stderr=log, start_new_session=True, **self._options
            )

    def wait(self):
        def answers():
            assert self.process.poll() is None, self.log
            with suppress(httpx.TransportError):
                return httpx.get(f"{self.url}/healthz", verify=False).is_success

        wait_for(answers, 120)
        return self

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    @property
    def log(self):
        return self.log_file.read_text()


def with_clock_file(path):
    """A command for `Process` whose leaderboard reads the time from a file."""
    program = (
        "import functools, pathlib\n"
        "from plurisnake.leaderboard import server\n"
        f"clock = lambda: float(pathlib.Path({str(path)!r}).read_text())\n"
        "server.create_app = functools.partial(server.create_app, clock=clock)\n"
        "from plurisnake.cli import main; main()"
    )
    return (sys.executable, "-c", program)
