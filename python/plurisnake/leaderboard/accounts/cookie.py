"""The cookie in which the pages keep their session. Safari erases a script's storage in a week.

Browsers share cookies among a host's ports, so each leaderboard's cookie has a name of its own.
"""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response

from plurisnake.leaderboard.context import SECONDS_IN_DAY
from plurisnake.leaderboard.db import Transaction, settings

# Browsers still hold cookies with this bare name, from before each leaderboard had its own.
PREFIX = "plurisnake_session"
# Browsers allow no more.
LIFE_SECONDS = 400 * SECONDS_IN_DAY


def name_in(tx: Transaction) -> str:
    return f"{PREFIX}_{settings.keyed_hash(tx, 'cookie', '').hex()[:8]}"


def read(request: Request, name: str) -> str | None:
    return request.cookies.get(name) or request.cookies.get(PREFIX)


def keep(request: Request, response: Response, name: str, token: str) -> None:
    _set(request, response, name, token, LIFE_SECONDS)
    if request.cookies.get(PREFIX) == token:
        _set(request, response, PREFIX, "", 0)


def drop(request: Request, response: Response, token: str | None) -> None:
    """Only a cookie with this token goes. Another may be a neighbouring leaderboard's."""
    for name, value in request.cookies.items():
        if name.startswith(PREFIX) and value == token:
            _set(request, response, name, "", 0)


def _set(request: Request, response: Response, name: str, value: str, seconds: int) -> None:
    path = quote(request.scope.get("root_path", "").rstrip("/")) + "/"
    secure = _is_https(request)
    response.set_cookie(
        name, value, seconds, path=path, secure=secure, httponly=True, samesite="lax"
    )


def _is_https(request: Request) -> bool:
    """No proxy need be trusted: a false header can only make its sender's own cookie stricter."""
    headers = (request.headers.get(name, "") for name in ("Origin", "Referer", "X-Forwarded-Proto"))
    return any(each.lower().startswith("https") for each in (request.scope["scheme"], *headers))
