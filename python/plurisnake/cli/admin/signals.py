"""The commands for screening's thresholds."""

from typing import Annotated

import typer

from plurisnake import api, values
from plurisnake.cli.admin import case_tables, tables
from plurisnake.cli.admin.shared import LARGEST_ID, By, Json, Reason, deciding, opened, round_id
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl


def signals(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="Only this game.")] = None,
    round: Annotated[
        str | None, typer.Option("--round", metavar="ID", help="Only this round's entries.")
    ] = None,
    sample: Annotated[
        int,
        typer.Option(metavar="N", min=0, max=LARGEST_ID, help="Screen each game's latest N again."),
    ] = 1000,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Show each signal's threshold, and how your players' games lie against it.

    Nothing is stored, and a silent signal is measured like any other.

    Examples:
      plurisnake admin signals snake --sample 5000
    """
    from plurisnake.leaderboard.moderation.signals import distributions

    with opened(db) as competition:
        found = distributions(competition, game, round and round_id(competition, round), sample)
    tables.show_all(found, case_tables.print_signals, as_json=as_json)


def set_signal(
    game: Annotated[str, typer.Argument(metavar="GAME", help="wipeout or snake.")],
    kind: Annotated[str, typer.Argument(metavar="SIGNAL", help="Such as solver_like.")],
    threshold: Annotated[
        float | None, typer.Option(metavar="X", help="The figure at which it raises a flag.")
    ] = None,
    silent: Annotated[
        bool | None, typer.Option("--silent/--no-silent", help="Measure, but raise no flag.")
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the defaults first.")] = False,
    reason: Reason = "tuning",
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Set a signal's threshold privately, or silence it, from the next entry on.

    Examples:
      plurisnake admin set-signal wipeout solver_like --threshold 12.5
      plurisnake admin set-signal snake too_soon --silent
    """
    from plurisnake.leaderboard.moderation.signals import tune
    from plurisnake.screening import KINDS

    kind = values.parse_choice(kind, KINDS)
    with deciding(db, by, reason) as (competition, decision):
        now = tune(competition, decision, game, kind, api.SignalChange(threshold, silent, reset))
    verb = "is silent, and would flag" if now.silent else "flags"
    print(f"{kind} in {game} {verb} {now.limit}.")
