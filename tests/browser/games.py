"""Games that stress the viewer, and the samples."""

import random

import plurisnake as ps
from tests.support.games import STRIPED_BOARD
from tests.support.paths import SAMPLES

LONGEST_SLIDE = 4096


def sample(name):
    return ps.load(SAMPLES / f"{name}.msgpack")


def texts(replay):
    return [ps.move_text(move) for move in replay.moves]


def thousand_swipes():
    chance = random.Random(1)
    puzzle = ps.Puzzle("wipeout", seed=1, move_limit=1000)
    return ps.Replay(puzzle, [chance.randrange(24) for _ in range(1000)])


def longest_slides():
    """Five rows become snakes, and a short one spends all their energy on laps of four cells."""
    game = ps.Snake(board=STRIPED_BOARD)
    game.link("a1", "b1")
    for row in range(3, 8):
        game.link(*(f"{column}{row}" for column in "abcdefg"))
    while game.energy:
        game.slide("b1", *["b2", "a2", "a1", "b1"] * (LONGEST_SLIDE // 4))
    return game.replay()
