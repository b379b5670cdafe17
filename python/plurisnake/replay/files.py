"""Loads, verifies and saves files of replays. Reading goes by content, writing by file name."""

import io
import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from itertools import islice, repeat
from typing import BinaryIO

from plurisnake._native import ANY_PUZZLE, Block, Replay, ReplayError, Stream, Verdict
from plurisnake.replay import forms
from plurisnake.replay.atomic import whole_file
from plurisnake.replay.chunks import Corruption, Damage
from plurisnake.replay.expect import Expect, checks_expect
from plurisnake.replay.parts import Part, Source, name_of, read_parts
from plurisnake.values import parse_int

# zlib's own default: 9 takes several times as long, for a file of nearly the same size.
_GZIP_LEVEL = 6


class NotOneReplay(ReplayError):
    """The file is readable, but holds no replay, or several where one was wanted."""

    code = "malformed"


# Each byte can be a value with a verdict of its own, so this bounds the memory of a block.
_FED_BYTES = 1 << 18


def load(path: Source, *, index: int | None = None) -> Replay:
    """Read the only replay of a file or an archive or, of many, the one at `index` (from 0).

    A replay with an illegal move or a false claim loads, so that it can be shown. Anything that
    is no replay raises `ReplayError`.

    >>> load("replays/samples/wipeout.msgpack").player
    'ada'
    """
    if index is not None:
        return _load_at(path, index)
    with closing(read_verdicts(path, ANY_PUZZLE)) as verdicts:
        replays = [_replay_of(*found) for found in islice(verdicts, 2)]
    if len(replays) != 1:
        fault = "more than one replay; pick one by its index" if replays else "no replay"
        raise NotOneReplay(f"{name_of(path)}: there is {fault}")
    return replays[0]


def _load_at(path: Source, index: int) -> Replay:
    """Checks every checksum up to the replay's own: a changed bit can also shift the count."""
    if (to_skip := parse_int(index)) < 0:
        raise ValueError(f"index counts from 0, and cannot be {index}")
    with closing(read_parts(path)) as parts:
        for part in parts:
            chunks, found = _trusted_chunks(part), None
            for block in read_blocks(part._replace(chunks=chunks), ANY_PUZZLE):
                if to_skip < len(block):
                    found = block.verdicts()[to_skip]
                    break
                to_skip -= len(block)
            if part.has_checksum:
                with suppress(Damage):
                    deque(chunks, maxlen=0)
            if found is not None:
                return _replay_of(part.name, found)
    raise NotOneReplay(f"{name_of(path)}: there is no replay at index {index}")


def _trusted_chunks(part: Part) -> Iterator[bytes]:
    """Raises `ReplayError`, in place of a last verdict, if earlier chunks may have been wrong."""
    try:
        if part.doubt:
            raise Corruption(part.doubt.cause)
        yield from part.chunks
    except Damage as damage:
        if isinstance(damage, Corruption) or damage.is_too_large:
            code = "too_large" if damage.is_too_large else "malformed"
            raise _error(f"{part.name}: {damage.cause}", code) from None
        raise


def iter_replays(path: Source) -> Iterator[Replay]:
    """Yield each replay of a file or an archive, in memory that does not grow with it.

    Raises `ReplayError` on reaching a value that is no replay. `verify_file` reads on instead.
    """
    with closing(read_verdicts(path, ANY_PUZZLE)) as verdicts:
        for name, verdict in verdicts:
            yield _replay_of(name, verdict)


@checks_expect
def verify_file(path: Source, *, expect: Expect) -> Iterator[Verdict]:
    """Yield a verdict, with its `index` and `offset`, for each value in a file or an archive.

    `expect` is the `Puzzle` that they must be on, or `ANY_PUZZLE`.

    >>> verdicts = verify_file("replays/rejected/desync.msgpack", expect=ANY_PUZZLE)
    >>> [verdict.code for verdict in verdicts]
    ['desync']
    """
    return (verdict for _, verdict in read_verdicts(path, expect))


def read_verdicts(source: Source, expect: Expect) -> Generator[tuple[str, Verdict], None, None]:
    """Yield each verdict with the name of its file, which may be one in an archive."""
    with closing(read_parts(source)) as parts:
        for part in parts:
            for block in read_blocks(part, expect):
                yield from zip(repeat(part.name), block.verdicts())


def read_blocks(part: Part, expect: Expect) -> Iterator[Block]:
    """Yield a file's verdicts in blocks, with no Python object for each one."""
    stream = Stream(expect)
    try:
        for chunk in part.chunks:
            for start in range(0, len(chunk), _FED_BYTES):
                yield stream.feed(chunk[start : start + _FED_BYTES])
            if stream.stopped:
                return
    except Damage as damage:
        yield stream.abort(damage)
    else:
        yield stream.finish()


def save(replay: Replay, path: str | os.PathLike[str]) -> None:
    """Write a replay, whole or not at all. See `save_all`."""
    save_all([replay], path)


def save_all(
    replays: Iterable[Replay], path: str | os.PathLike[str], form: forms.Form | None = None
) -> None:
    """Write replays in `form`, or as the name says, or else as msgpack; gzipped for `.gz`."""
    pieces = forms.encode(replays, form or forms.form_to_save(path))
    with whole_file(path) as file, packed(file, path) as target:
        target.writelines(pieces)


def packed(file: BinaryIO, name: str | os.PathLike[str]) -> AbstractContextManager[BinaryIO]:
    """What to write to `file` through: gzip if its `name` ends in `.gz`."""
    if not forms.is_gzip_name(name):
        return nullcontext(file)
    import gzip

    # With no name and no date in the header, the same replays give the same bytes.
    return io.BufferedWriter(gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0))


def _replay_of(name: str, verdict: Verdict) -> Replay:
    if (replay := verdict.replay) is not None:
        return replay
    place = f" (index {verdict.index}, offset {verdict.offset})" if verdict.index else ""
    raise _error(f"{name}{place}: {verdict.message}", verdict.code)


def _error(message: str, code: str) -> ReplayError:
    error = ReplayError(message)
    error.code = code
    return error
