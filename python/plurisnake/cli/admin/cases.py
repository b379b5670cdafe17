"""The commands that list, show and judge cases."""

from itertools import groupby
from typing import Annotated, Literal

import typer

from plurisnake.cli.admin.shared import (
    DEFAULT_LIMIT,
    LARGEST_ID,
    By,
    Json,
    PlayerId,
    Reason,
    deciding,
    opened,
)
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl


def cases(
    limit: Annotated[
        int, typer.Option("--limit", metavar="N", min=1, max=LARGEST_ID, help="Show the first N.")
    ] = DEFAULT_LIMIT,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """List the players who wait for a moderator, the weightiest case first.

    Examples:
      plurisnake admin cases --limit 25
    """
    from plurisnake.cli.admin import tables
    from plurisnake.leaderboard.competition import case_queue

    with opened(db) as competition:
        page = case_queue.page(competition, limit)
    tables.print_cases(page, as_json=as_json)


def case(player: PlayerId, as_json: Json = False, db: DatabaseUrl = DEFAULT_DATABASE) -> None:
    """Show a player's open flags, the reports on them and their history.

    Examples:
      plurisnake admin case 5
    """
    from plurisnake.cli.admin import tables
    from plurisnake.leaderboard.competition import judging

    with opened(db) as competition:
        file = judging.case_file(competition, player)
    tables.print_case_file(file, as_json=as_json)


def judge(
    player: PlayerId,
    outcome: Annotated[
        Literal["clear", "hide", "ban"],
        typer.Argument(metavar="OUTCOME", help="clear, hide or ban."),
    ],
    reason: Reason,
    round: Annotated[
        list[str] | None,
        typer.Option("--round", metavar="ID", help="Where to hide; by default, the case's round."),
    ] = None,
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Clear a case, hide all of the player's entries in its round, or ban the player.

    Examples:
      plurisnake admin judge 5 clear --reason "a strong player, on every day"
      plurisnake admin judge 5 hide --round spring-1 --reason "the solver's moves"
    """
    from plurisnake.leaderboard.competition import judging

    with deciding(db, by, reason) as (competition, decision):
        undo, left = judging.judge(competition, player, outcome, decision, rounds=round or ())
    print(f"player {player} has {'a case that is still open' if left else 'no open case'}")
    for verb, steps in groupby(undo, lambda step: step.verb):
        print("to undo: plurisnake admin", verb, *(step.id for step in steps))
    if not undo:
        print("nothing was changed")
