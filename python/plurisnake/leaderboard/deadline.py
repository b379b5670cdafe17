"""A time limit for a request, at a fifth of the cost of `asyncio.timeout`.

It sets no timer of its own: one timer looks over all the deadlines of an event loop.
"""

import asyncio
import time
from typing import Self
from weakref import WeakKeyDictionary

SWEEP_SECONDS = 0.05

_watched: "WeakKeyDictionary[asyncio.AbstractEventLoop, set[Deadline]]" = WeakKeyDictionary()


class Deadline:
    """Ends its block with TimeoutError, up to `SWEEP_SECONDS` late. It may be moved meanwhile."""

    __slots__ = ("_at", "_company", "_has_passed", "_task")

    def __init__(self, seconds: float) -> None:
        self._at = time.monotonic() + seconds
        self._has_passed = False

    def move(self, seconds: float) -> None:
        self._at = time.monotonic() + seconds

    def __enter__(self) -> Self:
        loop = asyncio.get_running_loop()
        if (company := _watched.get(loop)) is None:
            company = _watched[loop] = set()
            loop.call_later(SWEEP_SECONDS, _sweep, loop)
        if (task := asyncio.current_task(loop)) is None:
            raise RuntimeError("a deadline needs a task")
        self._task, self._company = task, company
        company.add(self)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._company.remove(self)
        # If someone else has cancelled the task too, that stands.
        if self._has_passed and self._task.uncancel() == 0 and kind is asyncio.CancelledError:
            raise TimeoutError

    def _check(self, now: float) -> None:
        if now >= self._at and not self._has_passed:
            self._has_passed = True
            self._task.cancel()


def _sweep(loop: asyncio.AbstractEventLoop) -> None:
    if company := _watched[loop]:
        now = time.monotonic()
        for deadline in company:
            deadline._check(now)
        loop.call_later(SWEEP_SECONDS, _sweep, loop)
    else:
        del _watched[loop]
