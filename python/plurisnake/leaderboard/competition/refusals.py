"""Why a request was turned down, in words that its sender can act on."""

from collections.abc import Callable
from typing import Any, Literal, TypeAlias, TypeVar

Result = TypeVar("Result")

Code: TypeAlias = Literal[
    "bad_request",
    "bad_name",
    "bad_puzzle",
    "bad_token",
    "bad_ticket",
    "bad_code",
    "backend_user",
    "banned",
    "cross_site",
    "day_open",
    "signup_closed",
    "not_found",
    "method_not_allowed",
    "too_slow",
    "case_changed",
    "day_closed",
    "id_taken",
    "name_taken",
    "no_attempts_left",
    "puzzle_fixed",
    "round_closed",
    "round_not_open",
    "ticket_used",
    "user_taken",
    "too_large",
    "url_too_long",
    "headers_too_large",
    "rejected",
    "quota_exceeded",
    "rate_limited",
    "internal_error",
    "unavailable",
]


class Refusal(ValueError):
    def __init__(self, code: Code, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.retry_after = retry_after

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "message": str(self)}


class Rejected(Refusal):
    """A replay that does not prove its score. The answer is the verdict, with its own code."""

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
