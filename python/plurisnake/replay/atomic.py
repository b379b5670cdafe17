"""Writes a file whole or not at all."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import BinaryIO


@contextmanager
def whole_file(path: str | os.PathLike[str], *, private: bool = False) -> Iterator[BinaryIO]:
    """Give a file that takes the place of `path` only when the block ends without an error.

    A link is followed, and a file that is replaced keeps its permissions, unless it must be
    `private` to its owner. A device or a pipe cannot be replaced, and is written directly.
    """
    name = os.fspath(path)
    try:
        mode: int | None = os.stat(name).st_mode
    except FileNotFoundError:
        mode = None
    is_no_file = not os.path.basename(name) or (mode is not None and not stat.S_ISREG(mode))
    if is_no_file:
        with open(name, "wb") as device:
            yield device
        return
    if mode is not None and not os.access(name, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)

    target = os.path.realpath(name)
    draft = os.path.join(os.path.dirname(target), f".plurisnake-{os.urandom(8).hex()}.part")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            if mode is not None and not private:
                os.chmod(draft, stat.S_IMODE(mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        if error.errno is not None and error.filename in (draft, None):
            raise OSError(error.errno, error.strerror, name) from None
        raise
    finally:
        with suppress(OSError):
            os.unlink(draft)


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Make `data` the content of `path`, or leave it as it was."""
    with whole_file(path) as file:
        file.write(data)
