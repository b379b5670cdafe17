"""Fields of simulated honest players. `rust/players` plays them, and describes each family."""

import hashlib
import random
import subprocess
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import plurisnake as ps
from benches.screening import disguises

# Each family's share of a field. The defaults were tuned on all but the last, and on boards with
# seeds below 800. Once you tune on the last, write another.
FIELDS = {
    "varied": {"quitter": 35, "casual": 50, "planner": 10, "retrier": 2, "scholar": 3},
    "alike": {"dabbler": 35, "intuitive": 48, "chaser": 11, "dreamer": 4, "tinkerer": 2},
    "rigid": {"checker": 45, "settler": 45, "counter": 10},
    "held-out": {"greedy": 30, "noisy": 45, "disciple": 5, "lookahead": 20},
}
_CARGO_RUN = ["cargo", "run", "--quiet", "--release", "--package", "plurisnake-players", "--"]


class Played(NamedTuple):
    player: str
    family: str
    replay: ps.Replay


class Players(NamedTuple):
    shares: dict[str, int]
    # A folder that keeps games for the next run.
    cache: Path | None = None
    # The players' program, if it is built already.
    program: str | None = None

    def field(self, puzzle, count):
        """So many games in order of arrival. The same players take part on every puzzle."""
        chance = random.Random(puzzle.id)
        games = [
            Played(f"{family} {seed}", family, timed(puzzle, line.split(), chance))
            for family, share in self.shares.items()
            for seed, line in enumerate(self._lines(puzzle, family, count * share // 100))
        ]
        return chance.sample(games, len(games))

    def _lines(self, puzzle, family, count):
        name = hashlib.sha256(repr((puzzle.id, family, count)).encode()).hexdigest()[:16]
        if self.cache and (self.cache / name).exists():
            return (self.cache / name).read_text().splitlines()
        command = [
            *([self.program] if self.program else _CARGO_RUN),
            family,
            *map(str, range(count)),
        ]
        start = puzzle.start().replay().to_bytes()
        text = subprocess.run(command, input=start, stdout=subprocess.PIPE, check=True).stdout
        if self.cache:
            (self.cache / name).write_bytes(text)
        return text.decode().splitlines()


def add_options(parser):
    parser.add_argument("--cache", type=Path, help="keeps the honest games for the next run")
    parser.add_argument("--players", help="rust/players, built; by default, cargo builds it")


def timed(puzzle, moves, chance):
    """A replay with the uneven pace of a hand, which takes one to five seconds over a move."""
    usual = chance.uniform(1000, 5000)
    gaps = (round(usual * chance.lognormvariate(0, 0.6)) for _ in moves)
    return disguises.played(puzzle, moves).replay(times=list(accumulate(gaps)))
