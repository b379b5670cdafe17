"""The solver's quality against its time, on one thread.

python -m benches.solver.quality --boards 100
"""

import argparse
import time
from statistics import mean

import plurisnake as ps

EFFORTS = {"wipeout": [0.001, 0.01, 0.1, 1.0], "snake": [0.01, 0.03, 0.1, 0.3, 1.0]}


def measure(game: str, effort: float, seeds: range, threads: int) -> str:
    """One row of the table."""
    solutions, seconds = [], []
    wall = time.perf_counter()
    for seed in seeds:
        began = time.process_time()
        solutions.append(ps.solve(ps.Puzzle(game, seed=seed), effort, threads=threads))
        seconds.append(time.process_time() - began)
    wall = time.perf_counter() - wall
    if not all(
        solution.replay and ps.verify(solution.replay, expect=ps.ANY_PUZZLE)
        for solution in solutions
    ):
        raise SystemExit(f"a solution of {game} at effort {effort} does not verify")
    cells = [
        game,
        f"{effort:g}",
        f"{sum(solution.cleared for solution in solutions)} of {len(seeds)}",
        f"{mean(solution.score for solution in solutions):.2f}",
        f"{mean(len(solution.moves) for solution in solutions):.2f}",
        f"{mean(seconds):.3f}",
        f"{max(seconds):.3f}",
        f"{wall / len(seeds):.3f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(EFFORTS), help="both by default")
    parser.add_argument("--boards", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--efforts", type=float, nargs="+")
    parser.add_argument("--threads", type=int, default=1)
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.boards)
    print("| Game | Effort | Cleared | Score | Moves | CPU s | Most CPU s | Wall s |")
    print("|---" * 8 + "|")
    for game in [given.game] if given.game else EFFORTS:
        for effort in given.efforts or EFFORTS[game]:
            print(measure(game, effort, seeds, given.threads), flush=True)


if __name__ == "__main__":
    main()
