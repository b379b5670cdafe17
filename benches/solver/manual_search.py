"""How well the example search plays PluriSnake, on boards that it was not tuned on.

python -m benches.solver.manual_search
"""

import time
from statistics import mean

import plurisnake as ps
from examples.snake_search import search

SEEDS = range(101, 121)


def main() -> None:
    began = time.process_time()
    scores = [search(ps.Snake(seed)).score for seed in SEEDS]
    seconds = (time.process_time() - began) / len(SEEDS)
    print(f"mean {mean(scores):.2f}, from {min(scores)} to {max(scores)}, {seconds:.1f} s a board")


if __name__ == "__main__":
    main()
