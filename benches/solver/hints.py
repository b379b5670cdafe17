"""How well a player does who follows every hint in PluriSnake, and how long the slides are.

python -m benches.solver.hints --boards 200
"""

import argparse
import time
from statistics import mean

import plurisnake as ps
from plurisnake.solver import hint

SHORT_SLIDE = 6


def follow_hints(seed: int) -> ps.Snake:
    game = ps.Snake(seed=seed)
    while advice := hint(game, threads=1):
        game.play(advice.move)
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=1001)
    given = parser.parse_args()
    began = time.process_time()
    games = [follow_hints(given.first_seed + board) for board in range(given.boards)]
    seconds = (time.process_time() - began) / len(games)
    steps = [ps.move_text(move).count("-") for game in games for move in game.moves]
    short = mean(count <= SHORT_SLIDE for count in steps if count)
    print(f"slides of at most {SHORT_SLIDE} steps: {short:.1%} (target: at least 90%)")
    print(f"mean squares: {mean(game.score for game in games):.2f} (target: at least 48)")
    print(f"{sum(game.score == 49 for game in games)} of {len(games)} boards cleared")
    print(f"{mean(len(game.moves) for game in games):.1f} moves and {seconds:.3f} CPU s a game")


if __name__ == "__main__":
    main()
