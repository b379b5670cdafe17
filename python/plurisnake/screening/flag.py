"""A suspicion, with its evidence."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

Kind: TypeAlias = Literal["copy", "too_fast", "even_pace", "no_times", "solver_like"]

KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True, slots=True)
class Flag:
    """`message` is one sentence for a moderator, and `evidence` holds the figures behind it."""

    kind: Kind
    message: str
    evidence: dict[str, int | float]

    def to_dict(self) -> dict[str, Any]:
        """The flag as plain data, fit for JSON."""
        return {"kind": self.kind, "message": self.message, "evidence": dict(self.evidence)}
