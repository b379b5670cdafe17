"""The commands that copy a whole leaderboard."""

from pathlib import Path
from typing import Annotated

import typer

from plurisnake.cli import output
from plurisnake.cli.admin.shared import opened
from plurisnake.cli.database import (
    DEFAULT_DATABASE,
    DatabaseUrl,
    store_errors,
    unwinding_when_stopped,
)


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that does not exist yet.")],
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Copy the whole leaderboard, as of one moment, into a SQLite file.

    Examples:
      plurisnake admin backup monday.db
    """
    from plurisnake.leaderboard.db import backup

    with unwinding_when_stopped(), opened(db) as competition:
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
    from plurisnake.leaderboard.db import backup

    with store_errors():
        name = backup.from_file(file, db)
    print(output.escape(f"loaded {file} into {name}"))
