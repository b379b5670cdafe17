"""The commands that create, upgrade and copy a whole leaderboard."""

from pathlib import Path
from typing import Annotated

import typer

from plurisnake._plurals import counted
from plurisnake.cli import options, output
from plurisnake.cli.database import (
    DEFAULT_DATABASE,
    DatabaseUrl,
    store_errors,
    unwinding_when_stopped,
)
from plurisnake.cli.errors import CommandError


def migrate(db: DatabaseUrl = DEFAULT_DATABASE) -> None:
    """Create a leaderboard, or upgrade one from an earlier release.

    Before a SQLite file is upgraded, a copy is saved beside it.

    Examples:
      plurisnake admin migrate --db scores.db
    """
    from plurisnake.leaderboard.db import Database

    with unwinding_when_stopped(), store_errors(), Database(db, create=True) as database:
        print(output.escape(database.change or f"{database.name} is up to date"))


def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A file that does not exist yet.")],
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Copy the whole leaderboard, as of one moment, into a SQLite file.

    Examples:
      plurisnake admin backup monday.db
    """
    from plurisnake.leaderboard.db import backup

    if file == options.STANDARD_STREAM:
        raise CommandError("a backup is a SQLite file, and cannot go to standard output")
    with unwinding_when_stopped(), store_errors():
        source, (players, entries) = backup.to_file(db, Path(file))
    counts = f"{counted(players, 'player')}, {counted(entries, 'entry', 'entries')}"
    print(output.escape(f"backed up {source} to {file}: {counts}"))


def load(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A backup, or any SQLite leaderboard.")
    ],
    keep_keys: Annotated[
        bool,
        typer.Option(
            "--keep-keys", help="Keep moderators' keys, for a move in which none was revoked since."
        ),
    ] = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Restore a backup into a new database, of either kind.

    Examples:
      plurisnake admin load monday.db --db restored.db
      plurisnake admin load scores.db --keep-keys --db postgresql://db.example.com/scores
    """
    from plurisnake.leaderboard.db import backup

    if not file.is_file():
        raise CommandError(f"{file}: there is no such backup")
    with store_errors():
        target, revoked = backup.from_file(file, db, keep_keys=keep_keys)
    print(output.escape(f"loaded {file} into {target}"))
    if revoked:
        names = ", ".join(revoked)
        print(output.escape(f"issue these moderators' keys again with `admin issue-key`: {names}"))
