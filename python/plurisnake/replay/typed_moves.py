"""Reads a bare list of moves, as a person types it or a shell pipes it."""

import codecs
import re
from typing import BinaryIO

from plurisnake._native import MAX_REPLAY_BYTES

_COMMENT = re.compile(r"#[^\r\n]*")
# Editors and pasting also leave a BOM, a zero-width space or a Ctrl-Z between words.
_WORD = re.compile(r"[^\s,;\ufeff\u200b\x1a]+")
_CODE = re.compile(r"[0-9]{1,3}")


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


def parse(text: str) -> list[str] | list[int]:
    """The moves in `text`. Numbers are codes only if all are: among others, they may be a count.

    >>> parse("3R, cu  # and back:\\n cD"), parse("5; 16")
    (['3R', 'cu', 'cD'], [5, 16])
    """
    words = _WORD.findall(_COMMENT.sub("", text))
    return [int(word) for word in words] if all(map(_CODE.fullmatch, words)) else words
