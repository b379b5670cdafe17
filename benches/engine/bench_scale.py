"""Ten times the work, and the most work that one replay can ask for."""

import itertools
import json
import subprocess
import sys

import msgpack
import numpy as np
import pytest

import plurisnake as ps
from benches.engine.workloads import replays

LIMIT = 2**20
HEADER = {"format": "plurisnake-replay", "version": 1}
STRIPES = "/".join(" ".join([colour * 2] * 7) for colour in "roygtbp")
GROWTH_IN_KIB = """
import sys, numpy, plurisnake as ps
def resident(): return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
count, replay = int(sys.argv[1]), ps.Wipeout(seed=1).replay().to_bytes()
data, seeds = [replay] * count, numpy.arange(count)
before = resident()
kept = {work}
print(resident() - before)
"""


def bench_verify_many_at_ten_times_the_size(compare):
    small = replays("wipeout") * 10
    large = small * 10
    compare(
        f"verify_many, {len(large):,} replays",
        lambda: ps.verify_many(large, expect=ps.ANY_PUZZLE, threads=1),
        (f"{len(small):,} replays", lambda: ps.verify_many(small, expect=ps.ANY_PUZZLE, threads=1)),
        rounds=5,
    )


@pytest.mark.parametrize(("batch", "codes"), [(ps.WipeoutBatch, 24), (ps.SnakeBatch, 50)])
def bench_batch_at_ten_times_the_size(compare, batch, codes):
    def stepping(games):
        actions = np.random.default_rng(0).integers(codes, size=(50, games))

        def run():
            playing = batch(np.arange(games))
            for row in actions:
                playing.step(row)
                assert len(playing.observations) == games

        return run

    work = f"{batch.__name__}, 50 steps of 10,240 games"
    compare(work, stepping(10_240), ("1,024 games", stepping(1024)), rounds=5)


@pytest.mark.parametrize(
    "work", ["ps.verify_many(data, expect=ps.ANY_PUZZLE)", "ps.WipeoutBatch(seeds)"]
)
def bench_memory_at_ten_times_the_size(report, work):
    for count in (100_000, 1_000_000):
        command = [sys.executable, "-c", GROWTH_IN_KIB.format(work=work), str(count)]
        growth = int(subprocess.run(command, capture_output=True, check=True).stdout)
        report(f"{work} of {count:,}: {growth * 1024 / count:.0f} bytes for each")


def bench_memory_of_too_many_slides(report):
    script = """
import contextlib, plurisnake as ps
def resident(): return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
game = ps.Snake(seed=7)
for _ in range(3): game.play(game.links()[0])
before = resident()
with contextlib.suppress(ValueError): game.slides(max_steps=8)
print(resident() - before)
"""
    growth = int(subprocess.check_output([sys.executable, "-c", script]))
    report(f"slides(max_steps=8), until it is refused: {growth * 1024 / 1e6:.0f} MB")


def longest_snake_game(spell):
    """37 slides of 4096 steps: nearly all circles are linked, and one snake runs in a ring."""
    game = ps.Snake(board=STRIPES)
    for row in range(2, 7):
        game.link(*range(7 * row, 7 * row + 7))
    game.link(*range(3, 7))
    game.link(*range(10, 14))
    game.link(0, 1)
    ring = itertools.cycle([1, 8, 7, 0])
    head = next(ring)
    while game.energy:
        steps = list(itertools.islice(ring, 4096))
        game.slide(head, *steps)
        head = steps[-1]
    return HEADER | {"game": "snake", "board": STRIPES, "moves": list(map(spell, game.moves))}


def padded(key, filler):
    return HEADER | {"game": "wipeout", "seed": 1, "moves": [], key: filler}


def nested(depth, inner):
    return inner if depth == 0 else [nested(depth - 1, inner)]


def as_json(replay):
    return json.dumps(replay, separators=(",", ":")).encode()


COSTLY = {
    "37 slides of 4096 steps": lambda: msgpack.packb(longest_snake_game(list)),
    "the same, with moves as text": lambda: msgpack.packb(longest_snake_game(ps.move_text)),
    "the same, as JSON": lambda: as_json(longest_snake_game(list)),
    "1 MiB of nested arrays": lambda: msgpack.packb(padded("x", [nested(29, 0)] * (LIMIT // 31))),
    "1 MiB of nested JSON": lambda: as_json(padded("x", [nested(29, 0)] * (LIMIT // 61))),
    "1 MiB of JSON strings": lambda: as_json(padded("x", ["a"] * (LIMIT // 4 - 30))),
    "1 MiB of unknown keys": lambda: (
        b"\xdf"
        + (LIMIT // 3 - 30).to_bytes(4)
        + msgpack.packb(padded("x", 0))[1:]
        + b"\xa1x\x00" * (LIMIT // 3 - 36)
    ),
}


@pytest.mark.parametrize("name", COSTLY)
def bench_costliest_replay(benchmark, report, name):
    data = COSTLY[name]()
    verdict = benchmark.pedantic(ps.verify, (data,), {"expect": ps.ANY_PUZZLE}, rounds=10)
    assert verdict.ok, verdict
    report(f"verify, {name} ({len(data):,} bytes): {benchmark.stats['min'] * 1e3:.1f} ms")
