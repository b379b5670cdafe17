"""What holds of every answer, whichever route gives it."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.types import Message, Send

from plurisnake.leaderboard.deadline import Deadline
from plurisnake.leaderboard.throttle import Meter

_NO_STORE = (b"cache-control", b"no-store")
_NO_SNIFF = (b"x-content-type-options", b"nosniff")


class Reply:
    """Stands between a route and the server's `send`."""

    status: int | None = None
    meter: Meter | None = None
    deadline: Deadline | None = None
    ends_turn: Callable[[], None] | None = None
    sets_cookies = True
    """False for another site's page, which must not log its visitor in as someone else."""

    def __init__(self, send: Send, with_body: bool, seconds_per_piece: float) -> None:
        self._send = send
        self.with_body = with_body
        self._seconds_per_piece = seconds_per_piece

    def end_turn(self) -> None:
        if end := self.ends_turn:
            self.ends_turn = None
            end()

    def send(self, message: Message) -> Awaitable[None]:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            given = message.get("headers", ())
            headers = [field for field in given if self.sets_cookies or field[0] != b"set-cookie"]
            names = dict(headers)
            if _NO_STORE[0] not in names:
                headers.append(_NO_STORE)
            if _NO_SNIFF[0] not in names:
                headers.append(_NO_SNIFF)
            message["headers"] = headers
            return self._send(message)
        size = len(message.get("body", b""))
        is_large = self.meter and self.meter.count(size, may_refuse=False)
        if is_large or not message.get("more_body"):
            self.end_turn()
        if not self.with_body:
            message = {**message, "body": b""}
        if message.get("more_body"):
            return self._send_piece(message, self.meter.pause() if self.meter and is_large else 0)
        return self._send(message)

    async def _send_piece(self, message: Message, pause: float) -> None:
        """A stream may take as long as it needs, while it moves."""
        if self.deadline:
            self.deadline.move(self._seconds_per_piece + pause)
        await self._send(message)
        await asyncio.sleep(pause)
