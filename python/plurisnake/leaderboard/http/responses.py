"""How records and errors become HTTP responses."""

import logging
import math
import re
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.responses import Response

from plurisnake.api import STATUS
from plurisnake.leaderboard import serialize
from plurisnake.leaderboard.db import StoreError
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.replay.escaping import escape

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2
MAX_MESSAGE_LENGTH = 300
MAX_EXCERPT_LENGTH = 24
JSON = "application/json"


def record_response(record: object, status: int = 200) -> Response:
    """A record that was not `created` by this request, such as a retry's receipt, gets 200."""
    status = status if getattr(record, "created", True) else 200
    return Response(serialize.to_bytes(record), status, media_type=JSON)


def refusal_response(refusal: Refusal) -> Response:
    response = Response(to_json(refusal.to_dict()), refusal.status, media_type=JSON)
    if refusal.retry_after is not None:
        response.headers["Retry-After"] = str(math.ceil(refusal.retry_after))
    if refusal.code == "bad_token":
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def as_refusal(error: Exception) -> Refusal:
    """What a client is told. The cause of a server error goes only to the log."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, RequestValidationError):
        return invalid("bad_request", error)
    if isinstance(error, HTTPException):
        # A host's login may raise one with any status.
        codes = (code for code, status in STATUS.items() if status == error.status_code)
        return Refusal(next(codes, "bad_request"), str(error.detail))
    if isinstance(error, StoreError | TimeoutError):
        logger.error("the database failed: %s", escape(str(error)) or "no answer in time")
        return unavailable("the database is unavailable")
    logger.error("a request failed", exc_info=error)
    return Refusal("internal_error", "the server failed; its log has the cause")


def unavailable(cause: str) -> Refusal:
    message = f"{cause}: send the same request again shortly"
    return Refusal("unavailable", message, retry_after=RETRY_SECONDS)


def invalid(code: str, error: RequestValidationError | ValidationError) -> Refusal:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return Refusal(code, f"the body is not valid JSON: {_where_parsing_stopped(error)}")
    plainer = {
        "unexpected_keyword_argument": "there is no such key",
        "dataclass_type": "it must be a JSON object",
        "missing": "it is missing",
        "int_parsing": "it must be a whole number, in digits only",
        "int_type": "it must be a whole number, in digits only",
        "string_pattern_mismatch": (
            "it must be a page's next_cursor, just as that came"
            if first["loc"][-1:] == ("cursor",)
            else "an id has 1 to 64 of a-z, 0-9 and -"
        ),
    }
    cause = plainer.get(first["type"], first["msg"].removeprefix("Value error, "))
    cause = re.sub(r"^(?:Input|String|List) should", "it must", cause)
    # Pydantic also names the member of a union that it tried.
    place = ".".join(str(part) for part in first["loc"] if part != "constrained-str")
    return Refusal(code, escape(f"{place}: {cause}"[:MAX_MESSAGE_LENGTH]))


def _where_parsing_stopped(error: Any) -> str:
    """FastAPI keeps the body's text, and gives the position as the end of the location."""
    rest = error.body[error.errors()[0]["loc"][-1] :]
    if not rest:
        return "it ends too early"
    excerpt = rest if len(rest) <= MAX_EXCERPT_LENGTH else f"{rest[:MAX_EXCERPT_LENGTH]}…"
    return f"reading stopped at {escape(excerpt)}"
