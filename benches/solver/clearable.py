"""How many dealt boards can be cleared. Only the boards still standing get the next effort.

python -m benches.solver.clearable --wipeout 10000 --snake 1000
python -m benches.solver.clearable --wipeout 0 --snake 300 --options '{"loops": false}'
"""

import argparse
import json
import time
from typing import Any

import plurisnake as ps

EFFORTS = {"wipeout": [0.001, 0.01, 0.1, 1.0, 10.0], "snake": [0.1, 1.0, 10.0, 100.0]}


def moves_to_clear(puzzle: ps.Puzzle, effort: float) -> int | None:
    """Judged by the verifier, from the bytes of the replay."""
    solution = ps.solve(puzzle, effort, threads=1)
    verdict = ps.verify(solution.replay.to_bytes() if solution.replay else b"", expect=puzzle)
    cleared = verdict.empty == 30 if puzzle.game == "wipeout" else verdict.score == 49
    return len(solution.moves) if verdict.ok and cleared else None


def survey(game: str, boards: int, options: dict[str, Any], most_effort: float) -> None:
    standing = list(range(1, boards + 1))
    for effort in EFFORTS[game]:
        if not standing or effort > most_effort:
            break
        began = time.process_time()
        lengths = {
            seed: moves_to_clear(ps.Puzzle(game, seed=seed, **options), effort) for seed in standing
        }
        standing = [seed for seed, length in lengths.items() if length is None]
        print(
            f"{game}: effort {effort:g} cleared {len(lengths) - len(standing)} of {len(lengths)},"
            f" in at most {max(length or 0 for length in lengths.values())} moves"
            f" ({time.process_time() - began:.0f} s)",
            flush=True,
        )
    print(f"{game}: {boards - len(standing)} of {boards} cleared; seeds left: {standing or 'none'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wipeout", type=int, default=10_000, metavar="BOARDS")
    parser.add_argument("--snake", type=int, default=1_000, metavar="BOARDS")
    parser.add_argument("--options", type=json.loads, default={}, metavar="JSON")
    parser.add_argument("--most-effort", type=float, default=100.0, metavar="EFFORT")
    given = parser.parse_args()
    for game in EFFORTS:
        survey(game, getattr(given, game), given.options, given.most_effort)


if __name__ == "__main__":
    main()
