"""The cookie in which the pages keep their session. Safari erases a script's storage in a week."""

from typing import Any
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response

NAME = "plurisnake_session"
# Browsers allow no more.
LIFE_SECONDS = 400 * 86_400


def keep(request: Request, response: Response, token: str) -> None:
    response.set_cookie(NAME, token, max_age=LIFE_SECONDS, **_scope(request))


def drop(request: Request, response: Response) -> None:
    if NAME in request.cookies:
        response.delete_cookie(NAME, **_scope(request))


def _scope(request: Request) -> dict[str, Any]:
    return {
        "path": quote(request.scope.get("root_path", "").rstrip("/")) + "/",
        "secure": request.scope["scheme"] == "https",
        "httponly": True,
        "samesite": "lax",
    }
