"""Lets the requests that arrive during one commit share the next."""

import asyncio
from collections.abc import Callable, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

LARGEST_GROUP = 512
# A commit costs about as much as twenty more scores in it would. So while requests keep coming, a
# group waits this long, this many times at most, for them to join it.
GATHER_SECONDS = 0.001
MOST_GATHERS = 10


class GroupCommit(Generic[Item, Result]):
    """Runs `commit` on a thread, for one group at a time. A lone item is committed at once.

    `commit` gives a result or an exception for each item. What it raises goes to them all.
    """

    def __init__(self, commit: Callable[[Sequence[Item]], Sequence[Result | Exception]]) -> None:
        self._commit = commit
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="commit")
        # A host may call from more than one event loop, and a future belongs to one.
        self._queues: dict[asyncio.AbstractEventLoop, dict[asyncio.Future[Result], Item]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._senders = 0
        """How many waited as the last commit ended. Once as many wait again, few more will."""

    async def submit(self, item: Item) -> Result:
        loop = asyncio.get_running_loop()
        if loop not in self._queues:
            self._queues[loop] = {}
            task = loop.create_task(self._drain(loop))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        queue, future = self._queues[loop], loop.create_future()
        queue[future] = item
        try:
            result: Result = await future
            return result
        finally:
            # A request that gave up while it waited leaves nothing behind.
            queue.pop(future, None)

    async def _drain(self, loop: asyncio.AbstractEventLoop) -> None:
        queue = self._queues[loop]
        try:
            while queue:
                await self._gather(queue)
                if not (futures := list(islice(queue, LARGEST_GROUP))):
                    break
                items = [queue.pop(future) for future in futures]
                try:
                    outcomes = await loop.run_in_executor(self._thread, self._commit, items)
                except Exception as error:
                    outcomes = [error] * len(items)
                self._senders = len(items) + len(queue)
                for future, outcome in zip(futures, outcomes, strict=True):
                    if future.cancelled():
                        continue
                    if isinstance(outcome, Exception):
                        future.set_exception(outcome)
                    else:
                        future.set_result(outcome)
        finally:
            del self._queues[loop]

    async def _gather(self, queue: Sized) -> None:
        sizes: list[int] = []
        while len(queue) < min(self._senders, LARGEST_GROUP) and len(sizes) < MOST_GATHERS:
            # After one look without growth, the loop may only have been sending responses. With
            # two, 64 steady senders make groups of 62, not 40, and a score takes 16 µs less.
            if sizes[-2:] == [len(queue)] * 2:
                return
            sizes.append(len(queue))
            await asyncio.sleep(GATHER_SECONDS)
