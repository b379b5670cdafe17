"""The best game that a search finds, and par."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from plurisnake import Puzzle, Replay, Snake, Wipeout, _native, move_text
from plurisnake._plurals import counted
from plurisnake.solver.recent import Recent

Game: TypeAlias = Wipeout | Snake
Progress: TypeAlias = Callable[[float, int], object]

PAR_EFFORT = 1.0
_PARS_KEPT = 256


@dataclass(frozen=True)
class Solution:
    """The best line that was found from a position."""

    moves: list[Any]
    """As codes, from the position on. Empty when nothing beats stopping there."""
    score: int
    """The score after those moves."""
    replay: Replay | None
    """The whole game, with the moves before the position. None for a game from `from_state`."""
    cleared: bool
    """Whether no tile, or no square, is left."""
    optimal: bool
    """Whether it is proved that no line scores more."""
    effort: float

    def __hash__(self) -> int:
        return hash((self.score, self.replay))

    def __repr__(self) -> str:
        quality = "optimal" if self.optimal else "best found"
        moves = counted(len(self.moves), "move")
        return f"<Solution: score {self.score} in {moves}, {quality} at effort {self.effort:g}>"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search. `solution` is the best that it had found."""

    def __init__(self, solution: Solution) -> None:
        super().__init__(solution)
        self.solution = solution


def solve(
    game: Game | Puzzle,
    effort: float = PAR_EFFORT,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Find a strong way to play on from a game's position, or from a puzzle's start.

    The game is not changed. An `effort` of 1 takes about a second of one core. `threads` is one for
    each core by default, and changes only the time. `progress(fraction, best_score)` is called many
    times a second, and an exception that it raises ends the search. Ctrl-C raises `Interrupted`.

    >>> import plurisnake as ps
    >>> solution = ps.solve(ps.Snake(seed=7))
    >>> solution.score, solution.cleared, ps.verify(solution.replay, expect=ps.ANY_PUZZLE).ok
    (49, True, True)
    """
    start = own_copy(game)
    moves, optimal, interrupted = _native.solve(start, effort, threads, progress)
    solution = _played_out(start, moves, optimal, effort)
    if interrupted:
        raise Interrupted(solution)
    return solution


_pars: Recent[tuple[Sequence[str], bool]] = Recent(_PARS_KEPT)


def par(puzzle: Puzzle, *, threads: int | None = None) -> Solution:
    """The solution of a puzzle at the default effort, whose score is par. Recent ones are kept."""
    if not isinstance(puzzle, Puzzle):
        raise TypeError(f"par is for a Puzzle, not {type(puzzle).__name__}")
    if known := _pars.get(puzzle):
        return _played_out(puzzle.start(), *known, PAR_EFFORT)
    solution = solve(puzzle, threads=threads)
    _pars.put(puzzle, (spelt(solution.moves), solution.optimal))
    return solution


def own_copy(game: Game | Puzzle) -> Game:
    """A game to play on, which no other thread can change meanwhile."""
    if isinstance(game, Puzzle):
        return game.start()
    if isinstance(game, Wipeout | Snake):
        return game.copy()
    raise TypeError(f"game must be a Wipeout, a Snake or a Puzzle, not {type(game).__name__}")


def spelt(moves: Sequence[Any]) -> list[str]:
    return [move_text(move) for move in moves]


def _played_out(game: Game, moves: Sequence[Any], optimal: bool, effort: float) -> Solution:
    earlier = len(game.moves)
    game.play_all(moves)
    return Solution(
        moves=game.moves[earlier:],
        score=game.score,
        replay=game.replay() if game.puzzle else None,
        cleared=game.frame["cleared"],
        optimal=optimal,
        effort=float(effort),
    )
