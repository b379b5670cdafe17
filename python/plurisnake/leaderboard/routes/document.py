"""What the OpenAPI document must say that FastAPI cannot see for itself."""

from collections import defaultdict
from typing import Any

from fastapi import FastAPI

from plurisnake.leaderboard.answers import STATUS
from plurisnake.leaderboard.competition.refusals import Code
from plurisnake.leaderboard.routes import models

DESCRIPTION = (
    "Verifies replays of PluriSnake and Tile Wipeout, and ranks the scores that they prove. "
    "Every error is JSON with a code and a message."
)
_ON_ANY_ROUTE: tuple[Code, ...] = ("too_slow", "too_large", "rate_limited")
_SECURITY = {
    "token": {"type": "http", "scheme": "bearer", "description": "A player's token."},
    "operator": {"type": "http", "scheme": "bearer", "description": "The operator's key."},
}
_RETRY_AFTER = {"Retry-After": {"schema": {"type": "integer"}, "description": "In seconds."}}
_BINARY = {"schema": {"type": "string", "format": "binary"}}

REPLAY_CONTENT = {"application/msgpack": _BINARY, "application/json": {"schema": {}}}
TAKES_REPLAY = {
    "requestBody": {
        "description": "A replay, msgpack or JSON, whatever the content type says.",
        "content": REPLAY_CONTENT | {"application/octet-stream": _BINARY},
    }
}
NEEDS_TOKEN: dict[str, Any] = {"security": [{"token": []}]}
MAY_TAKE_TOKEN: dict[str, Any] = {"security": [{}, {"token": []}]}
NEEDS_OPERATOR: dict[str, Any] = {"security": [{"operator": []}]}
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


def keep_true(app: FastAPI) -> None:
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        document = generate()
        document["components"]["securitySchemes"] = _SECURITY
        # FastAPI promises its own 422 for a bad request. Ours is 400, and 422 is a verdict.
        for name in ("HTTPValidationError", "ValidationError"):
            document["components"]["schemas"].pop(name, None)
        for path in document["paths"].values():
            for operation in path.values():
                if "HTTPValidationError" in str(operation["responses"].get("422")):
                    del operation["responses"]["422"]
        return document

    app.openapi = openapi  # type: ignore[method-assign]
