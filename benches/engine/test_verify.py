"""Verifying, beside merely parsing."""

import multiprocessing
import time

import msgpack
import pytest

import plurisnake as ps
from benches.engine.workloads import REPLAYS, games, replays


def verify_each(data):
    verify = ps.verify
    for replay in data:
        if not verify(replay).ok:
            raise AssertionError(verify(replay))


def parse_each(data):
    unpackb = msgpack.unpackb
    for replay in data:
        unpackb(replay)


@pytest.mark.parametrize("recorded", [False, True], ids=["bare", "recorded"])
@pytest.mark.parametrize("kind", ["wipeout", "snake"])
def test_verify(compare, kind, recorded):
    data = replays(kind, recorded)
    moves = sum(len(game.moves) for game in games(kind)) / REPLAYS
    compare(
        f"verify, {kind}, {moves:.0f} moves{', times and checks' * recorded}",
        lambda: verify_each(data),
        ("msgpack.unpackb", lambda: parse_each(data)),
        units=len(data),
        at_most=1.0,
    )


def test_verify_many_on_two_threads(compare):
    data = replays("wipeout") * 25
    assert all(ps.verify_many(data, threads=2))
    compare(
        "verify_many, two threads",
        lambda: ps.verify_many(data, threads=2),
        ("one thread", lambda: ps.verify_many(data, threads=1)),
        units=len(data),
        at_least=1.7,
    )


def _verify_together(data, barrier, durations):
    best = float("inf")
    for _ in range(20):
        barrier.wait()
        start = time.perf_counter()
        ps.verify_many(data, threads=1)
        best = min(best, time.perf_counter() - start)
    durations.put(best)


def test_two_processes_for_scale(report):
    """What this machine's two cores give when nothing at all is shared."""
    data, context = replays("wipeout") * 25, multiprocessing.get_context("spawn")

    def rate(count):
        barrier, durations = context.Barrier(count), context.Queue()
        arguments = (data, barrier, durations)
        workers = [context.Process(target=_verify_together, args=arguments) for _ in range(count)]
        for worker in workers:
            worker.start()
        total = sum(1 / durations.get() for _ in workers)
        for worker in workers:
            worker.join()
        return total

    report(f"verify_many, two processes: {rate(2) / rate(1):.2f} × the rate of one")
