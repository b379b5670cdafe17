"""Flags a game, or a run of games, that looks like the solver's work."""

import math
from collections.abc import Iterable

from plurisnake import _native
from plurisnake._native import Replay, Trace
from plurisnake.games import GAMES
from plurisnake.screening.copies import Entry, overlap, trace_of
from plurisnake.screening.flag import Flag
from plurisnake.screening.signals import DEFAULTS, Thresholds

HABIT_ROUNDS = 5
_FEWEST_ROUNDS = 3


def solver_like(
    game: Replay | Trace,
    solution: Replay | Trace | None = None,
    *,
    thresholds: Thresholds = DEFAULTS,
) -> Flag | None:
    """Flag a game with a stretch of moves that the solver would find and a person would not.

    `solution` is the solver's game on the same puzzle: `ps.solve(puzzle).replay`. With it, a game
    is also flagged for following that line, or for clearing Tile Wipeout within par. People do
    clear PluriSnake, so a 49 alone is no evidence.
    """
    played = trace_of(game)
    solved = None if solution is None else trace_of(solution)
    if solved is not None and played.puzzle != solved.puzzle:
        raise ValueError("the solution is for another puzzle than the game")
    name = played.puzzle.game
    if (threshold := thresholds.of("solver_like", name)) == math.inf:
        return None
    points, suspect, hard = _native.solver_likeness(played)
    evidence: dict[str, float] = {"score": played.score, "moves": len(played)}
    grounds = []
    if points >= threshold:
        grounds.append(
            f"{_span(suspect)} look like the solver's, and {hard} of them were hard to see"
        )
    if solved is not None:
        common = overlap(played, solved)
        if common.is_copy and _is_telling(solved):
            grounds.append(f"{common.shared} of its {common.moves} moves follow the solver's line")
            suspect = sorted({*suspect, *played._shared_with(solved)})
        elif _reaches_par(played, solved) and _is_telling(solved):
            grounds.append(f"it clears the board with {played.score}, and par is {solved.score}")
        evidence |= {"par": solved.score, "solver_moves": common.earlier_moves}
        evidence |= {"shared": common.shared, "overlap": round(common.overlap, 3)}
    if not grounds:
        return None
    figures = {"points": round(points, 1), "threshold": threshold, "hard_moves": hard}
    return Flag("solver_like", "; ".join(grounds), figures | evidence | {"suspect_moves": suspect})


def _is_telling(solved: Trace) -> bool:
    """Where the solver made no move that is hard to see, its line is anyone's."""
    return _native.solver_likeness(solved)[2] > 0


def _reaches_par(played: Trace, solved: Trace) -> bool:
    is_beyond_people = not GAMES[played.puzzle.game].people_reach_par
    return is_beyond_people and played.cleared and played.score >= solved.score


def solver_habit(
    game: Replay | Trace, past: Iterable[Entry], *, thresholds: Thresholds = DEFAULTS
) -> Flag | None:
    """Flag a game that, with the player's past ones, has too much of the solver in it.

    `past` has their best entry in each of their other rounds of this game. The latest four count.
    """
    played = trace_of(game)
    if not may_show_habit(played, thresholds):
        return None
    latest = sorted(past, key=lambda entry: entry.id)[1 - HABIT_ROUNDS :]
    own, suspect, _ = _native.solver_likeness(played)
    each = [*(_native.solver_likeness(entry.trace)[0] for entry in latest), own]
    threshold = thresholds.of("solver_habit", played.puzzle.game)
    if len(each) < _FEWEST_ROUNDS or sum(each) < threshold:
        return None
    return Flag(
        "solver_habit",
        f"in the player's last {len(each)} rounds, more play looks like the solver's than chance "
        f"explains: here {_span(suspect)}",
        {
            "points": round(sum(each), 1),
            "threshold": threshold,
            "entries": [entry.id for entry in latest],
            "points_by_round": [round(points, 1) for points in each],
            "suspect_moves": suspect,
        },
    )


def may_show_habit(game: Trace, thresholds: Thresholds) -> bool:
    """A game must bring half of its share, so that a plainly innocent one is not flagged."""
    share = thresholds.of("solver_habit", game.puzzle.game) / HABIT_ROUNDS
    return _native.solver_likeness(game)[0] >= share / 2


def _span(numbers: list[int]) -> str:
    if not numbers:
        return "no moves"
    return f"{len(numbers)} moves from move {numbers[0]} to move {numbers[-1]}"
