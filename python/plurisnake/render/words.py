"""What pictures and terminals say about puzzles, positions and verdicts."""

from bisect import bisect
from itertools import accumulate
from typing import Literal, TypeAlias
from unicodedata import east_asian_width

from plurisnake._native import Puzzle, Verdict
from plurisnake.drawing.frames import Frame
from plurisnake.games import GAMES
from plurisnake.replay.escaping import escape

Tone: TypeAlias = Literal["good", "neutral", "bad"]

NAME_LENGTH = 32
_CELL_AND_JOINT = len("a1-")


def clip(text: str, length: int) -> str:
    """At most as wide as `length` Latin letters. A Chinese character takes the room of two."""
    ends = list(accumulate(1 + (east_asian_width(letter) in ("W", "F")) for letter in text))
    return text if max(ends, default=0) <= length else text[: bisect(ends, length - 3)] + "..."


def shorten(move: str, cells: int = 8) -> str:
    """A move's text in the room of `cells` cells: a longer one loses its middle."""
    if len(move) < cells * _CELL_AND_JOINT:
        return move
    return f"{move[: (cells - 2) * _CELL_AND_JOINT]}..{move[-_CELL_AND_JOINT:]}"


def source(puzzle: Puzzle, player: str | None = None) -> str:
    """Where a game came from: `seed 7, by ada`."""
    board = "own board" if puzzle.seed is None else f"seed {puzzle.seed}"
    if not player:
        return board
    return f"{board}, by {clip(escape(player[: NAME_LENGTH + 1]), NAME_LENGTH)}"


def variant(puzzle: Puzzle) -> str:
    """How a puzzle's rules differ from the first revision's defaults, if they do.

    >>> variant(Puzzle("snake", seed=7, crossing=True, loops=False))
    'rules 2, crossing on, loops off'
    """
    revision = {"rules": puzzle.rules} if puzzle.rules > 1 else {}
    settings = revision | puzzle._departures()
    return ", ".join(f"{key.replace('_', ' ')} {_spoken(value)}" for key, value in settings.items())


def origin(puzzle: Puzzle, player: str | None = None) -> str:
    return ", ".join(filter(None, [source(puzzle, player), variant(puzzle)]))


def rules(puzzle: Puzzle) -> str:
    """The game's help, and where this puzzle departs from it."""
    game = GAMES[puzzle.game]
    lines = [
        f"• {game.options[key]['help']}: {_spoken(value)}"
        for key, value in puzzle._departures().items()
    ]
    return "\n".join([game.help, "\nOn this puzzle:", *lines]) if lines else game.help


def _spoken(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def status(frame: Frame) -> str:
    return f"score {frame['score']}, {frame['resources']}"


def tone(verdict: Verdict) -> Tone:
    """Legal moves on a board that their author chose prove nothing, so they are neutral."""
    if not verdict.ok:
        return "bad"
    return "good" if verdict._is_checked else "neutral"


def verdict_line(verdict: Verdict) -> str:
    if tone(verdict) == "neutral":
        return f"the moves are legal on the replay's own board, and earn {verdict.score}"
    return f"{verdict.code}: {escape(verdict.message)}"
