"""The command that shows what a backend is told."""

from collections.abc import Sequence
from typing import Annotated

import typer

from plurisnake import api
from plurisnake.api.times import format_rfc3339
from plurisnake.cli.admin import tables
from plurisnake.cli.admin.shared import DEFAULT_LIMIT, LARGEST_ID, Json, opened
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl


def events(
    after: Annotated[
        int | None,
        typer.Option(metavar="ID", min=0, max=LARGEST_ID, help="Begin after this event."),
    ] = None,
    limit: Annotated[
        int, typer.Option(metavar="N", min=1, max=LARGEST_ID, help="Show at most N.")
    ] = DEFAULT_LIMIT,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """List events, the oldest first. Without --after, these are the latest.

    Examples:
      plurisnake admin events
      plurisnake admin events --after 1200 --limit 1000 --json
    """
    from plurisnake.leaderboard.events import log

    with opened(db) as competition:
        if after is None:
            with competition.database.read() as tx:
                after = log.id_before_latest(tx, limit)
        found = log.page(competition, after, limit).events
    tables.show_all(found, _table, as_json=as_json, or_else="There are no such events.")


def _table(found: Sequence[api.Event]) -> None:
    tables.print_table(
        ("Id", "At", "Type", "Player", "User", "Ranking", "Entry", "Score", "Result"),
        *(
            (
                *(it.id, format_rfc3339(it.at), it.type, it.player, it.user or None),
                *(it.round or it.series, it.entry, it.score, it.state or _first_place(it)),
            )
            for it in found
        ),
    )


def _first_place(event: api.Event) -> str | None:
    names = [row.name or f"player {row.player}" for row in event.winners or () if row.rank == 1]
    return f"won by {', '.join(names)}" if names else None
