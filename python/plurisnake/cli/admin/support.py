"""The commands for answering players: one player's activity, and each day's counts."""

from collections.abc import Sequence
from typing import Annotated

import typer

from plurisnake import api
from plurisnake.api.times import format_rfc3339
from plurisnake.cli import browsing
from plurisnake.cli.admin import tables
from plurisnake.cli.admin.shared import DEFAULT_LIMIT, Json, Limit, PlayerId, opened
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl
from plurisnake.cli.errors import CommandError


def activity(
    player: PlayerId,
    view: Annotated[
        bool, typer.Option("--view", help="Open the latest refused game in the viewer.")
    ] = False,
    port: browsing.Port = 0,
    no_browser: browsing.NoBrowser = False,
    limit: Limit = DEFAULT_LIMIT,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """List a player's tickets, scores and refused games, the newest first.

    Examples:
      plurisnake admin activity 5
    """
    from plurisnake.leaderboard.support import activity

    with opened(db) as competition:
        found = activity.page(competition, player, limit).activity
    tables.show_all(found, _print_activity, as_json=as_json, or_else="no activity")
    if view:
        _view_refused(found, port, no_browser=no_browser)


def stats(
    days: Annotated[
        int,
        typer.Option("--days", metavar="N", min=1, max=api.MAX_STATS_DAYS, help="The latest N."),
    ] = api.DEFAULT_STATS_DAYS,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Count each day's players, returning players, tickets, scores, and refusals by code.

    Examples:
      plurisnake admin stats --days 7
    """
    from plurisnake.leaderboard.support import stats

    with opened(db) as competition:
        found = stats.latest(competition, days).days
    tables.show_all(found, _print_stats, as_json=as_json)


def _print_activity(items: Sequence[api.Activity]) -> None:
    rows = ((format_rfc3339(it.at), it.type, it.round, _details(it)) for it in items)
    tables.print_table(("When", "Type", "Round", "Details"), *rows)


def _details(item: api.Activity) -> str:
    if item.type == "score":
        state = "not ranked: the player is banned" if item.banned else item.state
        return f"{item.score}: entry {item.entry}, {state}"
    return f"{item.code}: {item.message}" if item.code else ""


def _print_stats(days: Sequence[api.DayStats]) -> None:
    def refusals(day: api.DayStats) -> str:
        return ", ".join(f"{count} {code}" for code, count in day.refusals.items())

    rows = ((it.day, it.players, it.returning, it.tickets, it.scores, refusals(it)) for it in days)
    tables.print_table(("Day", "Players", "Returning", "Tickets", "Scores", "Refusals"), *rows)


def _view_refused(items: Sequence[api.Activity], port: int, *, no_browser: bool) -> None:
    from plurisnake.local.server import LoopbackServer, Site
    from plurisnake.render.html import viewer_html

    if not (refused := next((item for item in items if item.replay), None)):
        raise CommandError("no refused game is listed that has its replay")
    page = viewer_html(refused.replay or b"", expect=refused.puzzle, labels=[_details(refused)])
    with LoopbackServer(Site(lambda: page), port) as server:
        browsing.serve(server, no_browser=no_browser)
