"""`plurisnake serve`."""

import os
from datetime import timedelta
from functools import partial
from typing import Annotated

import typer

from plurisnake.cli import output
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl, store_errors
from plurisnake.cli.errors import CommandError

OPERATOR_KEY_VARIABLE = "PLURISNAKE_OPERATOR_KEY"
MINUTES_IN_YEAR = 366 * 24 * 60


def serve(
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="P", min=0, max=65535, help="The port; 0 takes a free one.")
    ] = 8000,
    db: DatabaseUrl = DEFAULT_DATABASE,
    workers: Annotated[int, typer.Option(metavar="N", min=1, help="How many processes.")] = 1,
    verify_only: Annotated[
        bool, typer.Option("--verify-only", help="Only verify and play, with no database.")
    ] = False,
    grace: Annotated[
        float | None,
        typer.Option(
            metavar="MINUTES",
            min=0,
            max=MINUTES_IN_YEAR,
            help="How long after midnight UTC a day still takes scores; 60 until it is set.",
        ),
    ] = None,
    no_signup: Annotated[bool, typer.Option("--no-signup", help="Close sign-up.")] = False,
    no_rate_limit: Annotated[
        bool, typer.Option("--no-rate-limit", help="Lift all rates and quotas, for load tests.")
    ] = False,
    limit: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=N",
            envvar="PLURISNAKE_LIMITS",
            help="Set a rate or a quota, such as address_rate=100 or daily_signups=5000.",
        ),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS", help="Believe X-Forwarded-For from this address or network."
        ),
    ] = None,
    root_path: Annotated[
        str, typer.Option(metavar="PREFIX", help="The prefix that a proxy takes off each path.")
    ] = "",
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="Let this site's pages call the routes."),
    ] = None,
    appeals: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            envvar="PLURISNAKE_APPEALS",
            help="Where a player whose entry is held or hidden may write.",
        ),
    ] = None,
    webhook: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="PLURISNAKE_WEBHOOK",
            help="Post each event here, signed with PLURISNAKE_WEBHOOK_SECRET.",
        ),
    ] = None,
    access_log: Annotated[bool, typer.Option("--access-log", help="Log each request.")] = False,
) -> None:
    """Run a leaderboard that verifies every score.

    Set PLURISNAKE_OPERATOR_KEY to open the routes for a game's own backend.

    Examples:
      plurisnake serve
      plurisnake serve --db postgresql://db.example.com/scores --workers 4
      plurisnake serve --verify-only --port 8001
    """
    from plurisnake.leaderboard import create_app, limits
    from plurisnake.leaderboard.http import server

    if limit and no_rate_limit:
        raise CommandError("give --limit or --no-rate-limit, not both")
    location = None if verify_only else db
    make_app = partial(
        create_app,
        location,
        operator_key=os.environ.get(OPERATOR_KEY_VARIABLE) or None,
        signup=not no_signup,
        grace=None if grace is None else timedelta(minutes=grace),
        limits=None if no_rate_limit else limits.parse(limit or ()),
        allow_origins=allow_origin or [],
        appeals=appeals,
        webhook=webhook,
    )
    with store_errors():
        server.run(
            make_app,
            location,
            host=host,
            port=port,
            workers=workers,
            proxies=trusted_proxy or [],
            root_path=root_path,
            access_log=access_log,
            announce=output.note,
        )
