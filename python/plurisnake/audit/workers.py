"""Runs tasks on this machine's cores, or on a Dask cluster. Both are plain executors."""

import gc
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_EXCEPTION, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar
from urllib.parse import urlsplit

from plurisnake import extras
from plurisnake.audit.job import AuditError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_TICK_SECONDS = 0.25
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_CONNECT_SECONDS = 10
# A batch makes many small tuples and no cycles. By default, collecting took 13% of the time.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


@contextmanager
def local_workers(count: int | None) -> Iterator[Executor]:
    """Verifying and solver points, which cost the most, run without the GIL."""
    executor = ThreadPoolExecutor(count or _cores(), thread_name_prefix="audit")
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield executor
    finally:
        gc.set_threshold(*thresholds)
        executor.shutdown(cancel_futures=True)


def is_in_clear_text(scheduler: str) -> bool:
    """Whether what is sent to this address crosses a network unencrypted."""
    address = urlsplit(scheduler if "://" in scheduler else f"tcp://{scheduler}")
    return address.scheme not in ("tls", "wss") and address.hostname not in _LOOPBACK


@contextmanager
def cluster_workers(address: str, note: Callable[[str], None]) -> Iterator[Executor]:
    """Dask runs a lost worker's tasks again elsewhere."""
    with extras.explained():
        from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise AuditError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        if not client.nthreads():  # type: ignore[no-untyped-call]
            note(f"waiting for a worker to join {address}")
        try:
            yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        except KilledWorker:
            raise AuditError("every worker that took one of the tasks died") from None


def run_all(
    executor: Executor,
    work: Callable[[_Task], _Result],
    tasks: Iterable[_Task],
    on_tick: Callable[[list[bool]], None],
) -> list[_Result]:
    """Give the results in the tasks' order. `on_tick` is told, often, which have finished."""
    futures: list[Future[_Result]] = [executor.submit(work, task) for task in tasks]
    waiting = set(futures)
    while True:
        on_tick([future not in waiting for future in futures])
        if not waiting:
            return [future.result() for future in futures]
        finished, waiting = wait(waiting, _TICK_SECONDS, FIRST_EXCEPTION)
        for future in finished:
            if future.cancelled():
                raise AuditError("the scheduler has stopped, or has dropped a task")
            future.result()


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
