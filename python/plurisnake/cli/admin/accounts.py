"""The commands for players' accounts."""

from typing import Annotated

import typer

from plurisnake import api
from plurisnake.cli.admin import case_tables, tables
from plurisnake.cli.admin.shared import (
    LARGEST_ID,
    By,
    Json,
    Name,
    PlayerId,
    Reason,
    UserId,
    deciding,
    opened,
)
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl
from plurisnake.cli.errors import CommandError


def token(
    user: UserId,
    name: Name = None,
    keep_others: Annotated[
        bool, typer.Option("--keep-others", help="Leave their other devices logged in.")
    ] = False,
    code: Annotated[
        str | None,
        typer.Option("--code", metavar="CODE", help="A link code: its player becomes this user's."),
    ] = None,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Print a new token for one of a backend's users. Their player is made on first sight.

    Examples:
      plurisnake admin token u-1001 --name Ada
    """
    from plurisnake.leaderboard.accounts import users

    with opened(db) as competition:
        account = users.issue_token(competition, api.TokenRequest(user, name, keep_others, code))
    print(tables.json_line(account) if as_json else account.token)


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
    from plurisnake.leaderboard.accounts import players
    from plurisnake.leaderboard.moderation import history

    if [id, name, user].count(None) != 2:
        raise CommandError("give one of PLAYER, --name and --user")
    with opened(db) as competition, competition.database.read() as tx:
        found = history.of(tx, players.find(tx, id, name=name, user=user))
    tables.show(found, case_tables.print_history, as_json=as_json)


def reset_token(
    player: PlayerId, reason: Reason, by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Print a new token for a player. All of their sessions and codes end.

    Examples:
      plurisnake admin reset-token 5 --reason "lost their phone"
    """
    from plurisnake.leaderboard.moderation.actions import Moderator

    with deciding(db, by, reason) as (competition, decision), competition.database.write() as tx:
        token = Moderator(tx, decision).reset_token(player)
    print(token)


def erase(
    player: PlayerId,
    reason: Reason,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Erase a player and their replays. This cannot be undone.

    Examples:
      plurisnake admin erase 5 --reason "asked by letter"
    """
    from plurisnake.leaderboard.accounts import players
    from plurisnake.leaderboard.moderation import erasure

    if not yes:
        typer.confirm(f"Erase player {player} and their replays for good?", abort=True, err=True)
    with deciding(db, by, reason) as (competition, decision):
        erasure.erase(competition, lambda tx: players.find(tx, player), decision)
    print(f"player {player} is erased")
