"""What the OpenAPI document must say that FastAPI cannot see for itself."""

from collections import defaultdict
from functools import cache
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response

from plurisnake._native import MAX_REPLAY_BYTES
from plurisnake.leaderboard import bodies
from plurisnake.leaderboard.answers import STATUS, json_response
from plurisnake.leaderboard.competition.refusals import Code
from plurisnake.leaderboard.routes import models

router = APIRouter(include_in_schema=False)

DESCRIPTION = (
    "Verifies replays of PluriSnake and Tile Wipeout, and ranks the scores that they prove. "
    "Every error is JSON with a code and a message. "
    f"A route that takes a body gives its largest size as {bodies.LIMIT_KEY}."
)
_ON_ANY_ROUTE: tuple[Code, ...] = (
    "too_slow",
    "too_large",
    "url_too_long",
    "headers_too_large",
    "rate_limited",
)
_SECURITY = {
    "token": {"type": "http", "scheme": "bearer", "description": "A player's token."},
    "operator": {"type": "http", "scheme": "bearer", "description": "The operator's key."},
    "moderator": {"type": "http", "scheme": "bearer", "description": "A moderator's key."},
}
_RETRY_AFTER = {"Retry-After": {"schema": {"type": "integer"}, "description": "In seconds."}}
_BINARY = {"schema": {"type": "string", "format": "binary"}}


def body_limit(most_bytes: int) -> dict[str, Any]:
    """For the `openapi_extra` of a route that needs more than the default. The gate enforces it."""
    return {bodies.LIMIT_KEY: most_bytes}


REPLAY_CONTENT = {"application/msgpack": _BINARY, "application/json": {"schema": {}}}
TAKES_REPLAY = body_limit(MAX_REPLAY_BYTES) | {
    "requestBody": {
        "description": "A replay, msgpack or JSON, whatever the content type says.",
        "content": REPLAY_CONTENT | {"application/octet-stream": _BINARY},
    }
}
NEEDS_TOKEN: dict[str, Any] = {"security": [{"token": []}]}
MAY_TAKE_TOKEN: dict[str, Any] = {"security": [{}, {"token": []}]}
NEEDS_OPERATOR: dict[str, Any] = {"security": [{"operator": []}]}
NEEDS_MODERATOR: dict[str, Any] = {"security": [{"moderator": []}, {"operator": []}]}
RECEIPTS: dict[int | str, dict[str, Any]] = {
    200: {"model": models.Receipt, "description": "A retry: the entry was made before."},
    201: {"model": models.Receipt, "description": "Verified, ranked and on disk."},
    422: {"model": models.Verdict, "description": "The replay does not prove its score."},
}


def refusals(*codes: Code) -> dict[int | str, dict[str, Any]]:
    """The documented errors of a route: these, and those that any request can meet."""
    by_status = defaultdict(list)
    for code in (*codes, *_ON_ANY_ROUTE):
        by_status[STATUS[code]].append(code)
    return {
        status: {"model": models.Error, "description": ", ".join(names)}
        | ({"headers": _RETRY_AFTER} if status in (429, 503) else {})
        for status, names in by_status.items()
    }


def correct_openapi(app: FastAPI) -> None:
    generate = app.openapi

    @cache
    def openapi() -> dict[str, Any]:
        document = generate()
        document["components"]["securitySchemes"] = _SECURITY
        # FastAPI promises its own 422 for a bad request. Ours is 400, and 422 is a verdict.
        for name in ("HTTPValidationError", "ValidationError"):
            document["components"]["schemas"].pop(name, None)
        for path in document["paths"].values():
            for method, operation in path.items():
                _complete(method, operation)
        return document

    app.openapi = openapi  # type: ignore[method-assign]


def _complete(method: str, operation: dict[str, Any]) -> None:
    responses = operation["responses"]
    if "HTTPValidationError" in str(responses.get("422")):
        del responses["422"]
    if "requestBody" in operation:
        operation.setdefault(bodies.LIMIT_KEY, bodies.DEFAULT_BYTES)
    if method != "get" and "Engine" not in operation.get("tags", ()):
        forbidden = responses.setdefault("403", responses["413"] | {"description": "cross_site"})
        if "cross_site" not in forbidden["description"]:
            forbidden["description"] += ", cross_site"


@router.get("/openapi.json")
def read_document(request: Request) -> Response:
    """FastAPI's own route would make the document on the event loop."""
    prefix = request.scope.get("root_path", "").rstrip("/")
    return json_response(request.app.openapi() | ({"servers": [{"url": prefix}]} if prefix else {}))
