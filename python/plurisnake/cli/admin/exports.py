"""The command that writes out a ranking or its replays."""

from pathlib import Path
from typing import Annotated

import typer

from plurisnake.cli import options, output
from plurisnake.cli.admin.shared import Json, opened
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl
from plurisnake.cli.errors import CommandError


def export(
    game: options.Game,
    day: Annotated[str, typer.Argument(metavar="DAY", help="A UTC date, today or all-time.")],
    out: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write to this file.")
    ] = None,
    as_json: Json = False,
    replays: Annotated[
        bool, typer.Option("--replays", help="Write all of the day's replays to FILE instead.")
    ] = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Write a whole board as CSV or JSON Lines, or a day's replays.

    Examples:
      plurisnake admin export snake all-time -o board.csv
      plurisnake admin export wipeout 2026-01-31 --replays -o day.msgpack.gz
    """
    from plurisnake.leaderboard.competition import days, exports
    from plurisnake.replay import atomic, files

    if replays and out is None:
        raise CommandError("--replays needs -o FILE")
    with opened(db) as competition:
        board = days.board_named(competition, game.lower(), day, daily=replays)
        own_file = competition.database.path
        if out and own_file and out.exists() and out.samefile(own_file):
            raise CommandError(f"{out} is the database itself")
        if out and replays:
            files.save_all(exports.replays(competition, board), out)
            return
        as_json = as_json or (out is not None and out.suffix.lower() in (".json", ".jsonl"))
        lines = (exports.as_json_lines if as_json else exports.as_csv)(
            exports.rows(competition, board)
        )
        if out is None:
            for line in lines:
                output.write(line)
        else:
            with atomic.whole_file(out) as file:
                file.writelines(lines)
