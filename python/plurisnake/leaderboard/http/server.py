"""Serves the leaderboard with Granian, which supervises one worker process or several."""

import logging
import multiprocessing
import os
import signal
import socket
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from starlette.types import ASGIApp

from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.http import connections, request_head, worker
from plurisnake.leaderboard.http.metrics import SHARED_FOLDER_VARIABLE
from plurisnake.leaderboard.http.proxies import TrustedProxies
from plurisnake.replay.escaping import escape

# For a connection to bring a whole request's headers, when it is new and between requests.
IDLE_SECONDS = 10
# Above the gate's limits, which give a clearer answer.
HEAD_BYTES = 2 * request_head.HEADER_BYTES
POLL_SECONDS = 0.02


def run(
    make_app: Callable[[], ASGIApp],
    db: str | None,
    *,
    host: str,
    port: int,
    workers: int,
    proxies: Sequence[str],
    root_path: str,
    access_log: bool,
    announce: Callable[[str], None],
) -> None:
    """Serves until it is stopped. A bad argument is raised before it starts."""
    TrustedProxies(proxies)
    make_app()
    address = _free_address(host, port)
    purpose = "verifying only"
    if db is not None:
        with Database(db, create=True) as database:
            purpose = f"with scores in {database.name}"
        if database.change:
            announce(database.change)
    shown_host = f"[{host}]" if ":" in host else host
    serve(
        make_app,
        address,
        workers=workers,
        proxies=proxies,
        root_path=f"/{root_path.strip('/')}".rstrip("/"),
        access_log=access_log,
        on_ready=partial(announce, f"Serving on http://{shown_host}:{address[1]}, {purpose}"),
    )


def serve(
    make_app: Callable[[], ASGIApp],
    address: tuple[str, int],
    *,
    workers: int = 1,
    proxies: Sequence[str] = (),
    root_path: str = "",
    access_log: bool = False,
    on_ready: Callable[[], None] = lambda: None,
) -> None:
    """Each worker calls `make_app`, which must be picklable."""
    most = connections.raise_file_limit()
    server = Granian(
        "plurisnake",
        *address,
        interface=Interfaces.ASGI,
        workers=workers,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(
            header_read_timeout=int(IDLE_SECONDS * 1000), max_buffer_size=HEAD_BYTES
        ),
        websockets=False,
        backpressure=most,
        respawn_failed_workers=True,
        workers_kill_timeout=worker.SHUTDOWN_SECONDS,
        log_level=LogLevels.warning,
        log_dictconfig=_logging(),
        log_access=access_log,
    )
    load = partial(
        worker.load,
        make_app,
        port=address[1],
        most_connections=most,
        proxies=TrustedProxies(proxies),
        root_path=root_path,
    )
    interrupted = _restore_signal_handlers(server.on_startup)
    threading.Thread(target=_when_listening, args=(address, on_ready), daemon=True).start()
    with ExitStack() as stack:
        if workers > 1:
            os.environ[SHARED_FOLDER_VARIABLE] = stack.enter_context(tempfile.TemporaryDirectory())
            # prometheus_client reads that as it is imported, so a fork would be too late.
            multiprocessing.set_start_method("spawn", force=True)
        server.serve(target_loader=load, wrap_loader=False)
    if interrupted.is_set():
        raise KeyboardInterrupt


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Granian resolves no host name, does not report the port it chose, and shares a taken one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as trial:
            address, port, *_ = trial.getsockname()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise OSError(f"cannot listen on {host} port {port}: {cause}") from None
    return address, port


def _when_listening(address: tuple[str, int], then: Callable[[], None]) -> None:
    host, port = address
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while True:
        time.sleep(POLL_SECONDS)
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
            if trial.connect_ex((host, port)) == 0:
                break
    then()


def _restore_signal_handlers(on_startup: Callable[[Callable[[], None]], object]) -> threading.Event:
    """Gives an event that Ctrl-C sets. A closed terminal ends the server, where Granian reloads."""
    interrupted = threading.Event()
    hang_up = {signal.SIGHUP: signal.getsignal(signal.SIGHUP)} if os.name == "posix" else {}

    def amend_handlers() -> None:
        def interrupt(*_: object) -> None:
            interrupted.set()
            signal.raise_signal(signal.SIGTERM)

        for number, handler in (hang_up | {signal.SIGINT: interrupt}).items():
            signal.signal(number, handler)

    on_startup(amend_handlers)
    return interrupted


class _Escaping(logging.Formatter):
    """Granian logs a path after decoding it, with whatever control characters that gave."""

    def format(self, record: logging.LogRecord) -> str:
        return escape(super().format(record))


def _logging() -> dict[str, Any]:
    def stream(name: str, formatter: str) -> dict[str, str]:
        return {
            "class": "logging.StreamHandler",
            "stream": f"ext://sys.{name}",
            "formatter": formatter,
        }

    def to(handler: str) -> dict[str, Any]:
        return {"handlers": [handler], "level": "INFO", "propagate": False}

    return {
        "formatters": {
            "plain": {"format": "%(levelname)s: %(message)s"},
            "safe": {"()": _Escaping},
        },
        "handlers": {"console": stream("stderr", "plain"), "access": stream("stdout", "safe")},
        "loggers": {
            "plurisnake": to("console"),
            "_granian": to("console"),
            "granian.access": to("access"),
        },
    }
