"""Flags a game that looks like the solver's work."""

from plurisnake._native import Replay, Trace
from plurisnake.games import GAMES
from plurisnake.screening.copies import overlap, trace_of
from plurisnake.screening.flag import Flag


def solver_like(game: Replay | Trace, solution: Replay | Trace) -> Flag | None:
    """Flag a game that follows `solution`'s line, or that clears Tile Wipeout within its par.

    `solution` is the solver's game on the same puzzle: `ps.solve(puzzle).replay`. People do clear
    PluriSnake, so a 49 alone is no evidence.
    """
    played, solved = trace_of(game), trace_of(solution)
    if played.puzzle != solved.puzzle:
        raise ValueError("the solution is for another puzzle than the game")
    common = overlap(played, solved)
    reaches_par = played.cleared and played.score >= solved.score
    if common.is_copy:
        message = f"{common.shared} of its {common.moves} moves follow the solver's line"
    elif reaches_par and not GAMES[played.puzzle.game].people_reach_par:
        message = f"it clears the board and scores {played.score}, where par is {solved.score}"
    else:
        return None
    evidence = {"score": played.score, "par": solved.score, **common.evidence()}
    evidence["solver_moves"] = evidence.pop("earlier_moves")
    return Flag("solver_like", message, evidence)
