"""Simulated games on one puzzle of each game."""

import random

import plurisnake as ps
from benches.screening import disguises, players

PUZZLES = {name: ps.Puzzle(name, seed=7) for name in ("wipeout", "snake")}


def simulated(name, seed, moves=40, care=0.7):
    game = PUZZLES[name].start()
    players.play_on(game, random.Random(seed), moves, care)
    return game.replay()


def obvious(puzzle, seed, moves):
    """A game of what scores most, so that all who play so open alike."""
    game = puzzle.start()
    players.play_on(game, random.Random(seed), moves, care=1)
    return game.replay()


def finished_by_solver(puzzle, opening=(), effort=0.01):
    game = puzzle.start()
    game.play_all(opening)
    return ps.solve(game, effort, threads=1).replay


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
