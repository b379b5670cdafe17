"""Serves the leaderboard with uvicorn, in one process or several."""

import ipaddress
import json
import os
import socket
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from datetime import timedelta

import uvicorn
from fastapi import FastAPI
from uvicorn.config import LOGGING_CONFIG
from uvicorn.supervisors import Multiprocess

from plurisnake.leaderboard.app import DEFAULT_LIMITS, create_app
from plurisnake.leaderboard.metrics import SHARED_FOLDER_VARIABLE
from plurisnake.store import Database

# Workers are new processes, and get their options through the environment.
OPTIONS_VARIABLE = "_PLURISNAKE_SERVE"
SHUTDOWN_SECONDS = 15
WORKER_PATIENCE_SECONDS = 60


@dataclass(frozen=True, kw_only=True)
class Options:
    db: str | None
    operator_key: str | None
    signup: bool
    grace_minutes: float
    rate_limit: bool
    allow_origins: Sequence[str]

    def make_app(self) -> FastAPI:
        return create_app(
            self.db,
            operator_key=self.operator_key,
            signup=self.signup,
            grace=timedelta(minutes=self.grace_minutes),
            limits=DEFAULT_LIMITS if self.rate_limit else None,
            allow_origins=self.allow_origins,
        )


def app_from_environment() -> FastAPI:
    return Options(**json.loads(os.environ[OPTIONS_VARIABLE])).make_app()


def run(
    options: Options,
    *,
    host: str,
    port: int,
    workers: int,
    proxies: Sequence[str],
    root_path: str,
    access_log: bool,
    announce: Callable[[str], None],
) -> None:
    """Serves until it is stopped. Whatever is wrong with the call is raised before that."""
    networks = [str(ipaddress.ip_network(proxy, strict=False)) for proxy in proxies]
    options.make_app()
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        purpose = "verifying only"
        if options.db is not None:
            with Database(options.db, create=True) as database:
                purpose = f"with scores in {database.name}"
        os.environ[OPTIONS_VARIABLE] = json.dumps(asdict(options))
        if workers > 1:
            os.environ[SHARED_FOLDER_VARIABLE] = stack.enter_context(tempfile.TemporaryDirectory())
        config = uvicorn.Config(
            f"{__name__}:{app_from_environment.__name__}",
            factory=True,
            workers=workers,
            root_path=root_path.rstrip("/"),
            # Left to itself, uvicorn believes a forwarded address from anything on this machine.
            proxy_headers=bool(networks),
            forwarded_allow_ips=networks,
            ws="none",
            server_header=False,
            access_log=access_log,
            log_config=_logging(),
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            timeout_worker_healthcheck=WORKER_PATIENCE_SECONDS,
        )
        shown_host = f"[{host}]" if ":" in host else host
        announce(f"Serving on http://{shown_host}:{listener.getsockname()[1]}, {purpose}")
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise OSError(f"cannot listen on {host} port {port}: {cause}") from None
    # Connections inherit this. Without uvloop, each answer would otherwise wait for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _logging() -> dict[str, object]:
    ours = {"plurisnake": {"handlers": ["default"], "level": "INFO", "propagate": False}}
    return LOGGING_CONFIG | {"loggers": LOGGING_CONFIG["loggers"] | ours}
