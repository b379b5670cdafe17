"""A real Dask scheduler and worker processes on loopback, for the benchmark and the tests."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

from distributed import Client

_DASK = (sys.executable, "-m", "dask")
_ON_LOOPBACK = ("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard")
_START_SECONDS = 120


class Cluster:
    def __init__(self, folder):
        self._folder = folder
        self._processes = []
        self.scheduler = None
        self.address = None

    def start_scheduler(self):
        contact = self._folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", contact)
        deadline = time.monotonic() + _START_SECONDS
        while not self.address:
            try:
                self.address = json.loads(contact.read_text())["address"]
            except (OSError, ValueError):
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.1)

    def start_worker(self, *options):
        """Start a worker with no nanny, so that it stays dead when it is killed."""
        return self._start("worker", self.address, "--no-nanny", "--nthreads", "1", *options)

    def wait_for_workers(self, count):
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, _START_SECONDS)

    def stop(self):
        for process in reversed(self._processes):
            process.kill()
            process.wait()

    def _start(self, *arguments):
        with (self._folder / f"dask-{len(self._processes)}.log").open("wb") as log:
            command = [*_DASK, *map(str, arguments), *_ON_LOOPBACK]
            self._processes.append(subprocess.Popen(command, cwd=self._folder, stderr=log))
        return self._processes[-1]


@contextmanager
def loopback_cluster(folder):
    """A scheduler, to which the caller adds workers. Its logs go to `folder`."""
    cluster = Cluster(folder)
    try:
        cluster.start_scheduler()
        yield cluster
    finally:
        cluster.stop()
