"""Verifying, beside merely parsing."""

import multiprocessing
import time

import msgspec
import orjson
import pytest

import plurisnake as ps
from benches.engine.workloads import REPLAYS, SEED, games, replays

PEERS = {
    "msgpack": ("msgspec's decode", msgspec.msgpack.decode),
    "JSON": ("orjson.loads", orjson.loads),
}


def verify_each(data, puzzle):
    verify = ps.verify
    for replay in data:
        if not verify(replay, expect=puzzle).ok:
            raise AssertionError(verify(replay, expect=puzzle))


def parse_each(data, parse):
    for replay in data:
        parse(replay)


@pytest.mark.parametrize("recorded", [False, True], ids=["bare", "recorded"])
@pytest.mark.parametrize("kind", ["wipeout", "snake"])
@pytest.mark.parametrize("form", PEERS)
def bench_verify(compare, form, kind, recorded):
    data, puzzle, (peer, parse) = replays(kind, recorded), ps.Puzzle(kind, seed=SEED), PEERS[form]
    if form == "JSON":
        data = [orjson.dumps(msgspec.msgpack.decode(replay)) for replay in data]
    moves = sum(len(game.moves) for game in games(kind)) / REPLAYS
    compare(
        f"verify, {form}, {kind}, {moves:.0f} moves{', times and checks' * recorded}",
        lambda: verify_each(data, puzzle),
        (peer, lambda: parse_each(data, parse)),
        units=len(data),
        at_most=1.0 if form == "JSON" else 0.5 if kind == "wipeout" else None,
    )


def bench_verify_many_on_one_thread(compare):
    data, puzzle, (peer, parse) = (
        replays("wipeout"),
        ps.Puzzle("wipeout", seed=SEED),
        PEERS["msgpack"],
    )
    assert all(ps.verify_many(data, expect=puzzle))
    compare(
        "verify_many, one thread",
        lambda: ps.verify_many(data, expect=puzzle, threads=1),
        (peer, lambda: parse_each(data, parse)),
        units=len(data),
        at_most=0.25,
    )


def bench_verify_many_on_two_threads(compare):
    data = replays("wipeout") * 25
    assert all(ps.verify_many(data, expect=ps.ANY_PUZZLE, threads=2))
    compare(
        "verify_many, two threads",
        lambda: ps.verify_many(data, expect=ps.ANY_PUZZLE, threads=2),
        ("one thread", lambda: ps.verify_many(data, expect=ps.ANY_PUZZLE, threads=1)),
        units=len(data),
        at_least=1.7,
    )


def _verify_together(data, barrier, durations):
    best = float("inf")
    for _ in range(20):
        barrier.wait()
        start = time.perf_counter()
        ps.verify_many(data, expect=ps.ANY_PUZZLE, threads=1)
        best = min(best, time.perf_counter() - start)
    durations.put(best)


def bench_two_processes_for_scale(report):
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
