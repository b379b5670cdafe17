"""What `serve` and `admin` share."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from plurisnake.cli.errors import CommandError

DEFAULT_DATABASE = "plurisnake.db"

DatabaseUrl = Annotated[
    str,
    typer.Option(
        "--db",
        metavar="URL",
        envvar="PLURISNAKE_DB",
        help="A SQLite file, or a PostgreSQL URL or connection string.",
    ),
]


@contextmanager
def store_errors() -> Iterator[None]:
    from plurisnake.leaderboard.db import StoreError

    try:
        yield
    except StoreError as error:
        raise CommandError(str(error)) from None


@contextmanager
def unwinding_when_stopped() -> Iterator[None]:
    """Lets `finally` blocks run when a supervisor or a closed terminal ends the command."""
    numbers = [signal.SIGTERM, signal.SIGHUP] if os.name == "posix" else []
    if threading.current_thread() is not threading.main_thread():
        numbers = []
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
