"""Start-up and whole files, each in a process of its own."""

import subprocess
import sys

import pytest

from benches.engine.workloads import REPLAYS, replays

MILLION = 1_000_000
BARE_LOOP = "import msgpack, sys\nfor _ in msgpack.Unpacker(open(sys.argv[1], 'rb')): pass"
# A child's peak counts the memory that its parent had, so a small process stands in between.
PEAK_OF_COMMAND = (
    "import resource, subprocess, sys\n"
    "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def python(*arguments, stdout=subprocess.PIPE):
    return subprocess.run([sys.executable, *arguments], stdout=stdout, check=True).stdout


def verify_command(path, *flags):
    return ["-m", "plurisnake", "verify", "--any-puzzle", *flags, str(path)]


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    """Files of a tenth of a million replays, and of a million."""
    folder, block = tmp_path_factory.mktemp("archives"), b"".join(replays("wipeout"))
    paths = {count: folder / f"{count}.msgpack" for count in (MILLION // 10, MILLION)}
    for count, path in paths.items():
        path.write_bytes(block * (count // REPLAYS))
    yield paths
    for path in paths.values():
        path.unlink()


def bench_import(report):
    def seconds(code):
        timed = f"import time\nt = time.perf_counter()\n{code}\nprint(time.perf_counter() - t)"
        return float(python("-c", timed))

    data = replays("wipeout")[0]
    ours = f"import plurisnake as ps\nassert ps.verify({data!r}, expect=ps.ANY_PUZZLE).ok"
    rounds = [(seconds(ours), seconds("import msgpack")) for _ in range(30)]
    our_time, peer_time = (min(side) for side in zip(*rounds, strict=True))
    report(
        f"import plurisnake and a first verify: {our_time * 1e3:.2f} ms; "
        f"import msgpack: {peer_time * 1e3:.2f} ms; {our_time / peer_time:.2f} × the time "
        f"(target ≤ 1.0: {'met' if our_time <= peer_time else 'MISSED'})"
    )


@pytest.mark.parametrize("flags", [[], ["--json"]], ids=["lines", "json"])
def bench_a_million_replays(compare, archives, flags):
    path = archives[MILLION]
    compare(
        f"plurisnake {' '.join(['verify', *flags])}, a million replays",
        lambda: python(*verify_command(path, *flags), stdout=subprocess.DEVNULL),
        ("a bare msgpack.Unpacker loop", lambda: python("-c", BARE_LOOP, str(path))),
        at_most=1.0,
        rounds=4,
    )


def bench_memory_does_not_grow_with_the_file(report, archives):
    for count, path in archives.items():
        peak = int(python("-c", PEAK_OF_COMMAND, sys.executable, *verify_command(path)))
        report(f"plurisnake verify, {count:,} replays: a peak of {peak / 1024:.0f} MiB")
