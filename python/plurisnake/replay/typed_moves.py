"""Reads a bare list of moves, as a person types it or a shell pipes it."""

import codecs
from typing import Any, BinaryIO

from plurisnake._native import MAX_REPLAY_BYTES, Puzzle, Replay, ReplayError


def read(file: BinaryIO) -> str:
    """The file's text, from UTF-8 or, as Windows PowerShell saves it, UTF-16 with a BOM."""
    data = file.read(MAX_REPLAY_BYTES + 1)
    if len(data) > MAX_REPLAY_BYTES:
        raise ValueError("the moves take more than the 1 MiB that a replay may have")
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(
            f"the moves are not text in UTF-8, or UTF-16 with a BOM (see byte {error.start})"
        ) from None


def parse(text: str, puzzle: Puzzle) -> list[Any]:
    """The codes of these moves, which are written as in the text form of a replay.

    >>> parse("3R, cu  # and back:\\n cD", Puzzle("wipeout", seed=7))
    [5, 16, 17]
    """
    try:
        return Replay.from_text(Replay(puzzle).to_text() + "\n" + text).moves
    except ReplayError as error:
        raise ValueError(str(error)) from None
