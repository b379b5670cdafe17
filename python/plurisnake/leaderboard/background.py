"""Work that a server does beside its requests."""

import atexit
import logging
import threading
from collections.abc import Callable

from plurisnake.leaderboard.db import StoreError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2.0
STOP_SECONDS = 10.0


class Worker:
    """Calls `step` on a thread: at once if it gave True, and otherwise after `idle_seconds`."""

    def __init__(self, name: str, step: Callable[[], object], idle_seconds: float) -> None:
        self._name = name
        self._step = step
        self._idle_seconds = idle_seconds
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        if self._thread is None:
            self._stopping.clear()
            self._thread = threading.Thread(target=self._run, name=self._name, daemon=True)
            self._thread.start()
            # Mounted apps get no lifespan events.
            atexit.register(self.stop)

    def stop(self) -> None:
        if thread := self._thread:
            self._stopping.set()
            thread.join(STOP_SECONDS)
            self._thread = None
            atexit.unregister(self.stop)

    def _run(self) -> None:
        pause = self._idle_seconds
        while not self._stopping.wait(pause):
            try:
                pause = 0 if self._step() else self._idle_seconds
            except StoreError as error:
                logger.warning("%s waits for the database: %s", self._name, error)
                pause = RETRY_SECONDS
            except Exception:
                logger.exception("%s failed, and will try again", self._name)
                pause = RETRY_SECONDS
