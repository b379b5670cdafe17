"""Writes one replay, or many, in each of the forms."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Literal, TypeAlias

from plurisnake._native import Replay

Form: TypeAlias = Literal["msgpack", "json", "jsonl", "txt"]

_GZIP_SUFFIX = ".gz"
_FORM_OF_SUFFIX: dict[str, Form] = {
    ".msgpack": "msgpack",
    ".mpk": "msgpack",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".txt": "txt",
}
_PICTURES_AND_PAGES = frozenset(
    {".apng", ".avif", ".bmp", ".gif", ".heic", ".ico", ".jpeg", ".jpg", ".png", ".svg", ".svgz"}
    | {".tif", ".tiff", ".webp", ".mov", ".mp4", ".webm", ".htm", ".html", ".pdf", ".xhtml"}
)


def is_gzip_name(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(_GZIP_SUFFIX)


def form_of(path: str | os.PathLike[str]) -> Form | None:
    """The form that a file's name asks for, if any.

    >>> form_of("games.JSON.gz"), form_of("game.bin")
    ('json', None)
    """
    return _FORM_OF_SUFFIX.get(_suffix(path))


def form_to_save(path: str | os.PathLike[str]) -> Form:
    """The same, or else msgpack. The name of a picture or a page is an error."""
    if (suffix := _suffix(path)) in _PICTURES_AND_PAGES:
        raise ValueError(
            f"{os.fspath(path)}: a replay cannot be saved as {suffix}: end the name in .msgpack, "
            ".json or .txt. `plurisnake export` and `plurisnake.draw` make pictures and pages"
        )
    return form_of(path) or "msgpack"


def _suffix(path: str | os.PathLike[str]) -> str:
    return os.path.splitext(os.fspath(path).lower().removesuffix(_GZIP_SUFFIX))[1]


def encode(replays: Iterable[Replay], form: Form) -> Iterator[bytes]:
    """Yield the pieces of a file that holds these replays."""
    rest = iter(replays)
    leading = list(islice(rest, 2))
    replays = chain(leading, rest)
    if form == "msgpack":
        return (replay.to_bytes() for replay in replays)
    if form == "txt":
        if len(leading) > 1:
            raise ValueError("the text form holds one replay to a file, and there are more")
        return (replay.to_text().encode() for replay in replays)
    if form == "json" and len(leading) > 1:
        return _json_array(replays)
    return (f"{replay.to_json()}\n".encode() for replay in replays)


def _json_array(replays: Iterable[Replay]) -> Iterator[bytes]:
    separator = "["
    for replay in replays:
        yield f"{separator}\n{replay.to_json()}".encode()
        separator = ","
    yield b"\n]\n"
