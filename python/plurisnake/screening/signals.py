"""What each signal measures, and the thresholds at which it raises a flag."""

import math
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from plurisnake.games import GAMES

Kind: TypeAlias = Literal[
    "copy",
    "too_fast",
    "even_pace",
    "no_times",
    "solver_like",
    "solver_habit",
    "sudden_rise",
    "too_soon",
]

KINDS: tuple[Kind, ...] = get_args(Kind)


class Signal(NamedTuple):
    #: What its figure is, in a few words.
    unit: str
    #: The figure, from a flag's evidence.
    figure: Callable[[Mapping[str, Any]], float]
    weight: float
    #: Whether it flags a figure below its threshold. The others flag one that reaches theirs.
    flags_below: bool = False


SIGNALS: dict[Kind, Signal] = {
    "copy": Signal("bits of shared moves", itemgetter("bits"), 8),
    "too_fast": Signal("median ms between moves", itemgetter("median_ms"), 4, flags_below=True),
    "even_pace": Signal("share of even gaps", lambda it: it["even_gaps"] / it["gaps"], 2),
    "no_times": Signal("moves without times", itemgetter("moves"), 0.5),
    "solver_like": Signal("points in one game", itemgetter("points"), 8),
    "solver_habit": Signal("points in five rounds", itemgetter("points"), 8),
    "sudden_rise": Signal("share of the field overtaken", itemgetter("rise"), 2),
    "too_soon": Signal("seconds a move", itemgetter("seconds_a_move"), 2, flags_below=True),
}


class Thresholds:
    """Each signal's threshold in each game. Those not given keep their defaults.

    None silences a signal.

    >>> strict = Thresholds({"snake": {"too_fast": 400, "no_times": None}})
    >>> strict.of("too_fast", "snake"), strict.of("too_fast", "wipeout")
    (400, 120)
    """

    def __init__(self, changes: Mapping[str, Mapping[str, float | None]] | None = None) -> None:
        self._values = {name: dict(game.thresholds) for name, game in GAMES.items()}
        for game, values in (changes or {}).items():
            if game not in GAMES:
                raise ValueError(f"the games are {' and '.join(GAMES)}, not {game!r}")
            if unknown := values.keys() - SIGNALS.keys():
                raise ValueError(f"the signals are {', '.join(KINDS)}, not {min(unknown)!r}")
            for kind in values.keys() & KINDS:
                self._values[game][kind] = _checked(kind, values[kind])

    def of(self, kind: Kind, game: str) -> float:
        """The threshold. That of a silent signal is infinite, so that no figure is past it."""
        return self._values[game][kind]


def _checked(kind: Any, value: float | None) -> float:
    if value is None:
        return -math.inf if SIGNALS[kind].flags_below else math.inf
    if not math.isfinite(value):
        raise ValueError(f"the threshold of {kind} must be a finite number, not {value}")
    return value


DEFAULTS = Thresholds()
