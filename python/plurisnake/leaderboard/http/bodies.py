"""Reads a request's body within its route's limit, before any work is done on it."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from fastapi import APIRouter
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from plurisnake._native import MAX_REPLAY_BYTES
from plurisnake.leaderboard.http.rate_limit import Meter
from plurisnake.leaderboard.http.request_head import header
from plurisnake.leaderboard.refusals import Refusal

DEFAULT_BYTES = 8 * 1024
LIMIT_KEY = "x-max-body-bytes"
BODY_KEY = "plurisnake.body"
DEFAULT_SECONDS = 10.0
# Each piece of a body costs a turn of the event loop, however little it holds.
MOST_PIECES = 16_384
PIECE_BYTES = 256
LINGER_SECONDS = 1.0
LINGER_BYTES = 2 * MAX_REPLAY_BYTES
LINGER_PIECE_BYTES = 8 * 1024


class BodyLimits:
    """The most that a body may hold: what its route says with `max_body`, or else the default."""

    def __init__(self, routers: Iterable[APIRouter]) -> None:
        self._stated = [
            (route.methods or (), route.path_regex, limit)
            for router in routers
            for route in router.routes
            if isinstance(route, APIRoute) and (limit := (route.openapi_extra or {}).get(LIMIT_KEY))
        ]

    def of(self, method: str, path: str) -> int:
        for methods, pattern, limit in self._stated:
            if method in methods and pattern.match(path):
                return int(limit)
        return DEFAULT_BYTES


def is_declared(scope: Scope) -> bool:
    length = header(scope, b"content-length")
    return length != "0" if length else header(scope, b"transfer-encoding") is not None


async def read(receive: Receive, length: int | None, limit: int, meter: Meter) -> bytes:
    if length and length > limit:
        raise _too_large(limit)
    pieces: list[bytes] = []
    size = 0
    while len(pieces) < MOST_PIECES:
        message = await receive()
        if message["type"] != "http.request":
            raise ClientDisconnect
        pieces.append(piece := message.get("body", b""))
        if (size := size + len(piece)) > limit:
            raise _too_large(limit)
        meter.count(max(len(piece), PIECE_BYTES), may_refuse=True)
        # Waiting for Granian's end-of-body message would cost a second trip to its threads.
        if size == length or not message.get("more_body"):
            return b"".join(pieces)
    raise Refusal("too_large", f"a body comes in at most {MOST_PIECES:,} pieces")


def of(request: Request) -> bytes:
    """The body, which the gate has read."""
    body: bytes = request.scope[BODY_KEY]
    return body


def too_slow(seconds: float) -> Refusal:
    return Refusal("too_slow", f"the body did not arrive within {seconds:g} s")


def _too_large(limit: int) -> Refusal:
    return Refusal("too_large", f"a body has at most {limit:,} bytes on this route")


def receive_with(body: bytes, receive: Receive) -> Receive:
    """A `receive` that gives the body, which has been read already, and then what follows it."""
    waiting = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return waiting.pop() if waiting else await receive()

    return receive_again


async def respond_and_close(response: Response, receive: Receive, send: Send) -> None:
    """Answers a request whose body is unread, and closes the connection.

    Closing at once would reset a client that is still sending, before it had read the answer.
    So a little more of the body is let in, and thrown away.
    """
    headers = [*response.raw_headers, (b"connection", b"close")]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.body, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            discarded = 0
            while discarded < LINGER_BYTES and (message := await receive()).get("more_body"):
                discarded += max(len(message.get("body", b"")), LINGER_PIECE_BYTES)
    await send({"type": "http.response.body"})
