"""What every request passes through: rates, limits on its body, errors and metrics."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import TypeAlias

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from plurisnake.leaderboard import answers, bodies, pages
from plurisnake.leaderboard.competition.limits import Limits
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.metrics import Metrics
from plurisnake.leaderboard.service import Service, header
from plurisnake.leaderboard.throttle import Throttle, address_of

Endpoint: TypeAlias = Callable[[Request], Awaitable[Response]]

UNTHROTTLED = ("/healthz", "/metrics", "/assets/")
# Dragging a piece asks for many previews, which must not use up the rate that the score needs.
THROTTLED_APART = "/v1/play"
# A database that hangs, and so raises nothing, must still get its client a 503.
ANSWER_SECONDS = 20
_JSON_TYPE = (b"content-type", answers.JSON.encode())


class Gate:
    """ASGI middleware.

    The endpoints in `direct` need nothing but the request, and are the busiest. The gate calls
    them itself for a POST, which saves FastAPI's routing and its search for dependencies.
    """

    def __init__(
        self,
        app: ASGIApp,
        *,
        service: Service | None,
        metrics: Metrics,
        limits: Limits | None,
        direct: Mapping[str, Endpoint],
        body_seconds: float,
        origins: Collection[str],
    ) -> None:
        self._app = app
        self._service = service
        self._metrics = metrics
        self._throttle = Throttle(limits, "address")
        self._direct = direct
        self._body_seconds = body_seconds
        self._origins = origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        if self._service:
            # A mounted application is told of no start-up.
            self._service.screener.start()
        started = time.perf_counter()
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        endpoint = self._direct.get(path) if scope["method"] == "POST" else None
        outer_route = scope.get("route")
        status = None

        async def send_noting_status(message: Message) -> None:
            nonlocal status
            status = status or message.get("status")
            await send(message)

        try:
            await self._serve(scope, path, endpoint, receive, send_noting_status)
        except ClientDisconnect:
            return
        route = scope.get("route")
        label = path if endpoint else "other" if route is outer_route else scope["route"].path
        self._metrics.requests(label, status).observe(time.perf_counter() - started)

    async def _serve(
        self, scope: Scope, path: str, endpoint: Endpoint | None, receive: Receive, send: Send
    ) -> None:
        body = None
        try:
            self._admit(scope, path)
            body = await bodies.read(scope, receive, self._body_seconds)
            receive = bodies.again(body, receive)
            async with asyncio.timeout(ANSWER_SECONDS):
                if endpoint is None:
                    _declare_json(scope)
                    await self._app(scope, receive, send)
                    return
                response = await endpoint(Request(scope, receive))
        except ClientDisconnect:
            raise
        except Exception as error:
            response = _error_response(scope, path, error)
            if body is None and bodies.is_declared(scope):
                await bodies.answer_and_hang_up(response, receive, send)
                return
        await response(scope, receive, send)

    def _admit(self, scope: Scope, path: str) -> None:
        service = self._service
        if not path.startswith(UNTHROTTLED) and not (service and service.is_operator(scope)):
            self._throttle.admit((address_of(scope), path == THROTTLED_APART))
        # A host's login may be a cookie, which a browser also sends for another site's form.
        if (
            service
            and service.uses_host_login
            and scope["method"] not in ("GET", "HEAD")
            and header(scope, b"sec-fetch-site") == "cross-site"
            and header(scope, b"origin") not in self._origins
        ):
            raise Refusal("cross_site", "another site may not act for a player here")


def _declare_json(scope: Scope) -> None:
    """FastAPI parses only what is labelled as JSON, and curl labels what it is given as a form."""
    others = (field for field in scope["headers"] if field[0] != _JSON_TYPE[0])
    scope["headers"] = [*others, _JSON_TYPE]


def _error_response(scope: Scope, path: str, error: Exception) -> Response:
    refusal = answers.as_refusal(error)
    response = answers.refusal_response(refusal)
    if isinstance(error, HTTPException):
        response.status_code = error.status_code
        response.headers.update(error.headers or {})
    if not path.startswith("/v1/") and "text/html" in (header(scope, b"accept") or ""):
        return pages.error_page(Request(scope), refusal, response)
    return response
