"""The middleware that every request passes: size and rate limits, CSRF, errors and metrics."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import TypeAlias

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from plurisnake.leaderboard.http import bodies, proxies, request_head, responses
from plurisnake.leaderboard.http.cpu_budget import CpuBudget
from plurisnake.leaderboard.http.deadline import Deadline
from plurisnake.leaderboard.http.metrics import Metrics
from plurisnake.leaderboard.http.operator import OperatorKey
from plurisnake.leaderboard.http.origins import Origins
from plurisnake.leaderboard.http.rate_limit import Meter, RateLimiter, address_of
from plurisnake.leaderboard.http.reply import Reply
from plurisnake.leaderboard.http.request_head import header
from plurisnake.leaderboard.limits import Limits
from plurisnake.leaderboard.refusals import Refusal

Endpoint: TypeAlias = Callable[[Request], Awaitable[Response]]

logger = logging.getLogger(__name__)

PROBES = ("/healthz", "/metrics")
# These are cheap, and a page asks for dozens. Their own rate only keeps a client that reads nothing
# from filling the memory with their responses.
CHEAP = (*PROBES, "/assets/")
CHEAP_RATE_TIMES = 20
STATELESS = ("/v1/play", "/v1/verify")
# A database that hangs, and so raises nothing, must still get its client a 503.
RESPONSE_SECONDS = 20


@dataclass
class Gate:
    """ASGI middleware."""

    app: ASGIApp
    limits: Limits | None
    body_limits: bodies.BodyLimits
    body_seconds: float
    origins: Origins
    operator_key: OperatorKey
    uses_host_login: bool
    metrics: Metrics
    direct: Mapping[str, Endpoint]
    """The busiest POST routes, which need only the request. Calling them here skips FastAPI's
    router and dependencies: 31 µs against 104. They must be quick to cancel."""
    error_page: Callable[[Request, Refusal, Response], Response]
    start_background_work: Callable[[], None]

    def __post_init__(self) -> None:
        limits = self.limits
        rate = CHEAP_RATE_TIMES * max(limits.address_rate if limits else 0, Limits().address_rate)
        self._limiter = RateLimiter(limits, "address")
        self._cheap_limiter = RateLimiter(limits and Limits(address_rate=rate), "address")
        self._no_limiter = RateLimiter(None, "address")
        self._cpu = CpuBudget(limits)
        self._has_served = self._has_named_proxy = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        if not self._has_served:
            # Mounted apps get no lifespan events.
            self._has_served = True
            self.start_background_work()
        started = time.perf_counter()
        reply = Reply(send, scope["method"] != "HEAD", RESPONSE_SECONDS)
        if not reply.with_body:
            scope = {**scope, "method": "GET"}
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        endpoint = self.direct.get(path) if scope["method"] == "POST" else None
        outer_route = scope.get("route")
        try:
            await self._serve(scope, path, endpoint, receive, reply)
        except ClientDisconnect:
            return
        route = scope.get("route")
        label = path if endpoint else "other" if route is outer_route else scope["route"].path
        self.metrics.requests(label, reply.status).observe(time.perf_counter() - started)

    async def _serve(
        self, scope: Scope, path: str, endpoint: Endpoint | None, receive: Receive, reply: Reply
    ) -> None:
        body = None
        try:
            meter = reply.meter = self._meter(scope, path)
            length = request_head.check(scope)
            reply.sets_cookies = not self._is_foreign_write(scope, path)
            limit = self.body_limits.of(scope["method"], path)
            with Deadline(self.body_seconds) as reply.deadline:
                body = scope[bodies.BODY_KEY] = await bodies.read(receive, length, limit, meter)
                reply.restart_timeout()
                if endpoint is None:
                    is_read = scope["method"] == "GET" or path in STATELESS
                    reply.on_release = await self._cpu.acquire(meter, is_read=is_read)
                self._cpu.concurrent_requests += 1
                try:
                    if endpoint:
                        await (await endpoint(Request(scope)))(scope, receive, reply.send)
                    else:
                        await self._route(scope, bodies.receive_with(body, receive), reply)
                finally:
                    self._cpu.concurrent_requests -= 1
        except asyncio.CancelledError:
            # The server has stopped waiting for us, and would respond with 500 in plain text.
            if reply.status is None:
                stopping = responses.unavailable("the server is stopping")
                await responses.refusal_response(stopping)(scope, receive, reply.send)
            raise
        except Exception as error:
            if isinstance(error, ClientDisconnect) or reply.status is not None:
                raise
            if body is None and isinstance(error, TimeoutError):
                error = bodies.too_slow(self.body_seconds)
            response = self._error_response(scope, path, error)
            if body is None and bodies.is_declared(scope):
                await bodies.respond_and_close(response, receive, reply.send)
            else:
                await response(scope, receive, reply.send)
        finally:
            reply.release_cpu_slot()

    async def _route(self, scope: Scope, receive: Receive, reply: Reply) -> None:
        """Runs FastAPI in a task of its own, which is abandoned if this one is cancelled.

        From anyio 4.17, a cancelled task waits for its worker thread, and that may be stuck in the
        database.
        """

        async def send(message: Message) -> None:
            if not task.cancelling():
                await reply.send(message)

        _declare_json(scope)
        task = asyncio.ensure_future(self.app(scope, receive, send))
        try:
            await asyncio.shield(task)
        finally:
            task.cancel()

    def _meter(self, scope: Scope, path: str) -> Meter:
        if self.operator_key.is_in(scope):
            return Meter(self._no_limiter, None)
        if path.startswith(CHEAP) and not bodies.is_declared(scope):
            return Meter(self._cheap_limiter, (address_of(scope), path if path in PROBES else ""))
        return Meter(self._limiter, address_of(scope))

    def _is_foreign_write(self, scope: Scope, path: str) -> bool:
        """Refuses a cross-site write that a browser may have sent with the player's login."""
        if scope["method"] == "GET" or path in STATELESS:
            return False
        is_foreign = self.origins.is_foreign(scope)
        if is_foreign and (self.uses_host_login or header(scope, b"cookie")):
            raise Refusal("cross_site", "another site may not act for a player here")
        return is_foreign

    def _error_response(self, scope: Scope, path: str, error: Exception) -> Response:
        refusal = responses.as_refusal(error)
        response = responses.refusal_response(refusal)
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            self._name_untrusted_proxy(scope)
        if isinstance(error, HTTPException):
            response.status_code = error.status_code
            response.headers.update(error.headers or {})
        if not path.startswith("/v1/") and "text/html" in (header(scope, b"accept") or ""):
            return self.error_page(Request(scope), refusal, response)
        return response

    def _name_untrusted_proxy(self, scope: Scope) -> None:
        if not self._has_named_proxy and proxies.is_from_untrusted_proxy(scope):
            self._has_named_proxy = True
            logger.warning(
                "everyone behind the proxy at %s shares one address's limits: "
                "name it with --trusted-proxy",
                proxies.host_of(scope),
            )


def _declare_json(scope: Scope) -> None:
    """FastAPI parses only what is labelled as JSON, and curl labels what it is given as a form."""
    others = (field for field in scope["headers"] if field[0] != b"content-type")
    scope["headers"] = [*others, (b"content-type", responses.JSON.encode())]
