"""The commands that only look."""

from typing import Annotated

import typer

from plurisnake.cli import browsing
from plurisnake.cli.admin.shared import DEFAULT_LIMIT, LARGEST_ID, Json, Limit, opened
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl
from plurisnake.cli.errors import CommandError


def flags(
    kind: Annotated[
        str | None, typer.Option("--kind", metavar="KIND", help="Only this kind, such as copy.")
    ] = None,
    round: Annotated[
        str | None,
        typer.Option(
            "--round",
            "--board",
            metavar="ID",
            help="Only this round, or a day such as snake/today.",
        ),
    ] = None,
    settled: Annotated[
        bool, typer.Option("--all", help="Also those dismissed, or whose entry is hidden.")
    ] = False,
    limit: Limit = DEFAULT_LIMIT,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """List the flags that wait for a moderator, the newest first.

    Examples:
      plurisnake admin flags --kind copy --round wipeout/today
    """
    from plurisnake.cli.admin import tables
    from plurisnake.leaderboard.competition import days, records

    with opened(db) as competition:
        if round and "/" in round:
            round = days.named(competition, *round.split("/", 1), daily=True).id
        found, waiting = records.latest_flags(competition, limit, kind, round, settled=settled)
    tables.print_flags(found, waiting, as_json=as_json)


def show(
    id: Annotated[int, typer.Argument(metavar="ID", min=1, max=LARGEST_ID, help="An entry's id.")],
    view: Annotated[
        bool,
        typer.Option("--view", help="Open it in the viewer, beside the nearest earlier replay."),
    ] = False,
    port: browsing.Port = 0,
    no_browser: browsing.NoBrowser = False,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Lay out the evidence on any entry, flagged or not.

    Examples:
      plurisnake admin show 12
      plurisnake admin show 12 --view
    """
    from plurisnake.cli.admin import tables
    from plurisnake.leaderboard.competition import evidence
    from plurisnake.local.server import LoopbackServer, Site

    with opened(db) as competition:
        found = evidence.gather(competition, id)
    tables.print_evidence(found, as_json=as_json)
    if view:
        with LoopbackServer(Site(found.viewer_html), port) as server:
            browsing.serve(server, no_browser=no_browser)


def player(
    id: Annotated[
        int | None, typer.Argument(metavar="[PLAYER]", min=1, max=LARGEST_ID, help="A player's id.")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Find them by name.")
    ] = None,
    user: Annotated[
        str | None, typer.Option(metavar="ID", help="Find them by the backend's user id.")
    ] = None,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Find a player, and show their history.

    Examples:
      plurisnake admin player --name ada
    """
    from plurisnake.cli.admin import tables
    from plurisnake.leaderboard.competition import records

    if [id, name, user].count(None) != 2:
        raise CommandError("give one of PLAYER, --name and --user")
    with opened(db) as competition:
        history = records.look_up(competition, id=id, name=name, user=user)
    tables.print_history(history, as_json=as_json)


def log(
    by: Annotated[
        str | None, typer.Option("--by", metavar="NAME", help="Only what this moderator did.")
    ] = None,
    limit: Limit = DEFAULT_LIMIT,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """List what moderators have done and why, the newest first.

    Examples:
      plurisnake admin log --limit 10
    """
    from plurisnake.cli.admin import tables
    from plurisnake.leaderboard.competition import records

    with opened(db) as competition:
        actions = records.latest_actions(competition, limit, by=by)
    tables.print_actions(actions, as_json=as_json)
