"""How often Tile Wipeout's par is optimal, at move limits short enough for a search to prove it.

python -m benches.solver.optimal --limits 8 10 12 --boards 50
"""

import argparse

import plurisnake as ps

# The widest single search. More effort only repeats it.
PROVING_EFFORT_FOR_A_MOVE = 0.187


def measure(limit: int, seeds: range) -> str:
    """One row of the table."""
    self_proved = optimal = beaten = 0
    for seed in seeds:
        puzzle = ps.Puzzle("wipeout", seed=seed, move_limit=limit)
        par = ps.solve(puzzle, threads=1)
        effort = PROVING_EFFORT_FOR_A_MOVE * limit
        best = par if par.optimal else ps.solve(puzzle, effort, threads=1)
        self_proved += par.optimal
        optimal += best.optimal and best.score == par.score
        beaten += best.score > par.score
    cells = [limit, len(seeds), self_proved, optimal, beaten, len(seeds) - optimal - beaten]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limits", type=int, nargs="+", default=[8, 10, 12])
    parser.add_argument("--boards", type=int, default=50)
    given = parser.parse_args()
    print("| Move limit | Boards | Proved by par's own search | Optimal | Beaten | Undecided |")
    print("|---" * 6 + "|")
    for limit in given.limits:
        print(measure(limit, range(1, given.boards + 1)), flush=True)


if __name__ == "__main__":
    main()
