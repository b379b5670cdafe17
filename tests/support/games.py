"""Legal games for tests, the same on every run."""

import random
from itertools import accumulate

import pytest

import plurisnake as ps
from tests.support.model.options import combinations

GAMES = ("wipeout", "snake")
VARIANTS = [(name, options) for name in GAMES for options in combinations(name)]


def _label(value):
    return "-".join(f"{k}={v}" for k, v in value.items()) if isinstance(value, dict) else value


each_variant = pytest.mark.parametrize(("name", "options"), VARIANTS, ids=_label)


def each_reading_of(name):
    return pytest.mark.parametrize("options", combinations(name), ids=_label)


# Each row is of one colour, so that seven links score 49.
STRIPED_BOARD = "/".join(" ".join([colour * 2] * 7) for colour in "roygtbp")
STRIPED_MOVES = ["+".join(f"{column}{row}" for column in "abcdefg") for row in range(1, 8)]


def random_move(game, chance):
    """A legal move, or None when there is none."""
    if isinstance(game, ps.Wipeout):
        return None if game.over else chance.choice(game.legal_moves())
    moves = game.links()
    if game.energy and not game.over:
        ends = [end for snake in game.snakes for end in (snake[0], snake[-1])]
        slides = [route for end in ends if (route := game.route(end, chance.randrange(49)))]
        if slides and (not moves or chance.random() < 0.6):
            moves = slides
    return chance.choice(moves) if moves else None


def random_game(name, seed, moves=30, **options):
    """A game on `seed`, after that many random moves or as many as there were."""
    game = ps.Puzzle(name, seed=seed, **options).start()
    chance = random.Random(seed)
    for _ in range(moves):
        move = random_move(game, chance)
        if move is None:
            break
        game.play(move)
    return game


def random_replay(name, seed, moves=30, timed=False, options=None, **fields):
    """The replay of `random_game`; `timed` adds checks and simulated times."""
    game = random_game(name, seed, moves, **options or {})
    if timed:
        chance = random.Random(seed)
        fields["times"] = list(accumulate(chance.randrange(600, 4000) for _ in game.moves))
        fields["checks"] = ps.Recorder(game).replay().checks
    return game.replay(**fields)
