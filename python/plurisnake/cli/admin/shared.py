"""The options and the database that the admin commands share."""

from __future__ import annotations

import getpass
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from plurisnake.cli.database import store_errors

if TYPE_CHECKING:
    from plurisnake.leaderboard.competition.context import Competition

LARGEST_ID = 2**53 - 1

Reason = Annotated[str, typer.Option("--reason", metavar="TEXT", help="Why. It is logged.")]
By = Annotated[
    str | None, typer.Option("--by", metavar="NAME", help="Who, for the log; by default, you.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Limit = Annotated[
    int, typer.Option("--limit", metavar="N", min=1, max=LARGEST_ID, help="Show the latest N.")
]
PlayerId = Annotated[
    int, typer.Argument(metavar="PLAYER", min=1, max=LARGEST_ID, help="A player's id.")
]
Day = Annotated[str, typer.Argument(metavar="DAY", help="A UTC date such as 2026-01-31, or today.")]


@contextmanager
def opened(db: str, *, create: bool = False) -> Iterator[Competition]:
    from plurisnake.leaderboard.competition.context import Competition
    from plurisnake.store import Database

    with store_errors(), Database(db, create=create) as database:
        yield Competition(database)


def who(by: str | None) -> str:
    try:
        return by or getpass.getuser()
    except (KeyError, OSError):
        return "unknown"
