"""Lets the requests that arrive during one commit share the next."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

LARGEST_GROUP = 512


class GroupCommit(Generic[Item, Outcome]):
    """Runs `commit` on a thread, for one group at a time. A lone item waits for no company."""

    def __init__(self, commit: Callable[[Sequence[Item]], Sequence[Outcome]]) -> None:
        self._commit = commit
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="commit")
        # A host may call from more than one event loop, and a future belongs to one.
        self._queues: dict[
            asyncio.AbstractEventLoop, list[tuple[Item, asyncio.Future[Outcome]]]
        ] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def submit(self, item: Item) -> asyncio.Future[Outcome]:
        loop = asyncio.get_running_loop()
        if loop not in self._queues:
            self._queues[loop] = []
            task = loop.create_task(self._drain(loop))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        future = loop.create_future()
        self._queues[loop].append((item, future))
        return future

    async def _drain(self, loop: asyncio.AbstractEventLoop) -> None:
        queue = self._queues[loop]
        try:
            while group := queue[:LARGEST_GROUP]:
                del queue[:LARGEST_GROUP]
                items = [item for item, _ in group]
                try:
                    outcomes = await loop.run_in_executor(self._thread, self._commit, items)
                except Exception as error:
                    for _, future in group:
                        if not future.cancelled():
                            future.set_exception(error)
                else:
                    for (_, future), outcome in zip(group, outcomes, strict=True):
                        if not future.cancelled():
                            future.set_result(outcome)
        finally:
            del self._queues[loop]
