"""How well the manual's example search plays PluriSnake, on boards that it was not tuned on.

python -m benches.solver.manual_search
"""

import re
import time
from pathlib import Path
from statistics import mean
from typing import Any

import plurisnake as ps

PAGE = Path(__file__).parents[2] / "docs" / "learning.md"
SEEDS = range(101, 121)


def main() -> None:
    (source,) = re.findall(r"(?ms)^def promise.*?(?=^assert)", PAGE.read_text(encoding="utf-8"))
    example: dict[str, Any] = {}
    exec(source, example)
    began = time.process_time()
    scores = [example["search"](ps.Snake(seed)).score for seed in SEEDS]
    seconds = (time.process_time() - began) / len(SEEDS)
    print(f"mean {mean(scores):.2f}, from {min(scores)} to {max(scores)}, {seconds:.1f} s a board")


if __name__ == "__main__":
    main()
