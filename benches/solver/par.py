"""Par beside another release's, board by board, on one thread.

python -m benches.solver.par --peer OLD/.venv/bin/python
python -m benches.solver.par --game wipeout --peer OLD/.venv/bin/python --peer-effort 15 --boards 10

The two take turns on each board, so that a busy machine slows both alike.
"""

import argparse
import json
import subprocess
import sys
from math import sqrt
from statistics import mean, stdev
from typing import NamedTuple

TARGETS = {
    "wipeout": "0.4 moves fewer than 0.2.0, in the same time",
    "snake": "at most 25 moves, within a second",
}
SOLVE = """
import json, sys, time, plurisnake as ps
solve, puzzle = ps.solve, ps.Puzzle(sys.argv[1], seed=int(sys.argv[2]))
began = time.process_time()
found = solve(puzzle, float(sys.argv[3]), threads=1)
print(json.dumps([len(found.moves), found.cleared, time.process_time() - began]))
"""


class Result(NamedTuple):
    moves: int
    cleared: bool
    seconds: float


def solve(python: str, game: str, seed: int, effort: float) -> Result:
    command = [python, "-P", "-c", SOLVE, game, str(seed), str(effort)]
    return Result(*json.loads(subprocess.check_output(command)))


def summary(results: list[Result]) -> str:
    moves, cleared, seconds = zip(*results, strict=True)
    return f"{mean(moves):.2f} moves, {sum(cleared)} cleared, {mean(seconds):.2f} CPU s a board"


def compare(game: str, seeds: range, peer: str | None, peer_effort: float) -> None:
    ours, theirs = [], []
    for seed in seeds:
        ours.append(solve(sys.executable, game, seed, 1.0))
        if peer:
            theirs.append(solve(peer, game, seed, peer_effort))
    print(f"{game}, {len(seeds)} boards (target: {TARGETS[game]})\n  par: {summary(ours)}")
    if peer:
        gains = [other.moves - own.moves for own, other in zip(ours, theirs, strict=True)]
        error = stdev(gains) / sqrt(len(gains))
        ratio = mean(own.seconds for own in ours) / mean(other.seconds for other in theirs)
        print(f"  peer at effort {peer_effort:g}: {summary(theirs)}")
        print(
            f"  {mean(gains):.2f} moves fewer (standard error {error:.2f}),"
            f" in {ratio:.2f} times the peer's time"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(TARGETS), help="both by default")
    parser.add_argument("--boards", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--peer", metavar="PYTHON", help="an interpreter that has another release")
    parser.add_argument("--peer-effort", type=float, default=1.0)
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.boards)
    for game in [given.game] if given.game else TARGETS:
        compare(game, seeds, given.peer, given.peer_effort)


if __name__ == "__main__":
    main()
