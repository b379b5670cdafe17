"""Replays that the tests of pictures share."""

from itertools import cycle, islice

import plurisnake as ps
from plurisnake.render.story import Story
from tests.support.games import STRIPED_BOARD

# Gates run down the diagonal. On row 2, 2R takes the orange square through its gate.
DIAGONAL_BOARD = (
    "[rs] gc bs ys tc rc/os [os] gs bc ts yc/rs oc [yc] gs bs ts/"
    "rc os ys [gs] tc bc/rs oc yc gc [ts] bs/rc os ys gs ts [bc]"
)
# The red snake slides into the orange one at b2.
BLOCKED_SLIDE = ["a1+b1", "a2+b2", "b1-c1-b2"]


def striped(*moves, **fields):
    return ps.Replay(ps.Puzzle("snake", board=STRIPED_BOARD), moves, **fields)


def diagonal(*moves, **fields):
    return ps.Replay(ps.Puzzle("wipeout", board=DIAGONAL_BOARD), moves, **fields)


def story_of(replay):
    return Story(ps.verify(replay, expect=ps.ANY_PUZZLE))


def thousand_swipes():
    moves = [(number * number + number // 7) % 24 for number in range(1000)]
    return ps.Replay(ps.Puzzle("wipeout", seed=7, move_limit=1000), moves)


def longest_slides():
    """Thirty slides of 4096 steps, round and round four cells."""
    links = ["a1+b1", *("+".join(f"{column}{row}" for column in "abcdefg") for row in range(3, 8))]
    loop = "-".join(islice(cycle(["b1", "b2", "a2", "a1"]), 4097))
    return striped(*links, *[loop] * 30)
