"""A small client for a leaderboard. It needs no extra."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from plurisnake._native import Puzzle, Replay

__all__ = ["Account", "Client", "LeaderboardError", "Receipt", "Row", "Ticket"]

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


@dataclass(frozen=True)
class Account:
    id: int
    name: str
    token: str = field(repr=False)


@dataclass(frozen=True)
class Ticket:
    ticket: str
    day: date
    expires_at: datetime
    puzzle: Puzzle


@dataclass(frozen=True)
class Receipt:
    """`rank` and `best` are the player's for the day. `created` is false for a retry."""

    id: int
    score: int
    rank: int | None
    best: int | None
    created: bool


@dataclass(frozen=True)
class Row:
    rank: int
    player: int
    name: str
    score: int
    id: int | None


class _NoRedirects(HTTPRedirectHandler):
    """Following one would hand the token to another address, and drop the body."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


class Client:
    """Talks to the leaderboard at `url`, as the player whose token it holds.

    A call that is safe to repeat is tried `retries` more times when the server is busy or down.
    """

    def __init__(
        self, url: str, token: str | None = None, *, timeout: float = 30, retries: int = 3
    ) -> None:
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
            raise ValueError("a leaderboard's address looks like http://127.0.0.1:8000")
        self.url = f"{parts.scheme}://{parts.netloc}{quote(parts.path, '/%').rstrip('/')}"
        self.token = token
        self._timeout = timeout
        self._retries = retries
        self._opener = build_opener(_NoRedirects)

    def sign_up(self, name: str) -> Account:
        """Make a player, and act as them from now on. Keep the token: it is given only once."""
        answer = self._json(*self._send("POST", "/v1/players", _encode(name=name)))
        self.token = answer["token"]
        return Account(answer["id"], answer["name"], answer["token"])

    def ticket(self, game: str) -> Ticket:
        """Begin an attempt at today's puzzle."""
        answer = self._json(*self._persist("POST", "/v1/tickets", _encode(game=game)))
        return Ticket(
            answer["ticket"],
            date.fromisoformat(answer["day"]),
            datetime.fromisoformat(answer["expires_at"]),
            Puzzle(**answer["puzzle"]),
        )

    def submit(self, replay: Replay | bytes, ticket: Ticket | str | None = None) -> Receipt:
        """Send a finished game. `ticket` may be left out when the replay holds it."""
        code = ticket.ticket if isinstance(ticket, Ticket) else ticket
        status, body = self._persist("POST", "/v1/scores", _bytes_of(replay), code)
        answer = self._json(status, body)
        figures = {name: answer[name] for name in ("id", "score", "rank", "best")}
        return Receipt(**figures, created=status == HTTPStatus.CREATED)

    def leaderboard(self, game: str, day: date | str = "today") -> Iterator[Row]:
        """The rows of a board from the top, fetched as they are needed. `day` may be `all-time`."""
        query: dict[str, Any] = {}
        while True:
            rows, query["cursor"] = self._page(game, day, limit=_PAGE, **query)
            yield from rows
            if query["cursor"] is None:
                return

    def around(
        self, player: int, game: str, day: date | str = "today", *, limit: int = 11
    ) -> list[Row]:
        """A player's row, with its neighbours."""
        return self._page(game, day, around=player, limit=limit)[0]

    def replay(self, id: int) -> Replay:
        """Fetch an entry's replay: the player's own, or anyone's once its day has closed."""
        return Replay.from_bytes(self._persist("GET", f"/v1/replays/{id:d}")[1])

    def erase(self) -> None:
        """Erase the player and their replays, for good."""
        self._send("DELETE", "/v1/players/me")
        self.token = None

    def _page(self, game: str, day: date | str, **query: Any) -> tuple[list[Row], str | None]:
        path = f"/v1/leaderboards/{quote(game, '')}/{quote(str(day), '')}?{urlencode(query)}"
        answer = self._json(*self._persist("GET", path))
        rows = [
            Row(row["rank"], row["player"], row["name"], row["score"], row["id"])
            for row in answer["entries"]
        ]
        return rows, answer["next_cursor"]

    def _persist(
        self, method: str, path: str, body: bytes | None = None, ticket: str | None = None
    ) -> tuple[int, bytes]:
        for attempt in range(self._retries):
            try:
                return self._send(method, path, body, ticket)
            except LeaderboardError as error:
                wait = error.retry_after or _FIRST_WAIT_SECONDS * 2**attempt
                if error.status not in _WORTH_RETRYING or wait > _LONGEST_WAIT_SECONDS:
                    raise
                time.sleep(wait)
        return self._send(method, path, body, ticket)

    def _send(
        self, method: str, path: str, body: bytes | None = None, ticket: str | None = None
    ) -> tuple[int, bytes]:
        form = "json" if body and body.startswith(b"{") else "msgpack"
        headers = {"Content-Type": f"application/{form}"} if body else {}
        if self.token:
            headers["Authorization"] = f"Bearer {_header_value('token', self.token)}"
        if ticket:
            headers["X-Ticket"] = _header_value("ticket", ticket)
        request = Request(self.url + path, body, headers, method=method)
        try:
            try:
                with self._opener.open(request, timeout=self._timeout) as response:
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
            details = self._strange_answer(status, headers["Location"])
        return LeaderboardError(status, details, _seconds_until(headers.get("Retry-After", "")))

    def _json(self, status: int, body: bytes) -> dict[str, Any]:
        if (answer := _object_in(body)) is None:
            raise LeaderboardError(status, self._strange_answer(status))
        return answer

    def _strange_answer(self, status: int, moved_to: str | None = None) -> dict[str, Any]:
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


def _encode(**fields: str) -> bytes:
    return json.dumps(fields).encode()


def _bytes_of(replay: Replay | bytes) -> bytes:
    return replay.to_bytes() if isinstance(replay, Replay) else bytes(replay)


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
