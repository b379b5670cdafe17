"""What holds for every response, whichever route gives it."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.types import Message, Send

from plurisnake.leaderboard.http.deadline import Deadline
from plurisnake.leaderboard.http.rate_limit import Meter

_NO_STORE = (b"cache-control", b"no-store")
_NO_SNIFF = (b"x-content-type-options", b"nosniff")


class Reply:
    """Stands between a route and the server's `send`."""

    status: int | None = None
    meter: Meter | None = None
    deadline: Deadline | None = None
    on_release: Callable[[], None] | None = None
    sets_cookies = True
    """False for another site's page, which must not log its visitor in as someone else."""

    def __init__(self, send: Send, with_body: bool, seconds: float) -> None:
        self._send = send
        self.with_body = with_body
        self._seconds = seconds

    def restart_timeout(self, extra_seconds: float = 0) -> None:
        if self.deadline:
            self.deadline.move(self._seconds + extra_seconds)

    def release_cpu_slot(self) -> None:
        if release := self.on_release:
            self.on_release = None
            release()

    def send(self, message: Message) -> Awaitable[None]:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            headers = message["headers"] = list(message.get("headers", ()))
            if not self.sets_cookies:
                headers[:] = [field for field in headers if field[0] != b"set-cookie"]
            names = dict(headers)
            for field in (_NO_STORE, _NO_SNIFF):
                if field[0] not in names:
                    headers.append(field)
            return self._send(message)
        size = len(message.get("body", b""))
        is_large = self.meter and self.meter.count(size, may_refuse=False)
        if is_large or not message.get("more_body"):
            self.release_cpu_slot()
        if not self.with_body:
            message = {**message, "body": b""}
        if message.get("more_body"):
            return self._send_piece(message, self.meter.pause() if self.meter and is_large else 0)
        return self._send(message)

    async def _send_piece(self, message: Message, pause: float) -> None:
        """A stream may take as long as it needs, as long as it makes progress."""
        self.restart_timeout(pause)
        await self._send(message)
        await asyncio.sleep(pause)
