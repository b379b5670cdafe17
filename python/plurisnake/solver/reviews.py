"""How good a game was, and where it went wrong."""

from dataclasses import asdict, dataclass
from typing import Any

from plurisnake import Replay, _native
from plurisnake.solver.solutions import PAR_EFFORT, Progress, spelt

MISTAKES_NAMED = 3


@dataclass(frozen=True)
class Mistake:
    """A move after which the best score found is lower than before it."""

    move: int
    """Counted from 1."""
    played: str | None
    """None when the mistake was to stop. `move` is then one past the last."""
    cost: int
    score: int
    """What the better line scores."""
    line: list[str]
    """The better line, which takes the place of this move and all after it."""
    reason: str
    """What the first move of that line achieves, or why to stop if it has none."""
    cells: list[int]
    """The indices of the cells that the reason is about."""


@dataclass(frozen=True)
class Review:
    """A game beside the best that the solver finds."""

    game: str
    score: int
    """Computed, whatever the replay claims."""
    par: int
    """The solver's score from the start, which is true par at the default effort."""
    par_line: list[str]
    outlook: list[int]
    """The best final score found from each position, the start first. It never rises."""
    mistakes: list[Mistake]
    """The costliest first."""

    def to_dict(self) -> dict[str, Any]:
        """The review as plain data, ready for JSON."""
        return asdict(self)


def review(
    replay: Replay,
    effort: float = PAR_EFFORT,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    limit: int = MISTAKES_NAMED,
) -> Review:
    """Find a replay's par, and up to `limit` moves that cost most, each with a better line.

    It takes up to four times as long as `solve`, whose other arguments it shares. A replay with an
    illegal move is reviewed up to that move.

    >>> import plurisnake as ps
    >>> game = ps.Snake(seed=7)
    >>> game.play("d1+e1")
    >>> found = review(game.replay())
    >>> found.par, [(mistake.move, mistake.played) for mistake in found.mistakes]
    (49, [(2, None)])
    """
    if not isinstance(replay, Replay):
        raise TypeError(f"replay must be a Replay, not {type(replay).__name__}")
    if limit < 0:
        raise ValueError(f"limit must be 0 or more, not {limit}")
    played = spelt(replay.moves)
    limit = min(limit, len(played) + 1)
    score, (par, par_line), outlook, drops = _native.review(
        replay, effort, limit, threads, progress
    )
    legal = [*played[: len(outlook) - 1], None]
    mistakes = [
        Mistake(move, legal[move - 1], cost, better, spelt(line), reason, cells)
        for move, cost, (better, line), reason, cells in drops
    ]
    return Review(replay.game, score, par, spelt(par_line), outlook, mistakes)
