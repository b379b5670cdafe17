"""Requests to a leaderboard, their retries and their refusals."""

import json
import time
from collections.abc import Iterator, Mapping
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from http.client import HTTPException
from numbers import Integral
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from plurisnake._native import Replay
from plurisnake.api import Receipt
from plurisnake.api.records import Record, from_json, to_json

_PAGE = 200
_LONGEST_WAIT_SECONDS = 10
_FIRST_WAIT_SECONDS = 0.25
_WORTH_RETRYING = (None, 429, 502, 503, 504)


class LeaderboardError(Exception):
    """A refusal. When no answer came, `status` is None and `code` is `unreachable`.

    `details` is the server's whole answer, which for a rejected replay is the verdict.
    """

    def __init__(
        self, status: int | None, details: dict[str, Any], retry_after: float | None = None
    ) -> None:
        super().__init__(status, details, retry_after)
        self.status = status
        self.code = str(details["code"])
        self.message = str(details["message"])
        self.details = details
        self.retry_after = retry_after

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class _NoRedirects(HTTPRedirectHandler):
    """Following one would hand the token to another address, and drop the body."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


def checked_address(url: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
        raise ValueError("a leaderboard's address looks like http://127.0.0.1:8000")
    return f"{parts.scheme}://{parts.netloc}{quote(parts.path, '/%').rstrip('/')}"


def path(start: str, *parts: object, **query: object) -> str:
    """Each part is escaped, so none can name another route. None is left out of the query."""
    route = "/".join([start, *(quote(_as_text(part), "") for part in parts)])
    given = {key: _as_text(value) for key, value in query.items() if value is not None}
    return f"{route}?{urlencode(given)}".removesuffix("?")


def user_id(user: object) -> str:
    """A missing value, such as None or a table's NaN, must not make many people one user."""
    is_whole = isinstance(user, Integral) or (isinstance(user, float) and user.is_integer())
    if isinstance(user, bool) or not (is_whole or isinstance(user, str)):
        raise TypeError(f"a user's id is a string or an integer, not {user!r}")
    return _as_text(user)


def _as_text(value: object) -> str:
    """pandas holds a column of ids as floats when it has a gap."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


class Connection:
    """Each call is tried again when the server is busy or down, unless it is safe only `once`."""

    def __init__(self, url: str, token: str | None, timeout: float, retries: int) -> None:
        self.url = url
        self.token = token
        self.timeout = timeout
        self.retries = retries
        self.opener = build_opener(_NoRedirects)

    def call(
        self,
        method: str,
        path: str,
        request: object = None,
        headers: Mapping[str, str] | None = None,
        *,
        once: bool = False,
    ) -> dict[str, Any]:
        """Sends a record as JSON, and gives the response's JSON."""
        body = None if request is None else json.dumps(request, default=to_json).encode()
        return self._json(*self.send(method, path, body, headers, once=once))

    def fetch(
        self, kind: type[Record], method: str, path: str, request: object = None, **options: Any
    ) -> Record:
        """The same, with the response as a record."""
        return from_json(kind, self.call(method, path, request, **options))

    def submit(self, path: str, replay: Replay | bytes, ticket: str | None = None) -> Receipt:
        data = replay.to_bytes() if isinstance(replay, Replay) else bytes(replay)
        headers = {"X-Ticket": _header_value("ticket", ticket)} if ticket else None
        status, body = self.send("POST", path, data, headers)
        return from_json(
            Receipt, self._json(status, body) | {"created": status == HTTPStatus.CREATED}
        )

    def pages(self, kind: type[Record], route: str, key: str, **query: object) -> Iterator[Record]:
        """The items of a list, fetched as they are needed."""
        while True:
            page = self.call("GET", path(route, limit=_PAGE, **query))
            yield from (from_json(kind, item) for item in page[key])
            if (cursor := page["next_cursor"]) is None:
                return
            query["cursor"] = cursor

    def send(
        self,
        method: str,
        path: str,
        body: bytes | None = None,
        headers: Mapping[str, str] | None = None,
        *,
        once: bool = False,
    ) -> tuple[int, bytes]:
        request = Request(self.url + path, body, dict(headers or {}), method=method)
        if body:
            form = "json" if body.startswith(b"{") else "msgpack"
            request.add_header("Content-Type", f"application/{form}")
        if self.token:
            request.add_header("Authorization", f"Bearer {_header_value('token', self.token)}")
        for attempt in range(0 if once else self.retries):
            try:
                return self._exchange(request)
            except LeaderboardError as error:
                wait = error.retry_after or _FIRST_WAIT_SECONDS * 2**attempt
                if error.status not in _WORTH_RETRYING or wait > _LONGEST_WAIT_SECONDS:
                    raise
                time.sleep(wait)
        return self._exchange(request)

    def _exchange(self, request: Request) -> tuple[int, bytes]:
        try:
            try:
                with self.opener.open(request, timeout=self.timeout) as response:
                    return response.status, response.read()
            except HTTPError as refusal:
                with refusal:
                    raise self._refusal(refusal.code, refusal.read(), refusal.headers) from None
        except (OSError, HTTPException) as error:
            message = f"no answer from {self.url}: {getattr(error, 'reason', error)}"
            raise LeaderboardError(None, {"code": "unreachable", "message": message}) from None

    def _refusal(self, status: int, body: bytes, headers: Message) -> LeaderboardError:
        details = _object_in(body)
        if not details or not {"code", "message"} <= details.keys():
            details = self._not_a_leaderboard(status, headers["Location"])
        return LeaderboardError(status, details, _seconds_until(headers.get("Retry-After", "")))

    def _json(self, status: int, body: bytes) -> dict[str, Any]:
        if (answer := _object_in(body)) is None:
            raise LeaderboardError(status, self._not_a_leaderboard(status))
        return answer

    def _not_a_leaderboard(self, status: int, moved_to: str | None = None) -> dict[str, Any]:
        how = (
            f"with a redirect to {moved_to}" if moved_to else f"{status}, but not as a leaderboard"
        )
        return {"code": "bad_answer", "message": f"{self.url} answered {how}"}


def _seconds_until(retry_after: str) -> float | None:
    """A proxy may give a date, where the leaderboard gives seconds."""
    if retry_after.strip().isdecimal():
        return float(retry_after)
    try:
        moment = parsedate_tz(retry_after)
        return max(mktime_tz(moment) - time.time(), 0) if moment else None
    except (ValueError, OverflowError):
        return None


def _object_in(body: bytes) -> dict[str, Any] | None:
    try:
        answer = json.loads(body)
    except (ValueError, RecursionError):
        return None
    return answer if isinstance(answer, dict) else None


def _header_value(name: str, value: str) -> str:
    """Checked here because the standard library's own complaint would quote the secret."""
    value = value.strip()
    if not (value.isascii() and value.isprintable()):
        raise ValueError(f"the {name} holds a character that no {name} has")
    return value
