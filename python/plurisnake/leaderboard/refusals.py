"""Why a request was refused, in words that its sender can act on."""

from collections.abc import Callable
from typing import Any, TypeVar

from plurisnake.api import STATUS

Result = TypeVar("Result")


class Refusal(ValueError):
    def __init__(self, code: str, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.status = STATUS[code]
        self.retry_after = retry_after

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "message": str(self)}


class Rejected(Refusal):
    """A replay that does not prove its score. The response is the verdict, with its own code."""

    def __init__(self, verdict: dict[str, Any]) -> None:
        super().__init__("rejected", verdict["message"])
        self.verdict = verdict

    def to_dict(self) -> dict[str, Any]:
        return self.verdict


def outcome_of(rule: Callable[..., Result], *arguments: object) -> Result | Refusal:
    """In a group, one request's refusal must not end the others."""
    try:
        return rule(*arguments)
    except Refusal as refusal:
        return refusal.with_traceback(None)
