"""What a search does to the process around it."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading

import pytest

import plurisnake as ps
from plurisnake import solver
from tests.support.games import random_replay

ENDLESS = 1e12
CLEARED = 100_000


class Enough(Exception):
    pass


def test_progress_rises_to_the_whole_and_to_the_score():
    calls = []
    solution = ps.solve(ps.Wipeout(seed=1), 0.3, progress=lambda *call: calls.append(call))
    fractions, scores = zip(*calls, strict=True)
    assert sorted(fractions) == list(fractions)
    assert sorted(scores) == list(scores)
    assert calls[-1] == (1.0, solution.score)


def test_an_exception_in_progress_ends_the_search():
    def stop(fraction, best):
        raise Enough

    with pytest.raises(Enough):
        ps.solve(ps.Wipeout(seed=1), ENDLESS, progress=stop)
    with pytest.raises(Enough):
        solver.review(random_replay("wipeout", 1), ENDLESS, progress=stop)


def test_ctrl_c_gives_the_best_so_far():
    def press_when_cleared(fraction, best):
        if best >= CLEARED:
            os.kill(os.getpid(), signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            ps.solve(ps.Wipeout(seed=1), ENDLESS, progress=press_when_cleared)
    finally:
        signal.signal(signal.SIGINT, handler)
    solution = caught.value.solution
    assert solution.cleared and not solution.optimal
    assert ps.verify(solution.replay, expect=ps.ANY_PUZZLE).score == solution.score
    assert pickle.loads(pickle.dumps(caught.value)).solution == solution


def test_a_long_search_holds_up_neither_python_nor_another_search():
    started, finished = threading.Event(), threading.Event()

    def run_until_told(fraction, best):
        started.set()
        if finished.is_set():
            raise Enough

    def search():
        with pytest.raises(Enough):
            ps.solve(ps.Wipeout(seed=1), ENDLESS, threads=1, progress=run_until_told)

    thread = threading.Thread(target=search)
    thread.start()
    try:
        started.wait()
        assert ps.solve(ps.Wipeout(seed=2), 0.02, threads=1).cleared
        assert thread.is_alive()
    finally:
        finished.set()
        thread.join()


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_it_works_in_a_forked_child():
    puzzle = ps.Puzzle("wipeout", seed=1)
    here = ps.solve(puzzle, 0.02)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(ps.solve, (puzzle, 0.02)).get(timeout=60) == here


def test_the_solver_loads_on_first_use():
    code = "import sys, plurisnake; print('plurisnake.solver' in sys.modules, plurisnake.solve)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.startswith("False <function solve")
