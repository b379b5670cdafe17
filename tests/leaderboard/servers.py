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
import psutil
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


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    except psutil.NoSuchProcess:
        return True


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
        workers = []
        if self.process.poll() is None:
            workers = self.workers()
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        wait_for(lambda: all(map(has_ended, workers)))

    def workers(self):
        """The processes that hold the port."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                if any(each.laddr.port == self.port for each in child.net_connections()):
                    found.append(child)
        return found

    @property
    def log(self):
        return self.log_file.read_text()


def after_running(program):
    """A command for `Process` that first runs some Python. Its one worker inherits the changes."""
    before = (
        "import multiprocessing; multiprocessing.set_start_method('fork')\n"
        "from plurisnake.leaderboard.http import connections, gate, server, worker\n"
    )
    return (sys.executable, "-c", f"{before}{program}\nfrom plurisnake.cli import main; main()")


def with_clock_file(path):
    """A command for `Process` whose leaderboard reads the time from a file."""
    return after_running(
        "import functools, pathlib, plurisnake.leaderboard as it\n"
        f"clock = lambda: float(pathlib.Path({str(path)!r}).read_text())\n"
        "it.create_app = functools.partial(it.create_app, clock=clock)"
    )
