"""Times our code and its peer in alternate rounds, and prints the ratios at the end."""

import time

import pytest

_ROWS = pytest.StashKey[list]()


def _duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


@pytest.fixture
def report(request):
    """Adds a line to the table at the end."""
    return request.config.stash.setdefault(_ROWS, []).append


@pytest.fixture
def compare(benchmark, report):
    """Reports the best round of each side, for one of the `units` of work in a round.

    The target is `at_most` that share of the peer's time, or `at_least` so many times its rate.
    `prepare` runs untimed before each round, and its results are passed to the two sides.
    """

    def run(work, ours, peer, *, units=1, at_most=None, at_least=None, rounds=30, prepare=None):
        peer_name, peer_work = peer
        peer_times = []

        def time_peer():
            for_us, for_peer = prepare() if prepare else ((), ())
            start = time.perf_counter()
            peer_work(*for_peer)
            peer_times.append(time.perf_counter() - start)
            return for_us, {}

        benchmark.pedantic(ours, setup=time_peer, rounds=rounds, warmup_rounds=1)
        our_time, peer_time = benchmark.stats["min"] / units, min(peer_times) / units
        if at_least:
            ratio, met = f"{peer_time / our_time:.2f} × the rate", our_time * at_least <= peer_time
            ratio += f" (target ≥ {at_least}: {'met' if met else 'MISSED'})"
        else:
            ratio = f"{our_time / peer_time:.2f} × the time"
            if at_most:
                met = our_time <= peer_time * at_most
                ratio += f" (target ≤ {at_most}: {'met' if met else 'MISSED'})"
        benchmark.extra_info.update(peer=peer_name, ours=our_time, theirs=peer_time)
        report(f"{work}: {_duration(our_time)}; {peer_name}: {_duration(peer_time)}; {ratio}")

    return run


def pytest_terminal_summary(terminalreporter, config):
    terminalreporter.section("beside the peers")
    for row in config.stash.get(_ROWS, []):
        terminalreporter.line(row)
