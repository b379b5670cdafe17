"""Consistent copies of a SQLite file that may be in use."""

import glob
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain, count
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from plurisnake.leaderboard.db.errors import StoreError

# A database holds the secret behind tomorrow's puzzles.
OWNER_ONLY = 0o600
# The free disk space that a migration needs, its saved copy included, as a multiple of the file's
# size. The step from 0001 rewrites every entry, through the log.
ROOM_TO_MIGRATE = {"0001": 2.5}
USUAL_ROOM_TO_MIGRATE = 1.5


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Gives an empty, private file, which gets the name `path` once it is complete and synced."""
    # A copy that was killed outright had no chance to clean up.
    for left in path.parent.glob(f"{glob.escape(path.name)}.*.partial*"):
        left.unlink(missing_ok=True)
    draft = path.with_name(f"{path.name}.{os.urandom(4).hex()}.partial")
    try:
        draft.touch(OWNER_ONLY)
        yield draft
        with open(draft, "rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    except OSError as error:
        raise StoreError(f"{path}: {error.strerror}") from None
    except (sqlite3.Error, DBAPIError) as error:
        raise StoreError(f"{path}: {getattr(error, 'orig', error)}") from None
    finally:
        for suffix in ("", "-journal"):
            Path(f"{draft}{suffix}").unlink(missing_ok=True)


def vacuum_into(source: Path, target: Path) -> None:
    """The copy has no write-ahead log, so it stands alone and opens on read-only storage."""
    with closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=rw", uri=True)) as connection:
        connection.execute("VACUUM INTO ?", [str(target.absolute())])


def save_before_migration(database: Path, revision: str) -> Path:
    """Saves a copy beside the file, under a name that is not taken."""
    needed = database.stat().st_size * ROOM_TO_MIGRATE.get(revision, USUAL_ROOM_TO_MIGRATE)
    if (free := shutil.disk_usage(database.parent).free) < needed:
        raise StoreError(
            f"{database}: saving a copy and migrating needs {needed / 1e6:,.1f} MB of free disk "
            f"space, and there is {free / 1e6:,.1f} MB. Nothing was changed"
        )
    stem = f"{database.stem}.schema-{revision}"
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    paths = (database.with_name(name + database.suffix) for name in names)
    saved = next(path for path in paths if not path.exists())
    with new_file(saved) as draft:
        vacuum_into(database, draft)
    return saved
