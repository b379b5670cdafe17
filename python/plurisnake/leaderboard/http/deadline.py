"""Times requests out with one timer for them all. With `asyncio.timeout`, verdicts lose a fifth."""

import asyncio
import time
from typing import Self, cast
from weakref import WeakKeyDictionary

SWEEP_SECONDS = 0.05

# A host's test client may close a loop for each request, before its sweep.
_running: WeakKeyDictionary[asyncio.AbstractEventLoop, set["Deadline"]] = WeakKeyDictionary()


class Deadline:
    """Ends its block with TimeoutError, up to `SWEEP_SECONDS` late. It may be moved meanwhile."""

    def __init__(self, seconds: float) -> None:
        self._at = time.monotonic() + seconds
        self._has_passed = False

    def move(self, seconds: float) -> None:
        self._at = time.monotonic() + seconds

    def __enter__(self) -> Self:
        loop = asyncio.get_running_loop()
        if (others := _running.get(loop)) is None:
            others = _running[loop] = set()
            loop.call_later(SWEEP_SECONDS, _sweep, loop)
        self._task = cast("asyncio.Task[object]", asyncio.current_task(loop))
        self._others = others
        others.add(self)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._others.remove(self)
        # If someone else has cancelled the task too, that stands.
        if self._has_passed and self._task.uncancel() == 0 and kind is asyncio.CancelledError:
            raise TimeoutError

    def check(self, now: float) -> None:
        if now >= self._at and not self._has_passed:
            self._has_passed = True
            self._task.cancel()


def _sweep(loop: asyncio.AbstractEventLoop) -> None:
    if not _running[loop]:
        del _running[loop]
        return
    now = time.monotonic()
    for deadline in _running[loop]:
        deadline.check(now)
    loop.call_later(SWEEP_SECONDS, _sweep, loop)
