"""What `serve` and `admin` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from plurisnake.cli.errors import CommandError

DEFAULT_DATABASE = "plurisnake.db"

DatabaseUrl = Annotated[
    str,
    typer.Option(
        "--db", metavar="URL", envvar="PLURISNAKE_DB", help="A SQLite file or a postgresql:// URL."
    ),
]


@contextmanager
def store_errors() -> Iterator[None]:
    from plurisnake.store import StoreError

    try:
        yield
    except StoreError as error:
        raise CommandError(str(error)) from None
