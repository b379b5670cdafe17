"""`plurisnake admin`."""

import typer

from plurisnake.cli.admin import (
    backups,
    cases,
    exports,
    inspection,
    moderation,
    moderators,
    scheduling,
    signals,
    users,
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
        inspection.flags,
        inspection.show,
        inspection.player,
        inspection.log,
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
        moderation.reset_token,
        moderation.erase,
    ),
    "Moderators": (moderators.moderators, moderators.issue_key, moderators.revoke_key),
    "Screen": (signals.signals, signals.set_signal),
    "Schedule": (
        scheduling.rounds,
        scheduling.set_round,
        scheduling.remove_round,
        scheduling.series,
        scheduling.set_series,
        scheduling.remove_series,
        scheduling.daily,
        scheduling.schedule,
    ),
    "Run": (users.token, users.score, exports.export, backups.backup, backups.load),
}.items():
    for _command in _commands:
        app.command(rich_help_panel=_panel, **help_of(_command))(_command)
