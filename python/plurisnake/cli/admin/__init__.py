"""`plurisnake admin`."""

import typer

from plurisnake.cli.admin import acting, keeping, looking
from plurisnake.cli.app import help_of


def _admin() -> None:
    """Run and moderate a leaderboard, also while it serves.

    Examples:
      plurisnake admin flags
      plurisnake admin show 12 --view
      plurisnake admin hide 12 --reason "a copy of entry 7"
    """


app = typer.Typer(no_args_is_help=True, **help_of(_admin))

for _panel, _commands in {
    "Look": (looking.flags, looking.show, looking.player, looking.log),
    "Act": (
        acting.dismiss,
        acting.reopen,
        acting.hide,
        acting.restore,
        acting.ban,
        acting.unban,
        acting.reset_token,
        acting.erase,
    ),
    "Run": (keeping.schedule, keeping.export, keeping.backup, keeping.load),
}.items():
    for _command in _commands:
        app.command(rich_help_panel=_panel, **help_of(_command))(_command)
