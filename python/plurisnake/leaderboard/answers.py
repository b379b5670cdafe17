"""How outcomes become HTTP."""

import logging
import math
from collections.abc import Mapping
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.responses import Response

from plurisnake.leaderboard.competition.refusals import Code, Refusal
from plurisnake.replay.escaping import escape
from plurisnake.store import StoreError

logger = logging.getLogger(__name__)

STATUS: Mapping[Code, int] = {
    "bad_request": 400,
    "bad_name": 400,
    "bad_puzzle": 400,
    "bad_token": 401,
    "bad_ticket": 403,
    "bad_code": 403,
    "backend_user": 403,
    "banned": 403,
    "cross_site": 403,
    "day_open": 403,
    "signup_closed": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_slow": 408,
    "case_changed": 409,
    "day_closed": 409,
    "id_taken": 409,
    "name_taken": 409,
    "no_attempts_left": 409,
    "puzzle_fixed": 409,
    "round_closed": 409,
    "round_not_open": 409,
    "ticket_used": 409,
    "user_taken": 409,
    "too_large": 413,
    "url_too_long": 414,
    "rejected": 422,
    "quota_exceeded": 429,
    "rate_limited": 429,
    "headers_too_large": 431,
    "internal_error": 500,
    "unavailable": 503,
}
DATABASE_RETRY_SECONDS = 2
LONGEST_COMPLAINT = 300
LONGEST_EXCERPT = 24
JSON = "application/json"
JSON_TYPE = (b"content-type", JSON.encode())


class Json(Response):
    """Starlette's own constructor allows for any content, and takes three times as long."""

    background = None

    def __init__(self, body: bytes, status: int = 200) -> None:
        self.body = body
        self.status_code = status
        self.raw_headers = [(b"content-length", b"%d" % len(body)), JSON_TYPE]


def json_response(content: Any, status: int = 200) -> Response:
    return Json(to_json(content), status)


def refusal_response(refusal: Refusal) -> Response:
    response = json_response(refusal.to_dict(), STATUS[refusal.code])
    if refusal.retry_after is not None:
        response.headers["Retry-After"] = str(math.ceil(refusal.retry_after))
    if refusal.code == "bad_token":
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def as_refusal(error: Exception) -> Refusal:
    """What a client is told. The cause of a fault of ours goes to the log alone."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, RequestValidationError):
        return invalid("bad_request", error)
    if isinstance(error, HTTPException):
        # A host's login may raise one with any status.
        code: Code = next(
            (code for code, status in STATUS.items() if status == error.status_code), "bad_request"
        )
        return Refusal(code, str(error.detail))
    if isinstance(error, StoreError | TimeoutError):
        logger.error("the database failed: %s", escape(str(error)) or "no answer in time")
        message = "the database is unavailable: send the same request again shortly"
        return Refusal("unavailable", message, retry_after=DATABASE_RETRY_SECONDS)
    logger.error("a request failed", exc_info=error)
    return Refusal("internal_error", "the server failed; its log has the cause")


def stopping() -> Refusal:
    message = "the server is stopping: send the same request again shortly"
    return Refusal("unavailable", message, retry_after=DATABASE_RETRY_SECONDS)


def invalid(code: Code, error: RequestValidationError | ValidationError) -> Refusal:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return Refusal(code, f"the body is not valid JSON: {_where_it_stopped(error)}")
    place = ".".join(map(str, first["loc"]))
    return Refusal(code, escape(f"{place}: {first['msg']}"[:LONGEST_COMPLAINT]))


def _where_it_stopped(error: Any) -> str:
    """FastAPI keeps the body's text, and gives the position as the end of the location."""
    rest = error.body[error.errors()[0]["loc"][-1] :]
    if not rest:
        return "it ends too early"
    excerpt = rest if len(rest) <= LONGEST_EXCERPT else f"{rest[:LONGEST_EXCERPT]}…"
    return f"reading stopped at {escape(excerpt)}"
