"""The commands that do a backend's part: its users' tokens and scores."""

import json
from typing import Annotated

import typer

from plurisnake import verify
from plurisnake.cli import options
from plurisnake.cli.admin.shared import Id, Json, opened
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl
from plurisnake.cli.errors import CommandError, Status
from plurisnake.cli.submit import print_receipt

UserId = Annotated[str, typer.Argument(metavar="USER", help="The backend's own id.")]
Name = Annotated[str | None, typer.Option("--name", metavar="NAME", help="The name to show.")]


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
    from plurisnake.leaderboard.competition import users

    with opened(db) as competition:
        id, name, token, _ = users.issue_token(
            competition, users.User(user, name), keep_others=keep_others, code=code
        )
    print(json.dumps({"id": id, "name": name, "token": token}) if as_json else token)


def score(
    id: Id,
    user: UserId,
    file: options.ReplayFile,
    name: Name = None,
    index: options.Index = None,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Enter a game that one of a backend's users played without a ticket.

    Examples:
      plurisnake admin score spring-1 u-1001 game.msgpack
    """
    from plurisnake.leaderboard.competition import scores, users
    from plurisnake.leaderboard.competition.refusals import Refusal

    data = options.load(file, index).to_bytes()
    with opened(db) as competition:
        try:
            game = scores.offline(competition, users.User(user, name), data, verify(data), id)
            (outcome,) = scores.commit(competition, [game])
        except Refusal as refusal:
            outcome = refusal
    if isinstance(outcome, Refusal):
        is_judged = outcome.code in ("rejected", "day_closed")
        raise CommandError(str(outcome), Status.REJECTED if is_judged else Status.WRONG_CALL)
    print_receipt(outcome._asdict(), as_json=as_json)
