"""Puts the leaderboard together as an ASGI application."""

import os
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial
from http import HTTPStatus

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from plurisnake import __version__
from plurisnake.leaderboard import pages
from plurisnake.leaderboard.accounts import routes as accounts
from plurisnake.leaderboard.accounts.login import Authenticate, Logins
from plurisnake.leaderboard.background import Worker
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.events import log as event_log
from plurisnake.leaderboard.events import routes as events
from plurisnake.leaderboard.events.receiver import Receiver
from plurisnake.leaderboard.events.webhook import Webhook, undelivered
from plurisnake.leaderboard.http import bodies, engine, health, openapi
from plurisnake.leaderboard.http.gate import Endpoint, Gate
from plurisnake.leaderboard.http.metrics import Gauge, Metrics
from plurisnake.leaderboard.http.operator import OperatorKey
from plurisnake.leaderboard.http.origins import Origins
from plurisnake.leaderboard.limits import Limits
from plurisnake.leaderboard.moderation import backlog, case_index, copy_keys
from plurisnake.leaderboard.moderation import routes as moderation
from plurisnake.leaderboard.moderation.screener import Screener
from plurisnake.leaderboard.rounds import daily
from plurisnake.leaderboard.rounds import routes as rounds
from plurisnake.leaderboard.scores import finals, ticket_pruning
from plurisnake.leaderboard.scores import routes as scores
from plurisnake.leaderboard.scores.writer import Writer
from plurisnake.leaderboard.site import routes as site
from plurisnake.leaderboard.support import refused_games
from plurisnake.leaderboard.support import routes as support

DEFAULT_DATABASE = "plurisnake.db"
DEFAULT_LIMITS = Limits()
LONGEST_GRACE = timedelta(days=366)
FEATURES = (accounts, rounds, events, scores, moderation, support, site)
GAUGES = (Gauge("plurisnake_screening_backlog", "Entries that await screening.", backlog.size),)
WEBHOOK_BACKLOG = Gauge("plurisnake_webhook_backlog", "Events that await delivery.", undelivered)
# Each deletes old rows for a short while, and gives whether more are left.
PRUNERS = (copy_keys.prune, event_log.prune, refused_games.prune, ticket_pruning.prune)
PRUNING_POLL_SECONDS = 1.0


def create_app(
    db: str | os.PathLike[str] | None = DEFAULT_DATABASE,
    *,
    authenticate: Authenticate | None = None,
    operator_key: str | None = None,
    signup: bool = True,
    grace: timedelta | None = None,
    limits: Limits | None = DEFAULT_LIMITS,
    allow_origins: Collection[str] = (),
    body_timeout: float = bodies.DEFAULT_SECONDS,
    par_effort: float = 1.0,
    clock: Callable[[], float] = time.time,
    appeals: str | None = None,
    webhook: str | None = None,
    webhook_secret: str | None = None,
) -> FastAPI:
    """Make a leaderboard. It touches the database only once it is served.

    db: a SQLite file or a PostgreSQL URL. With None it only verifies and plays.
    authenticate: the host's login. It takes a Starlette request and gives a `User`, a user id or
        None, and may be async. With it there is no sign-up.
    operator_key: opens the routes under /v1/operator to whoever sends it.
    signup: whether anyone may sign up.
    grace: how long after midnight UTC a day still takes scores, as a `timedelta`. It is stored in
        the database, and is an hour until it is set.
    limits: rates and quotas; None lifts them all.
    allow_origins: the sites whose pages may call the routes from a browser, with its cookies.
        "*" lets any site call, without them.
    body_timeout: the seconds in which a request's body must arrive.
    par_effort: the solver's effort for each day's par.
    clock: gives the time in Unix seconds.
    appeals: where a player whose entry is held or hidden may write: an e-mail address or a URL.
    webhook: a URL to which each event is posted, signed as standardwebhooks.com specifies.
    webhook_secret: signs them; by default, the variable PLURISNAKE_WEBHOOK_SECRET.
    """
    if grace is not None and not timedelta(0) <= grace <= LONGEST_GRACE:
        raise ValueError(f"the grace period is from 0 to {LONGEST_GRACE.days} days")
    if not (body_timeout > 0 and par_effort > 0):
        raise ValueError("body_timeout and par_effort must be above 0")
    if webhook and db is None:
        raise ValueError("a server that only verifies has no events for a webhook")
    app = FastAPI(
        title="plurisnake",
        version=__version__,
        description=openapi.DESCRIPTION,
        openapi_url=None,
        separate_input_output_schemas=False,
        exception_handlers=dict.fromkeys((HTTPException, RequestValidationError), _leave_to_gate),
        lifespan=_lifespan,
        # Looking for OpenTelemetry on each request costs as much as a verdict. A host has its own.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    state = app.state
    on_open = None if grace is None else partial(daily.set_grace, grace=grace, clock=clock)
    database = None if db is None else Database(db, create=True, on_open=on_open)
    state.metrics = Metrics(database, (*GAUGES, WEBHOOK_BACKLOG) if webhook else GAUGES)
    state.operator_key = OperatorKey(operator_key if database else None)
    state.competition, state.background = None, []
    direct: dict[str, Endpoint] = {"/v1/verify": engine.verify}
    routers = [engine.router]
    if database:
        state.competition = competition = competition_in(
            database,
            limits=limits,
            par_effort=par_effort,
            clock=clock,
            appeals=appeals,
        )
        state.background.append(screener := Screener(competition))
        state.background += [
            Worker(
                "the case queue", case_index.Sweeper(competition).step, case_index.SWEEP_SECONDS
            ),
            Worker(
                "announcing winners", partial(finals.announce, competition), finals.POLL_SECONDS
            ),
            Worker(
                "pruning",
                lambda: sum(prune(competition) for prune in PRUNERS),
                PRUNING_POLL_SECONDS,
            ),
        ]
        if webhook:
            state.background.append(Webhook(competition, Receiver(webhook, webhook_secret)))
        state.logins = Logins(competition, authenticate, signup=signup)
        recorder = refused_games.Recorder(competition)
        state.writer = Writer(
            competition, state.metrics, screener.note_score_arrived, recorder.record
        )
        direct["/v1/scores"] = scores.submit_score
        routers += [router for feature in FEATURES for router in feature.ROUTERS]
    routes = [router.routes for router in (*routers, health.router)]
    # `include_router` would build every route's validators a second time, on its first request.
    for each in (*routes, openapi.router, *pages.routers(with_competition=database is not None)):
        app.router.routes += each.routes
    openapi.correct(app)

    origins = Origins(allow_origins)
    app.add_middleware(
        Gate,
        limits=limits,
        body_limits=bodies.BodyLimits(routes),
        body_seconds=body_timeout,
        origins=origins,
        operator_key=state.operator_key,
        uses_host_login=authenticate is not None,
        metrics=state.metrics,
        direct=direct,
        error_page=pages.error_page,
        start_background_work=lambda: start(app),
    )
    app.add_middleware(origins.with_cors)
    return app


def start(app: FastAPI) -> None:
    """Starts the background threads, unless they are running."""
    for worker in app.state.background:
        worker.start()


def stop(app: FastAPI) -> None:
    for worker in app.state.background:
        worker.stop()
    if app.state.competition:
        app.state.competition.database.close()


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    start(app)
    yield
    await run_in_threadpool(stop, app)


async def _leave_to_gate(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
        # Starlette names only the first method of a path that has several.
        path = getattr(request.scope.get("route"), "path", None)
        if methods := request.app.openapi()["paths"].get(path):
            error.headers = {"Allow": ", ".join(methods).upper().replace("GET", "GET, HEAD")}
    raise error
