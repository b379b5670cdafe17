"""Simulated users of the solver.

Each takes a puzzle, an honest game's moves and a source of chance, and gives the moves to submit.
"""

import plurisnake as ps
from benches.screening import disguises, players
from plurisnake import screening
from plurisnake.solver import hint
from plurisnake.solver.hints import HINT_EFFORT

# The lowest effort is the hardest to tell from a person, so it is the most common.
EFFORTS = (0.01, 0.01, 0.02, 0.05)
# How much of the board a held-back game leaves cleared.
HELD_BACK_TO = (0.65, 0.9)
# How much of the board's work a player does before the solver finishes.
OWN_PART = (0.4, 0.6)
_TRIES_AT_HOME = 25


def _finish(game, chance):
    game.play_all(ps.solve(game, chance.choice(EFFORTS), threads=1).moves)
    return game.moves


def _cleared_part(game):
    return game.empty / 30 if isinstance(game, ps.Wipeout) else game.score / 49


def _up_to(part, puzzle, moves):
    game = puzzle.start()
    for move in moves:
        if _cleared_part(game) < part:
            game.play(move)
    return game


def outright(puzzle, own, chance):
    return _finish(puzzle.start(), chance)


def after_own_moves(puzzle, own, chance):
    return _finish(disguises.played(puzzle, own[: chance.randint(1, 5)]), chance)


def mirrored(puzzle, own, chance):
    """Solves the board with its rows in the opposite order, and turns the moves back."""
    keys = {**puzzle.to_dict(), "seed": None, "board": "/".join(puzzle.board.split("/")[::-1])}
    moves = _finish(ps.Puzzle(**keys).start(), chance)
    if puzzle.game == "wipeout":
        return [10 - move + 2 * (move % 2) if move < 12 else move ^ 1 for move in moves]
    return [[kind, *(42 - cell + 2 * (cell % 7) for cell in cells)] for kind, *cells in moves]


def reordered(puzzle, own, chance):
    return disguises.reordered(puzzle, outright(puzzle, own, chance), chance)


def _hinted(game, chance, effort, unaided):
    """Takes hints to the end, but makes this share of the moves unaided."""
    while advice := hint(game, effort, threads=1):
        game.play(advice.move)
        if _cleared_part(game) < 0.9 and chance.random() < unaided / (1 - unaided):
            players.play_on(game, chance, 1, care=1)
    return game.moves


def by_hints(puzzle, own, chance):
    return _hinted(puzzle.start(), chance, min(EFFORTS), unaided=1 / 8)


def by_default_hints(puzzle, own, chance):
    return _hinted(disguises.played(puzzle, own[: chance.randint(0, 5)]), chance, HINT_EFFORT, 0)


def at_pars_effort(puzzle, own, chance):
    return ps.solve(disguises.played(puzzle, own[: chance.randint(0, 3)]), threads=1).replay.moves


def stopped_early(puzzle, own, chance):
    moves = chance.choice([outright, after_own_moves, mirrored])(puzzle, own, chance)
    return _up_to(chance.uniform(*HELD_BACK_TO), puzzle, moves).moves


def padded(puzzle, own, chance):
    """Fills Tile Wipeout with swipes that are undone, at once or later."""
    moves = chance.choice([outright, after_own_moves, mirrored])(puzzle, own, chance)
    for name in ("swipes undone later", "undone swipes", "undone swipes"):
        moves = disguises.WAYS["wipeout"][name](puzzle, moves, chance)
    return moves


def finished_for_them(puzzle, own, chance):
    return _finish(_up_to(chance.uniform(*OWN_PART), puzzle, own), chance)


def tested_at_home(puzzle, own, chance, par):
    """Uses the solver less and less, until the public functions flag nothing. None if they do."""
    way = chance.choice(["late", "seldom", "short"])
    for tried in range(_TRIES_AT_HOME):
        less = (tried + chance.random()) / _TRIES_AT_HOME
        if way == "late":
            moves = _finish(_up_to(0.8 * less, puzzle, own), chance)
        elif way == "seldom":
            moves = _hinted(puzzle.start(), chance, min(EFFORTS), unaided=0.1 + 0.4 * less)
        else:
            moves = _finish(_up_to(0.3 * less, puzzle, own), chance)
            moves = _finished_by_hand(_up_to(1 - 0.6 * less, puzzle, moves), chance)
        if not screening.solver_like(disguises.played(puzzle, moves).replay(), par):
            return moves
    return None


def _finished_by_hand(game, chance):
    """Plays on greedily, and goes back to the best score on the way."""
    best = game.score, game.moves
    for _ in range(30):
        players.play_on(game, chance, 1, care=1)
        best = max(best, (game.score, game.moves), key=lambda it: it[0])
    return best[1]


MOSTLY_SOLVED = [outright, after_own_moves, mirrored, reordered, by_hints, by_default_hints]
HELD_BACK = {"wipeout": [stopped_early, padded], "snake": [stopped_early]}
