"""Legal games for tests, the same on every run."""

import random
from itertools import accumulate

import plurisnake as ps
from plurisnake.replay.recorder import checks_of

GAMES = ("wipeout", "snake")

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


def random_game(name, seed, moves=30, **option):
    """A game on `seed`, after that many random moves or as many as there were."""
    game = ps.Puzzle(name, seed=seed, **option).start()
    chance = random.Random(seed)
    for _ in range(moves):
        move = random_move(game, chance)
        if move is None:
            break
        game.play(move)
    return game


def random_replay(name, seed, moves=30, timed=False, **fields):
    """The replay of `random_game`; `timed` adds checks and simulated times."""
    game = random_game(name, seed, moves)
    if timed:
        chance = random.Random(seed)
        fields["times"] = list(accumulate(chance.randrange(600, 4000) for _ in game.moves))
        fields["checks"] = checks_of(game.puzzle, game.moves)
    return game.replay(**fields)
