"""Puts the leaderboard together as an ASGI application."""

import os
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from datetime import timedelta
from http import HTTPStatus

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from plurisnake import __version__
from plurisnake.leaderboard import bodies, pages
from plurisnake.leaderboard.competition.context import DEFAULT_GRACE_SECONDS, Competition
from plurisnake.leaderboard.competition.limits import Limits
from plurisnake.leaderboard.gate import Endpoint, Gate
from plurisnake.leaderboard.metrics import Metrics
from plurisnake.leaderboard.origins import Origins
from plurisnake.leaderboard.routes import (
    cases,
    document,
    engine,
    health,
    moderator_keys,
    operator,
    players,
    rankings,
    reports,
    rounds,
    scheduling,
    scores,
    sessions,
    signals,
)
from plurisnake.leaderboard.service import Authenticate, Service
from plurisnake.store import Database

DEFAULT_DATABASE = "plurisnake.db"
DEFAULT_LIMITS = Limits()
LONGEST_GRACE = timedelta(days=366)


def create_app(
    db: str | os.PathLike[str] | None = DEFAULT_DATABASE,
    *,
    authenticate: Authenticate | None = None,
    operator_key: str | None = None,
    signup: bool = True,
    grace: timedelta = timedelta(seconds=DEFAULT_GRACE_SECONDS),
    limits: Limits | None = DEFAULT_LIMITS,
    allow_origins: Collection[str] = (),
    body_timeout: float = bodies.DEFAULT_SECONDS,
    par_effort: float = 1.0,
    clock: Callable[[], float] = time.time,
    appeals: str | None = None,
) -> FastAPI:
    """Make a leaderboard. It touches the database only once it is served.

    db: a SQLite file or a PostgreSQL URL. With None it only verifies and plays.
    authenticate: the host's login. It takes a Starlette request and gives a `User`, a user id or
        None, and may be async. With it there is no sign-up.
    operator_key: opens the routes under /v1/operator to whoever sends it.
    signup: whether anyone may sign up.
    grace: how long after midnight UTC a day still takes scores.
    limits: rates and quotas; None lifts them all.
    allow_origins: the sites whose pages may call the routes from a browser, with its cookies.
        "*" lets any site call, without them.
    body_timeout: the seconds in which a request's body must arrive.
    par_effort: the solver's effort for each day's par.
    clock: gives the time in Unix seconds.
    appeals: where a player whose entry is held may write, such as an e-mail address or a URL.
    """
    if not timedelta(0) <= grace <= LONGEST_GRACE:
        raise ValueError(f"the grace period is from 0 to {LONGEST_GRACE.days} days")
    if not (body_timeout > 0 and par_effort > 0):
        raise ValueError("body_timeout and par_effort must be above 0")
    database = None if db is None else Database(db, create=True)
    metrics = Metrics(database)
    service = None
    if database:
        service = Service(
            Competition(database, grace.total_seconds(), limits, par_effort, clock, appeals),
            metrics,
            authenticate=authenticate,
            operator_key=operator_key,
            signup=signup,
        )

    app = FastAPI(
        title="plurisnake",
        version=__version__,
        description=document.DESCRIPTION,
        openapi_url=None,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys((HTTPException, RequestValidationError), _leave_to_gate),
        lifespan=_lifespan,
        # Looking for OpenTelemetry on each request costs as much as a verdict. A host has its own.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.service = service
    app.state.metrics = metrics
    direct: dict[str, Endpoint] = {"/v1/verify": engine.verify}
    routers = [engine.router]
    if service:
        direct["/v1/scores"] = scores.submit_score
        jobs = (players, sessions, rounds, scores, rankings, operator, scheduling, signals)
        routers += [routes.router for routes in (*jobs, reports, cases, moderator_keys)]
    routers += [health.router, document.router]
    for router in routers:
        app.include_router(router)
    pages.add_to(app, with_competition=service is not None)
    document.correct_openapi(app)

    origins = Origins(allow_origins)
    app.add_middleware(
        Gate,
        service=service,
        metrics=metrics,
        limits=limits,
        direct=direct,
        body_limits=bodies.BodyLimits(routers),
        body_seconds=body_timeout,
        origins=origins,
    )
    app.add_middleware(origins.with_cors)
    return app


async def _leave_to_gate(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
        # Starlette names only the first method of a path that has several.
        path = getattr(request.scope.get("route"), "path", None)
        if methods := request.app.openapi()["paths"].get(path):
            error.headers = {"Allow": ", ".join(methods).upper().replace("GET", "GET, HEAD")}
    raise error


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    service: Service | None = app.state.service
    if service:
        service.screener.start()
    yield
    if service:
        await run_in_threadpool(service.stop)
