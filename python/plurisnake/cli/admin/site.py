"""The command for the site's settings."""

from typing import Annotated, Any

import typer

from plurisnake import values
from plurisnake.cli.admin import tables
from plurisnake.cli.admin.shared import By, Json, Reason, deciding
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl

NONE = "none"


def _setting(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=f"{metavar}|{NONE}", help=help, show_default=False)


def site(
    title: Annotated[str | None, _setting("--title", "TEXT", "The site's name.")] = None,
    logo: Annotated[str | None, _setting("--logo", "URL", "A picture's URL or path.")] = None,
    accent: Annotated[str | None, _setting("--accent", "COLOUR", "Such as '#0a7d55'.")] = None,
    login_url: Annotated[
        str | None, _setting("--login-url", "URL", "Your login page. {next} is the way back.")
    ] = None,
    games: Annotated[
        list[str] | None,
        _setting("--games", "GAMES", "The games with a daily round, such as snake,wipeout."),
    ] = None,
    as_json: Json = False,
    reason: Reason = "configured",
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Show or change the site's title, logo, colour, login page and daily games.

    Examples:
      plurisnake admin site --title "Tile Club" --accent teal --games wipeout
    """
    from plurisnake.leaderboard.site import settings

    typed = {"title": title, "logo": logo, "accent": accent, "login_url": login_url}
    changes: dict[str, Any] = {
        key: None if text.lower() == NONE else text
        for key, text in typed.items()
        if text is not None
    }
    if games:
        names = ",".join(games).split(",")
        changes["games"] = [values.parse_game(it) for it in names if it.strip().lower() != NONE]
    with deciding(db, by, reason) as (competition, decision):
        tables.show(settings.change(competition, changes, decision), as_json=as_json)
