"""What the OpenAPI document must say that FastAPI cannot see for itself."""

from collections import defaultdict
from functools import cache
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from pydantic import TypeAdapter
from pydantic_core import to_json

from plurisnake import api
from plurisnake._native import MAX_REPLAY_BYTES
from plurisnake.leaderboard.http import bodies
from plurisnake.leaderboard.http.responses import JSON

router = APIRouter(include_in_schema=False)

DESCRIPTION = (
    "Verifies replays of PluriSnake and Tile Wipeout, and ranks the scores that they prove. "
    "Every error is JSON with a code and a message. "
    f"A route that takes a body gives its largest size as {bodies.LIMIT_KEY}."
)
_ON_ANY_ROUTE = ("too_slow", "too_large", "url_too_long", "headers_too_large", "rate_limited")
_SECURITY = {
    "token": {"type": "http", "scheme": "bearer", "description": "A player's token."},
    "operator": {"type": "http", "scheme": "bearer", "description": "The operator's key."},
    "moderator": {"type": "http", "scheme": "bearer", "description": "A moderator's key."},
}
_RETRY_AFTER = {"Retry-After": {"schema": {"type": "integer"}, "description": "In seconds."}}
_BINARY = {"schema": {"type": "string", "format": "binary"}}

_ERROR = {JSON: {"schema": {"$ref": "#/components/schemas/Error"}}}

REPLAY_CONTENT = {"application/msgpack": _BINARY, JSON: {"schema": {}}}
TAKES_REPLAY = {
    bodies.LIMIT_KEY: MAX_REPLAY_BYTES,
    "requestBody": {
        "description": "A replay, msgpack or JSON, whatever the content type says.",
        "content": REPLAY_CONTENT | {"application/octet-stream": _BINARY},
    },
}
REJECTED: dict[int | str, dict[str, Any]] = {
    422: {"model": api.Verdict, "description": "The replay does not prove its score."}
}


def errors(*codes: str) -> dict[int | str, dict[str, Any]]:
    """The documented errors of a route: these, and those that any request can meet."""
    by_status = defaultdict(list)
    for code in (*codes, *_ON_ANY_ROUTE):
        by_status[api.STATUS[code]].append(code)
    return {
        status: {"content": _ERROR, "description": ", ".join(names)}
        | ({"headers": _RETRY_AFTER} if status in (429, 503) else {})
        for status, names in by_status.items()
    }


def correct(app: FastAPI) -> None:
    generate = app.openapi

    @cache
    def openapi() -> dict[str, Any]:
        document = generate()
        document["components"]["securitySchemes"] = _SECURITY
        document["components"]["schemas"]["Error"] = TypeAdapter(api.Error).json_schema()
        for name in ("HTTPValidationError", "ValidationError"):
            document["components"]["schemas"].pop(name, None)
        for schema in document["components"]["schemas"].values():
            # It is sent as the status: 201 or 200.
            schema.get("properties", {}).pop("created", None)
        for path in document["paths"].values():
            for method, operation in path.items():
                _complete(method, operation)
        return document

    app.openapi = openapi  # type: ignore[method-assign]


def _complete(method: str, operation: dict[str, Any]) -> None:
    responses = operation["responses"]
    # FastAPI promises its own 422 for a bad request. Ours is 400, and 422 is a verdict.
    if "HTTPValidationError" in str(responses.get("422")):
        del responses["422"]
        _add_error(responses, "bad_request")
    if "requestBody" in operation:
        operation.setdefault(bodies.LIMIT_KEY, bodies.DEFAULT_BYTES)
    if method != "get" and "Engine" not in operation.get("tags", ()):
        _add_error(responses, "cross_site")


def _add_error(responses: dict[str, Any], code: str) -> None:
    response = responses.setdefault(str(api.STATUS[code]), responses["413"] | {"description": code})
    if code not in response["description"]:
        response["description"] += f", {code}"


@router.get("/openapi.json")
def read_document(request: Request) -> Response:
    """FastAPI's own route would make the document on the event loop."""
    prefix = request.scope.get("root_path", "").rstrip("/")
    document = request.app.openapi() | ({"servers": [{"url": prefix}]} if prefix else {})
    return Response(to_json(document), media_type=JSON)
