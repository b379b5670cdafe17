"""A suspicion, with its evidence."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast

from plurisnake.screening.signals import SIGNALS, Kind


@dataclass(frozen=True, slots=True)
class Flag:
    """`message` is one sentence for a moderator, and `evidence` holds the figures behind it."""

    kind: Kind
    message: str
    evidence: dict[str, Any]

    @property
    def weight(self) -> float:
        """How much it says, beside other flags."""
        return weight(self.kind, self.evidence)

    def to_dict(self) -> dict[str, Any]:
        """The flag as plain data, fit for JSON."""
        return {"kind": self.kind, "message": self.message, "evidence": dict(self.evidence)}


def as_stored(flag: Flag) -> dict[str, Any]:
    """The evidence with the message, as a leaderboard keeps it."""
    return {**flag.evidence, "message": flag.message}


def weight(kind: str, evidence: Mapping[str, Any]) -> float:
    """A stored flag's weight: its signal's, and up to twice that at twice the threshold."""
    signal = SIGNALS[cast(Kind, kind)]
    if (threshold := evidence.get("threshold", 0)) <= 0:
        return signal.weight
    return signal.weight * float(min(max(signal.figure(evidence) / threshold, 1), 2))
