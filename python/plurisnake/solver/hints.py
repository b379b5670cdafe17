"""The next move to play."""

from dataclasses import asdict, dataclass
from typing import Any

from plurisnake import Puzzle, _native
from plurisnake.solver.recent import Recent
from plurisnake.solver.solutions import Game, own_copy, spelt

HINT_EFFORT = 0.25
_POSITIONS_KEPT = 4096


@dataclass(frozen=True)
class Hint:
    """A move, what it achieves, and the line that it begins."""

    move: int | list[int]
    """As a code."""
    text: str
    score: int
    """The score at the end of the line."""
    line: list[str]
    reason: str
    """What the move achieves, in a sentence or two."""
    cells: list[int]
    """The indices of the cells that the reason is about."""

    def to_dict(self) -> dict[str, Any]:
        """The hint as plain data, ready for JSON."""
        return asdict(self)


# For each position on a line that was given as a hint: the rest of the line.
_lines: Recent[list[str]] = Recent(_POSITIONS_KEPT)


def hint(
    game: Game | Puzzle, effort: float = HINT_EFFORT, *, threads: int | None = None
) -> Hint | None:
    """The first move of a strong line, or None if no line was found that beats stopping.

    A player who takes a hint gets the next from the same line, at once. Fresh searches could each
    prefer another line, and lead in circles.

    >>> import plurisnake as ps
    >>> game = ps.Snake(seed=7)
    >>> while advice := hint(game):
    ...     game.play(advice.move)
    >>> game.score
    49
    """
    played = own_copy(game)
    line = _lines.get((played.key(), effort))
    if line is None:
        line = spelt(_native.hint(played, effort, threads))
    if not line:
        return None
    reason, cells = _native.explain_line(played, line)
    first = len(played.moves)
    for at, move in enumerate(line):
        _lines.put((played.key(), effort), line[at:])
        played.play(move)
    return Hint(played.moves[first], line[0], played.score, list(line), reason, cells)
