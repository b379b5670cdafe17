"""Replays for the benchmarks, by a simulated player."""

import functools
import random
import zlib

import plurisnake as ps

REPLAYS = 4000
# All are on one puzzle, as those that a leaderboard sees are.
SEED = 81441333272368
LONGEST_RANDOM_SLIDE = 8


def wipeout_game(chance):
    game = ps.Wipeout(seed=SEED)
    game.play_all(chance.choices(range(24), k=game.moves_left))
    return game


def snake_game(chance):
    """Links and slides at random until it can do neither."""
    game = ps.Snake(seed=SEED)
    while not game.over:
        links = game.links()
        ends = [end for snake in game.snakes for end in (snake[0], snake[-1]) if game.steps(end)]
        if ends and game.energy and (not links or chance.random() < 0.7):
            steps = chance.randint(1, LONGEST_RANDOM_SLIDE)
            game.play(random_slide(game, chance.choice(ends), steps, chance))
        else:
            game.play(chance.choice(links))
    return game


def random_slide(game, end, steps, chance):
    """A legal slide of that many steps, or of fewer if the snake gets stuck."""
    cells = [end]
    trial = ps.Snake.from_state(game.state() | {"energy": steps})
    while len(cells) <= steps and not trial.over and (options := trial.steps(cells[-1])):
        cells.append(chance.choice(options))
        trial.slide(*cells[-2:])
    return [1, *(cell_index(cell) for cell in cells)]


def cell_index(name):
    return (int(name[1]) - 1) * 7 + ord(name[0]) - ord("a")


@functools.cache
def games(kind):
    chance = random.Random(kind)
    return [{"wipeout": wipeout_game, "snake": snake_game}[kind](chance) for _ in range(REPLAYS)]


def with_times_and_checks(game):
    again, chance = game.puzzle.start(), random.Random(game.key())
    times, checks, clock = [], [], 0
    for move in game.moves:
        again.play(move)
        clock += chance.randint(300, 3000)
        times.append(clock)
        checks.append(zlib.crc32(again.position_bytes()))
    return game.replay(times=times, checks=checks)


@functools.cache
def replays(kind, recorded=False):
    """Canonical msgpack. A `recorded` replay has `times` and `checks`."""
    make = with_times_and_checks if recorded else lambda game: game.replay()
    return [make(game).to_bytes() for game in games(kind)]
