"""Loads, verifies and saves files of replays. Reading goes by content, writing by file name."""

import io
import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import chain, islice
from types import EllipsisType
from typing import BinaryIO, TypeAlias

from plurisnake._native import Block, Puzzle, Replay, ReplayError, Stream, Verdict
from plurisnake.replay import forms
from plurisnake.replay.atomic import whole_file
from plurisnake.replay.chunks import DamagedGzip, read_chunks

Source: TypeAlias = str | os.PathLike[str] | BinaryIO

# zlib's own default: 9 takes several times as long, for a file of nearly the same size.
_GZIP_LEVEL = 6


class NotOneReplay(ReplayError):
    """The file is readable, but holds no replay, or several where one was wanted."""

    code = "malformed"


def load(path: Source, *, index: int | None = None) -> Replay:
    """Read the only replay of a file or, from a file of many, the one at `index` (from 0).

    A replay with an illegal move or a false claim loads, so that it can be shown. Anything that
    is no replay raises `ReplayError`.

    >>> load("replays/samples/wipeout.msgpack").player
    'ada'
    """
    if index is not None and index < 0:
        raise ValueError(f"index counts from 0, and cannot be {index}")
    with closing(_verdicts(path, None)) as verdicts:
        verdict = next(islice(verdicts, index, None), None)
        if verdict is None:
            place = "" if index is None else f" at index {index}"
            raise NotOneReplay(f"{_name_of(path)}: there is no replay{place}")
        replay = _replay_of(verdict, path)
        if index is None and (second := next(verdicts, None)) is not None:
            _replay_of(second, path)
            raise NotOneReplay(
                f"{_name_of(path)}: there is more than one replay; pick one by its index"
            )
    return replay


def iter_replays(path: Source) -> Iterator[Replay]:
    """Yield each replay of a file, in memory that does not grow with it.

    Raises `ReplayError` on reaching a value that is no replay. `verify_file` reads on instead.
    """
    with closing(_verdicts(path, None)) as verdicts:
        for verdict in verdicts:
            yield _replay_of(verdict, path)


def verify_file(path: Source, *, expect: Puzzle | EllipsisType = ...) -> Iterator[Verdict]:
    """Yield a verdict, with its `index` and `offset`, for each value in a file.

    >>> [verdict.code for verdict in verify_file("replays/rejected/desync.msgpack")]
    ['desync']
    """
    if expect is ...:
        return _verdicts(path, None)
    if not isinstance(expect, Puzzle):
        raise TypeError(
            f"expect must be a Puzzle, not {type(expect).__name__}; leave it out to check no puzzle"
        )
    return _verdicts(path, expect)


def read_blocks(source: Source, expect: Puzzle | None = None) -> Generator[Block, None, None]:
    """Yield a file's verdicts in blocks, with no Python object for each one."""
    stream = Stream(expect)
    with _opened(source) as file:
        try:
            for chunk in read_chunks(file):
                yield stream.feed(chunk)
                if stream.stopped:
                    return
        except DamagedGzip as damage:
            yield stream.abort(str(damage))
        else:
            yield stream.finish()


def save(replay: Replay, path: str | os.PathLike[str]) -> None:
    """Write a replay, whole or not at all. See `save_all`."""
    save_all([replay], path)


def save_all(
    replays: Iterable[Replay], path: str | os.PathLike[str], form: forms.Form | None = None
) -> None:
    """Write replays in `form`, or as the name says, or else as msgpack; gzipped for `.gz`."""
    pieces = forms.encode(replays, form or forms.form_of(path) or "msgpack")
    with whole_file(path) as file, _packed(file, gzipped=forms.is_gzip_name(path)) as target:
        target.writelines(pieces)


def _packed(file: BinaryIO, *, gzipped: bool) -> AbstractContextManager[BinaryIO]:
    if not gzipped:
        return nullcontext(file)
    import gzip

    # With no name and no date in the header, the same replays give the same bytes.
    return io.BufferedWriter(gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0))


def _opened(source: Source) -> AbstractContextManager[BinaryIO]:
    if isinstance(source, str | os.PathLike):
        return open(source, "rb")
    if not hasattr(source, "read"):
        raise TypeError(
            f"expected a path or a binary file, not {type(source).__name__}; "
            "for bytes, there are verify and Replay.from_bytes"
        )
    return nullcontext(source)


def _name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    return str(getattr(source, "name", "<stream>"))


def _verdicts(source: Source, expect: Puzzle | None) -> Generator[Verdict, None, None]:
    with closing(read_blocks(source, expect)) as blocks:
        yield from chain.from_iterable(block.verdicts() for block in blocks)


def _replay_of(verdict: Verdict, source: Source) -> Replay:
    if (replay := verdict.replay) is not None:
        return replay
    place = f" (index {verdict.index}, offset {verdict.offset})" if verdict.index else ""
    error = ReplayError(f"{_name_of(source)}{place}: {verdict.message}")
    error.code = verdict.code
    raise error
