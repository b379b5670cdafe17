"""The operator's commands: puzzles, exports and backups."""

from pathlib import Path
from typing import Annotated

import typer

from plurisnake.cli import options, output
from plurisnake.cli.admin.shared import By, Day, Json, Reason, opened, who
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl, store_errors
from plurisnake.cli.errors import CommandError


def schedule(
    game: options.Game,
    day: Day,
    seed: options.Seed = None,
    board: options.Board = None,
    move_limit: options.MoveLimit = None,
    crossing: options.Crossing = False,
    reason: Reason = "scheduled",
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Set the puzzle of a day that has had no ticket and no entry.

    Examples:
      plurisnake admin schedule wipeout 2030-01-01 --seed 7 --move-limit 60
    """
    from plurisnake.leaderboard.competition import days, moderator

    puzzle = options.puzzle(game, seed, board, move_limit, crossing)
    with opened(db, create=True) as competition:
        target = days.board_named(competition, puzzle.game, day, daily=True)
        days.schedule(competition, target, puzzle, moderator.decide(competition, who(by), reason))
        print(output.escape(f"{target} is scheduled in {competition.database.name}"))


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


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that does not exist yet.")],
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Copy the whole leaderboard, as of one moment, into a SQLite file.

    Examples:
      plurisnake admin backup monday.db
    """
    from plurisnake.store import backup

    with opened(db) as competition:
        backup.to_file(competition.database, file)
    print(output.escape(f"backed up to {file}"))


def load(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A backup, or any SQLite leaderboard.")
    ],
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Restore a backup into a new database, of either kind.

    Examples:
      plurisnake admin load monday.db --db postgresql://db.example.com/scores
    """
    from plurisnake.store import backup

    with store_errors():
        name = backup.from_file(file, db)
    print(output.escape(f"loaded {file} into {name}"))
