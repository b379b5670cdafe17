"""Reads a request's body within a limit on its size and on its time."""

import asyncio
from contextlib import suppress

from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from plurisnake._native import MAX_REPLAY_BYTES
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.service import header

MAX_BYTES = MAX_REPLAY_BYTES
DEFAULT_SECONDS = 10.0
LINGER_SECONDS = 1.0
LINGER_BYTES = 2 * MAX_BYTES
_MAX_DIGITS = 18


def is_declared(scope: Scope) -> bool:
    length = header(scope, b"content-length")
    return length != "0" if length else header(scope, b"transfer-encoding") is not None


async def read(scope: Scope, receive: Receive, seconds: float) -> bytes:
    declared = header(scope, b"content-length") or ""
    if declared.isdecimal() and (len(declared) > _MAX_DIGITS or int(declared) > MAX_BYTES):
        raise _too_large()
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            while True:
                message = await receive()
                if message["type"] != "http.request":
                    raise ClientDisconnect
                body += message.get("body", b"")
                if len(body) > MAX_BYTES:
                    raise _too_large()
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise Refusal("too_slow", f"the body did not arrive within {seconds:g} s") from None


def _too_large() -> Refusal:
    return Refusal("too_large", f"a body has at most {MAX_BYTES:,} bytes")


def again(body: bytes, receive: Receive) -> Receive:
    """A `receive` that gives the body, which has been read already, and then what follows it."""
    waiting = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return waiting.pop() if waiting else await receive()

    return receive_again


async def answer_and_hang_up(response: Response, receive: Receive, send: Send) -> None:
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
                discarded += len(message.get("body", b""))
    await send({"type": "http.response.body"})
