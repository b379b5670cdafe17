"""Flags, and the thresholds that turn a signal's reading into one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from plurisnake.games import GAMES
from plurisnake.screening.reading import Reading
from plurisnake.screening.signals import KINDS, SIGNALS


@dataclass(frozen=True, slots=True)
class Flag:
    """`message` is one sentence for a moderator, and `evidence` holds the figures behind it."""

    kind: str
    message: str
    evidence: dict[str, Any]

    @property
    def weight(self) -> float:
        """How strong its evidence is, beside other flags."""
        return weight(self.kind, self.evidence)

    def to_dict(self) -> dict[str, Any]:
        """The flag as plain data, fit for JSON."""
        return {"kind": self.kind, "message": self.message, "evidence": dict(self.evidence)}


def as_stored(flag: Flag) -> dict[str, Any]:
    """The evidence with the message, as a leaderboard keeps it."""
    return {**flag.evidence, "message": flag.message}


def weight(kind: str, evidence: Mapping[str, Any]) -> float:
    """A stored flag's weight: its signal's, and up to twice that at twice the threshold."""
    signal = SIGNALS[kind]
    if signal.figure_key is None or (threshold := evidence.get("threshold", 0)) <= 0:
        return signal.weight
    return signal.weight * float(min(max(evidence[signal.figure_key] / threshold, 1), 2))


class Thresholds:
    """Each signal's threshold in each game. Those not given keep their defaults.

    None silences a signal.

    >>> strict = Thresholds({"snake": {"solver_like": 12, "no_times": None}})
    >>> strict.of("solver_like", "snake"), strict.of("solver_like", "wipeout")
    (12, 11)
    """

    def __init__(self, changes: Mapping[str, Mapping[str, float | None]] | None = None) -> None:
        self._values: dict[str, dict[str, float | None]] = {
            game: {kind: signal.default(game) for kind, signal in SIGNALS.items()} for game in GAMES
        }
        for game, values in (changes or {}).items():
            if game not in GAMES:
                raise ValueError(f"the games are {' and '.join(GAMES)}, not {game!r}")
            for kind, value in values.items():
                if kind not in SIGNALS:
                    raise ValueError(f"the signals are {', '.join(KINDS)}, not {kind!r}")
                if value is not None and not math.isfinite(value):
                    raise ValueError(
                        f"the threshold of {kind} must be a finite number, not {value}"
                    )
                self._values[game][kind] = value

    def __repr__(self) -> str:
        return f"Thresholds({self._values})"

    def of(self, kind: str, game: str) -> float | None:
        """The threshold, or None if the signal is silent."""
        return self._values[game][kind]

    def apply(self, kind: str, game: str, reading: Reading | None) -> Flag | None:
        """The flag that a reading raises, if it is past the threshold."""
        signal, threshold = SIGNALS[kind], self._values[game][kind]
        if reading is None or threshold is None:
            return None
        is_past = reading.figure < threshold if signal.flags_below else reading.figure >= threshold
        if not (is_past or reading.is_conclusive):
            return None
        limit = {signal.threshold_key: threshold} if signal.threshold_key else {}
        return Flag(kind, reading.message, reading.evidence | limit)


DEFAULTS = Thresholds()
