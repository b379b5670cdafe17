"""Work that is too long for one transaction goes in batches, between which others may write."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from plurisnake.leaderboard.db.database import Database, Transaction

# How long a batch should keep other writers waiting.
BATCH_SECONDS = 0.01
# Below this a batch is mostly overhead, and a busy machine would make little progress.
SMALLEST_BATCH = 64
FIRST_BATCH = 128


class Batches:
    """Sizes batches by the time that they take, and leaves the lock free as long as it held it."""

    def __init__(self, database: Database, seconds: float = math.inf) -> None:
        self.size = FIRST_BATCH
        self._database = database
        self._deadline = time.monotonic() + seconds
        self._rest = 0.0

    @property
    def has_time(self) -> bool:
        return time.monotonic() < self._deadline

    @contextmanager
    def batch(self) -> Iterator[Transaction]:
        time.sleep(self._rest)
        with self._database.write() as tx:
            started = time.perf_counter()
            yield tx
            worked = time.perf_counter() - started
        self._rest = time.perf_counter() - started
        growth = BATCH_SECONDS / max(worked, BATCH_SECONDS / 2)
        self.size = max(int(self.size * growth), SMALLEST_BATCH)
