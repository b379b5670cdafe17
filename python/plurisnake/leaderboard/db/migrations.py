"""Runs the migrations. Alembic is slow to import, so it loads only when there is work for it."""

import threading
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from plurisnake.leaderboard.db import engines
from plurisnake.leaderboard.db.errors import StoreError
from plurisnake.store import migrations as scripts

FOLDER = Path(scripts.__file__).parent
HEAD = max(script.name[1:5] for script in FOLDER.glob("versions/r*.py"))
_IN_EVERY_SCHEMA = ("backlog", "counters", "settings")
# Alembic keeps the running migration in a global.
_ALEMBIC_IN_USE = threading.Lock()


def current_revision(tx: Connection) -> str | None:
    has_table = inspect(tx).has_table
    if not has_table("alembic_version"):
        return None
    if not all(map(has_table, _IN_EVERY_SCHEMA)):
        raise StoreError(
            "its alembic_version table belongs to another program: "
            "give the leaderboard a database or a PostgreSQL schema of its own"
        )
    return tx.execute(text("SELECT version_num FROM alembic_version")).scalar()


def is_known(revision: str) -> bool:
    from alembic.script import ScriptDirectory

    return any(script.revision == revision for script in ScriptDirectory(FOLDER).walk_revisions())


def upgrade(tx: Connection, revision: str | None = None) -> None:
    """By default to `HEAD`. Alembic takes no lock, so the transaction must hold the writers'."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    with _ALEMBIC_IN_USE:
        engines.allow_scans(tx)
        config.attributes["connection"] = tx
        config.attributes["is_new"] = current_revision(tx) is None
        command.upgrade(config, revision or HEAD)
