"""`plurisnake admin`."""

import typer

from plurisnake.cli.admin import (
    accounts,
    cases,
    database,
    events,
    moderation,
    moderators,
    rounds,
    scores,
    signals,
    site,
    support,
)
from plurisnake.cli.app import help_of


def _admin() -> None:
    """Run and moderate a leaderboard, also while it serves.

    Examples:
      plurisnake admin cases
      plurisnake admin show 12 --view
      plurisnake admin hide 12 --reason "a copy of entry 7"
    """


app = typer.Typer(no_args_is_help=True, **help_of(_admin))

for _panel, _commands in {
    "Look": (
        cases.cases,
        cases.case,
        cases.leaders,
        cases.flags,
        cases.show,
        accounts.player,
        support.activity,
        support.stats,
        cases.log,
        events.events,
    ),
    "Act": (
        cases.judge,
        moderation.dismiss,
        moderation.reopen,
        moderation.close_report,
        moderation.reopen_report,
        moderation.hide,
        moderation.restore,
        moderation.ban,
        moderation.unban,
        accounts.reset_token,
        accounts.erase,
    ),
    "Moderators": (moderators.moderators, moderators.issue_key, moderators.revoke_key),
    "Screen": (signals.signals, signals.set_signal),
    "Schedule": (
        rounds.rounds,
        rounds.set_round,
        rounds.remove_round,
        rounds.series,
        rounds.set_series,
        rounds.remove_series,
        rounds.daily,
        rounds.schedule,
        site.site,
    ),
    "Run": (
        accounts.token,
        scores.score,
        scores.export,
        database.migrate,
        database.backup,
        database.load,
    ),
}.items():
    for _command in _commands:
        _name = _command.__name__.replace("_", "-")
        app.command(_name, rich_help_panel=_panel, **help_of(_command))(_command)
