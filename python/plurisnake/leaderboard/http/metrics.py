"""Prometheus metrics. Labels come from fixed sets, never from what a client sent."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector

from plurisnake.leaderboard.db import Database, StoreError, Transaction

# When this names a folder, prometheus_client adds up the figures of every worker.
SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
SECONDS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10)
GROUP_SIZES = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512)


class Gauge(NamedTuple):
    """A figure that is read from the database at each scrape."""

    name: str
    help: str
    read: Callable[[Transaction], int]


class _OfAllWorkers:
    """The folder may be a host's, whose own metrics are not ours to publish."""

    def collect(self) -> Iterator[Metric]:
        shared = MultiProcessCollector(None).collect()  # type: ignore[no-untyped-call]
        return (metric for metric in shared if metric.name.startswith("plurisnake_"))


class Metrics:
    def __init__(self, database: Database | None, gauges: Sequence[Gauge]) -> None:
        self._database = database
        self._gauges = gauges
        self._registry = registry = CollectorRegistry()
        seconds = Histogram(
            "plurisnake_request_seconds",
            "Requests, by route and status, and the time that they took.",
            ["route", "status"],
            buckets=SECONDS,
            registry=registry,
        )
        submissions = Counter(
            "plurisnake_submissions",
            "Scores sent: accepted, retry, or the code of the refusal.",
            ["outcome"],
            registry=registry,
        )
        self.requests = cache(seconds.labels)
        self.submissions = cache(submissions.labels)
        self.group_size = Histogram(
            "plurisnake_commit_group_size",
            "How many scores shared a commit.",
            buckets=GROUP_SIZES,
            registry=registry,
        )

    def render(self) -> bytes:
        counted = _OfAllWorkers() if os.environ.get(SHARED_FOLDER_VARIABLE) else self._registry
        return generate_latest(counted) + generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        """What the database says now."""
        if self._database is None:
            return
        values = None
        with suppress(StoreError), self._database.read() as tx:
            values = [(name, help, read(tx)) for name, help, read in self._gauges]
        yield GaugeMetricFamily(
            "plurisnake_database_up", "Whether the database answers.", values is not None
        )
        yield from (GaugeMetricFamily(*each) for each in values or ())
