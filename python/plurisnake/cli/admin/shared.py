"""The options and the database that the admin commands share."""

from __future__ import annotations

import getpass
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from plurisnake import values
from plurisnake.api.records import LARGEST_INTEGER
from plurisnake.cli.database import store_errors
from plurisnake.cli.parameters import parser

if TYPE_CHECKING:
    from plurisnake.leaderboard.action_log import Decision
    from plurisnake.leaderboard.context import Competition

LARGEST_ID = LARGEST_INTEGER
DEFAULT_LIMIT = 50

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
Id = Annotated[
    str,
    typer.Argument(
        metavar="ID", help="1 to 64 of a-z, 0-9 and -.", parser=parser(values.parse_slug)
    ),
]
UserId = Annotated[str, typer.Argument(metavar="USER", help="The backend's own id.")]
Name = Annotated[str | None, typer.Option("--name", metavar="NAME", help="The name to show.")]
Day = Annotated[str, typer.Argument(metavar="DAY", help="A UTC date such as 2026-01-31, or today.")]


@contextmanager
def opened(db: str) -> Iterator[Competition]:
    from plurisnake.leaderboard.competition import competition_in
    from plurisnake.leaderboard.db import Database

    with store_errors(), Database(db) as database:
        yield competition_in(database)


@contextmanager
def deciding(db: str, by: str | None, reason: str) -> Iterator[tuple[Competition, Decision]]:
    from plurisnake.leaderboard import action_log

    with opened(db) as competition:
        yield competition, action_log.decide(competition, who(by), reason)


def who(by: str | None) -> str:
    try:
        return by or getpass.getuser()
    except (KeyError, OSError):
        return "unknown"


def round_id(competition: Competition, typed: str) -> str:
    """Resolves a day such as `snake/today`. Any other text is an id already."""
    from plurisnake.leaderboard.rounds import daily

    game, is_day, day = typed.partition("/")
    return daily.resolve(competition, game, day).id if is_day else values.parse_slug(typed)
