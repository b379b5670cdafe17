"""Keeps a command from replacing a file that cannot be made again: replays, or a database."""

import errno
import os
import re
from contextlib import closing, suppress
from itertools import chain, islice

from plurisnake._native import ANY_PUZZLE
from plurisnake.replay.chunks import Damage
from plurisnake.replay.files import read_blocks
from plurisnake.replay.parts import Part, read_parts

# SQLite's file, log and journal, and pg_dump's two formats.
_DATABASE = re.compile(
    rb"SQLite format 3\0|\x37\x7f\x06[\x82\x83]|\xd9\xd5\x05\xf9|PGDMP|--\n-- PostgreSQL database"
)
# A replay that is cut short, or has a typing slip, does not load, but can still be mended.
_DAMAGED_REPLAY = re.compile(rb"(?:format|\A).{1,4}plurisnake-replay|^\W{0,3}game *:", re.I | re.M)
_OPENING_BYTES = 1024
_MOST_MEMBERS = 1000


def check_overwrite(path: str | os.PathLike[str], *, force: bool) -> None:
    """Raise `FileExistsError` if `path` holds a replay or a database, unless given `force`.

    It goes by content, also inside gzip files and archives. Call it before any long work.
    """
    if force or not os.path.isfile(path):
        return
    with closing(read_parts(path)) as parts:
        if held := next(filter(None, map(_held_by, islice(parts, _MOST_MEMBERS))), None):
            cause = f"it holds {held}: choose another name, or pass --force to replace it"
            raise FileExistsError(errno.EEXIST, cause, os.fspath(path))


def _held_by(part: Part) -> str | None:
    head = b""
    with suppress(Damage):
        head = next(part.chunks, b"")
    if _DATABASE.match(head):
        return "a database"
    blocks = read_blocks(Part(part.name, chain([head], part.chunks)), ANY_PUZZLE)
    codes = (verdict.code for block in blocks for verdict in block.verdicts())
    is_replay = _DAMAGED_REPLAY.search(head[:_OPENING_BYTES]) or any(
        code not in ("malformed", "too_large") for code in codes
    )
    return "a replay" if is_replay else None
