"""What every request passes through: limits, rates, other sites, errors and metrics."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeAlias

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from plurisnake.leaderboard import answers, bodies, pages, request_head
from plurisnake.leaderboard.competition.limits import Limits
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.deadline import Deadline
from plurisnake.leaderboard.metrics import Metrics
from plurisnake.leaderboard.origins import Origins
from plurisnake.leaderboard.reply import Reply
from plurisnake.leaderboard.service import Service, header
from plurisnake.leaderboard.throttle import Meter, Throttle, address_of
from plurisnake.leaderboard.turns import Turns

Endpoint: TypeAlias = Callable[[Request], Awaitable[Response]]

PROBES = ("/healthz", "/metrics")
# These are cheap, and a page asks for dozens. Their own rate only keeps a client that reads nothing
# from filling the memory with their answers.
CHEAP = (*PROBES, "/assets/")
CHEAP_RATE_TIMES = 20
# Dragging a piece asks for many previews, which must not use up the rate that the score needs.
PLAY = "/v1/play"
STATELESS = (PLAY, "/v1/verify")
# A database that hangs, and so raises nothing, must still get its client a 503.
ANSWER_SECONDS = 20


class Gate:
    """ASGI middleware.

    The endpoints in `direct` need nothing but the request and `bodies.of` it, and are the busiest.
    The gate calls them itself for a POST, which saves FastAPI's routing and its dependencies.
    """

    def __init__(
        self,
        app: ASGIApp,
        *,
        service: Service | None,
        metrics: Metrics,
        limits: Limits | None,
        direct: Mapping[str, Endpoint],
        body_limits: bodies.BodyLimits,
        body_seconds: float,
        origins: Origins,
    ) -> None:
        self._app = app
        self._service = service
        self._metrics = metrics
        self._throttle = Throttle(limits, "address")
        rate = CHEAP_RATE_TIMES * max(limits.address_rate if limits else 0, Limits().address_rate)
        self._cheap_throttle = Throttle(limits and Limits(address_rate=rate), "address")
        self._no_throttle = Throttle(None, "address")
        self._turns = Turns(limits)
        self._direct = direct
        self._body_limits = body_limits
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
        reply = Reply(send, scope["method"] != "HEAD", ANSWER_SECONDS)
        if not reply.with_body:
            scope = {**scope, "method": "GET"}
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        endpoint = self._direct.get(path) if scope["method"] == "POST" else None
        outer_route = scope.get("route")
        try:
            await self._serve(scope, path, endpoint, receive, reply)
        except ClientDisconnect:
            return
        route = scope.get("route")
        label = path if endpoint else "other" if route is outer_route else scope["route"].path
        self._metrics.requests(label, reply.status).observe(time.perf_counter() - started)

    async def _serve(
        self, scope: Scope, path: str, endpoint: Endpoint | None, receive: Receive, reply: Reply
    ) -> None:
        body = None
        try:
            meter = reply.meter = self._meter(scope, path)
            length = request_head.check(scope)
            reply.sets_cookies = not self._is_foreign_write(scope, path)
            limit = self._body_limits.of(scope["method"], path)
            with Deadline(self._body_seconds) as reply.deadline:
                body = scope[bodies.BODY_KEY] = await bodies.read(receive, length, limit, meter)
                reply.deadline.move(ANSWER_SECONDS)
                if endpoint is None:
                    is_read = scope["method"] == "GET" or path == PLAY
                    reply.ends_turn = await self._turns.take(meter, is_read=is_read)
                self._turns.working += 1
                try:
                    if endpoint:
                        await (await endpoint(Request(scope)))(scope, receive, reply.send)
                    else:
                        _declare_json(scope)
                        await self._app(scope, bodies.receive_with(body, receive), reply.send)
                finally:
                    self._turns.working -= 1
        except asyncio.CancelledError:
            # The server has stopped waiting for us, and would answer 500 in plain text.
            if reply.status is None:
                await answers.refusal_response(answers.stopping())(scope, receive, reply.send)
            raise
        except Exception as error:
            if isinstance(error, ClientDisconnect) or reply.status is not None:
                raise
            if body is None and isinstance(error, TimeoutError):
                error = bodies.too_slow(self._body_seconds)
            response = _error_response(scope, path, error)
            if body is None and bodies.is_declared(scope):
                await bodies.answer_and_hang_up(response, receive, reply.send)
            else:
                await response(scope, receive, reply.send)
        finally:
            reply.end_turn()

    def _meter(self, scope: Scope, path: str) -> Meter:
        if self._service and self._service.is_operator(scope):
            return Meter(self._no_throttle, None)
        if path.startswith(CHEAP) and not bodies.is_declared(scope):
            return Meter(self._cheap_throttle, (address_of(scope), path if path in PROBES else ""))
        return Meter(self._throttle, (address_of(scope), path == PLAY))

    def _is_foreign_write(self, scope: Scope, path: str) -> bool:
        """Refuses one that a browser may have logged in, as it does for another site's form."""
        if not self._service or scope["method"] == "GET" or path in STATELESS:
            return False
        is_foreign = self._origins.is_foreign(scope)
        if is_foreign and (self._service.uses_host_login or header(scope, b"cookie")):
            raise Refusal("cross_site", "another site may not act for a player here")
        return is_foreign


def _declare_json(scope: Scope) -> None:
    """FastAPI parses only what is labelled as JSON, and curl labels what it is given as a form."""
    others = (field for field in scope["headers"] if field[0] != b"content-type")
    scope["headers"] = [*others, answers.JSON_TYPE]


def _error_response(scope: Scope, path: str, error: Exception) -> Response:
    refusal = answers.as_refusal(error)
    response = answers.refusal_response(refusal)
    if isinstance(error, HTTPException):
        response.status_code = error.status_code
        response.headers.update(error.headers or {})
    if not path.startswith("/v1/") and "text/html" in (header(scope, b"accept") or ""):
        return pages.error_page(Request(scope), refusal, response)
    return response
