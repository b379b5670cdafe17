"""Simulated games on one puzzle of each game."""

import random

import plurisnake as ps
from benches.screening import disguises, players

PUZZLES = {name: ps.Puzzle(name, seed=7) for name in ("wipeout", "snake")}


def simulated(name, seed, moves=40, care=0.7):
    game = PUZZLES[name].start()
    players.play_on(game, random.Random(seed), moves, care)
    return game.replay()


def with_moves(replay, moves):
    """Another game on the same puzzle, which must be legal."""
    return disguises.played(replay.puzzle, moves).replay()


def continued(replay, kept, more, seed=0):
    """The first moves of a game, and then random ones."""
    game = disguises.played(replay.puzzle, replay.moves[:kept])
    players.play_on(game, random.Random(seed), more, care=0)
    return game.replay()


def swipes(text):
    return with_moves(PUZZLES["wipeout"].start().replay(), text.split())
