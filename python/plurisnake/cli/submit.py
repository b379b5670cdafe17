"""`plurisnake submit`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from plurisnake import values
from plurisnake._plurals import counted
from plurisnake.api import Receipt
from plurisnake.cli import options, output
from plurisnake.cli.errors import CommandError, Status

if TYPE_CHECKING:
    from plurisnake.client import Client

# The server judged the replay, or its ticket. Any other failure is the call's or the server's.
_REJECTIONS = (
    "bad_ticket",
    "ticket_used",
    "too_large",
    "day_closed",
    "round_not_open",
    "no_attempts_left",
)
_VERDICT_STATUS = 422


def submit(
    file: options.ReplayFile,
    server: Annotated[
        str,
        typer.Option(metavar="URL", envvar="PLURISNAKE_SERVER", help="The leaderboard's address."),
    ],
    token: Annotated[
        str,
        typer.Option(
            "--token",
            metavar="TOKEN",
            envvar="PLURISNAKE_TOKEN",
            help="The player's token. The variable keeps it out of the list of processes.",
        ),
    ],
    ticket: Annotated[
        str | None,
        typer.Option("--ticket", metavar="TICKET", help="The ticket, if the replay holds none."),
    ] = None,
    round: Annotated[
        str | None,
        typer.Option("--round", metavar="ID", help="The round of a new ticket; by default, today."),
    ] = None,
    index: options.Index = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")] = False,
) -> None:
    """Send a replay to a leaderboard.

    With no ticket, it takes one if the round's attempts are unlimited. That suits a replay
    without times: the server refuses a game that lasted longer than its ticket has existed.

    Examples:
      plurisnake submit game.msgpack --server http://127.0.0.1:8000
      plurisnake submit game.txt --server https://example.com/puzzles --ticket "$TICKET"
    """
    from plurisnake.client import Client, LeaderboardError

    replay = options.load(file, index)
    client = Client(server, token)
    try:
        if not (held := ticket or replay.ticket):
            held = _free_ticket(client, replay.game, round)
        receipt = client.submit(replay, held)
    except LeaderboardError as error:
        if as_json:
            print(json.dumps(error.details))
        rejected = error.status == _VERDICT_STATUS or error.code in _REJECTIONS
        raise CommandError(str(error), Status.REJECTED if rejected else Status.WRONG_CALL) from None
    print_receipt(receipt, as_json=as_json)


def _free_ticket(client: "Client", game: str, id: str | None) -> str:
    """Takes no ticket that would use up an attempt on a board that the player may not have seen."""
    todays = (each for each in client.rounds(state="open", game=game) if each.day)
    round = client.round(values.parse_slug(id)) if id else next(todays, None)
    if round is None:
        raise CommandError(f"this leaderboard has no daily round of {game}: name one with --round")
    if round.attempts:
        raise CommandError(
            f"{round.id} allows {counted(round.attempts, 'attempt')}, and this replay has no "
            "ticket: take one, play its puzzle, and pass it with --ticket"
        )
    return client.ticket(game, round=round.id).ticket


def print_receipt(receipt: Receipt, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(vars(receipt)))
        return
    outcome = "accepted" if receipt.created else "already accepted"
    place = f", rank {receipt.rank}, best {receipt.best}" if receipt.rank else ""
    print(output.escape(f"{outcome} as entry {receipt.id}: score {receipt.score}{place}"))
