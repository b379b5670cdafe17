"""Measures how much a game, or a run of games, looks like the solver's work."""

import math
from collections.abc import Mapping

from plurisnake import _native
from plurisnake._native import Replay, Trace
from plurisnake._plurals import counted
from plurisnake.games import GAMES
from plurisnake.screening.copies import overlap
from plurisnake.screening.reading import Reading

#: The signals look at a player's best in up to this many earlier rounds.
PAST_ROUNDS = 4
_FEWEST_PAST_ROUNDS = 2
# A plainly innocent game is not flagged for the player's past.
_LEAST_POINTS_FOR_HABIT = 4


def points_of(game: Trace) -> float:
    return _native.solver_likeness(game)[0]


def in_one_game(game: Trace, solution: Trace | None) -> Reading:
    """Following the solution, or reaching a par that is beyond people, is conclusive."""
    points, suspect, hard = _native.solver_likeness(game)
    message = f"{_span(suspect)} look like the solver's, and {hard} of them were hard to see"
    evidence: dict[str, object] = {
        "points": round(points, 1),
        "hard_moves": hard,
        "score": game.score,
        "moves": len(game),
    }
    proof = None
    if solution is not None:
        common = overlap(game, solution)
        if common.is_copy and _has_hard_moves(solution):
            proof = f"{common.shared} of its {common.moves} moves follow the solver's line"
            suspect = sorted({*suspect, *game._shared_with(solution)})
        elif _reaches_par(game, solution) and _has_hard_moves(solution):
            proof = f"it clears the board with {game.score}, and par is {solution.score}"
        evidence |= {"par": solution.score, "solver_moves": common.earlier_moves}
        evidence |= {"shared": common.shared, "overlap": round(common.overlap, 3)}
    evidence["suspect_moves"] = suspect
    return Reading(points, f"{proof}; {message}" if proof else message, evidence, bool(proof))


def _has_hard_moves(solution: Trace) -> bool:
    """Where the solver made no move that is hard to see, anyone could find its line."""
    return _native.solver_likeness(solution)[2] > 0


def _reaches_par(game: Trace, solution: Trace) -> bool:
    is_beyond_people = not GAMES[game.puzzle.game].people_reach_par
    return game.cleared and is_beyond_people and game.score >= solution.score


def may_show_habit(game: Trace) -> bool:
    return points_of(game) >= _LEAST_POINTS_FOR_HABIT


def over_rounds(game: Trace, past: Mapping[int, float]) -> Reading | None:
    """`past` has the points of the player's best in each of their other rounds, by entry id."""
    latest = sorted(past)[-PAST_ROUNDS:]
    if len(latest) < _FEWEST_PAST_ROUNDS or not may_show_habit(game):
        return None
    own, suspect, _ = _native.solver_likeness(game)
    each = [*(past[entry] for entry in latest), own]
    return Reading(
        sum(each),
        f"in the player's last {len(each)} rounds, more play looks like the solver's than chance "
        f"explains: here {_span(suspect)}",
        {
            "points": round(sum(each), 1),
            "entries": latest,
            "points_by_round": [round(points, 1) for points in each],
            "suspect_moves": suspect,
        },
    )


def admitted_hints(replay: Replay) -> Reading | None:
    """Our own clients count the hints that they gave in `meta.hints`."""
    hints = replay._meta_number("hints")
    if hints is None or not 1 <= hints < math.inf:
        return None
    message = f"the replay says that its player took {counted(int(hints), 'hint')}"
    return Reading(hints, message, {"hints": int(hints)})


def _span(numbers: list[int]) -> str:
    if not numbers:
        return "no moves"
    return f"{len(numbers)} moves from move {numbers[0]} to move {numbers[-1]}"
