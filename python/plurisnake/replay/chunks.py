"""Reads a file in pieces of bounded size, unpacking it on the way if it is gzipped."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

CHUNK_BYTES = 1 << 20
_GZIP_MAGIC = b"\x1f\x8b"


class DamagedGzip(Exception):
    """Raised after everything before the damage has been given."""


class _Rewound:
    """A file with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, read_on: Callable[[int], bytes]) -> None:
        self._head = head
        self._read_on = read_on

    def read(self, size: int, /) -> bytes:
        taken, self._head = self._head[:size], self._head[size:]
        return taken + self._read_on(size - len(taken))


def read_chunks(file: BinaryIO) -> Iterator[bytes]:
    """Yield the file's content. From a pipe, what has arrived is not kept waiting for more."""
    head = file.read(len(_GZIP_MAGIC))
    if not isinstance(head, bytes):
        raise TypeError("a replay file must be opened in binary mode ('rb')")
    if len(head) == 1:  # An unbuffered file may give less than was asked.
        head += file.read(1)
    if head == _GZIP_MAGIC:
        yield from _gunzip(_Rewound(head, file.read))
    elif head:
        arriving = _Rewound(head, getattr(file, "read1", file.read))
        while chunk := arriving.read(CHUNK_BYTES):
            yield chunk


def _gunzip(file: _Rewound) -> Iterator[bytes]:
    import gzip
    import zlib

    unpacked = bytearray()
    damage = None
    with gzip.GzipFile(fileobj=file, mode="rb") as archive:  # type: ignore[call-overload]
        try:
            # One large `read` would drop all that it had unpacked on meeting damage.
            while piece := archive.read1(CHUNK_BYTES - len(unpacked)):
                unpacked += piece
                if len(unpacked) == CHUNK_BYTES:
                    yield bytes(unpacked)
                    unpacked.clear()
        except EOFError:
            damage = "the gzip file is cut short"
        except (gzip.BadGzipFile, zlib.error) as error:
            damage = f"the gzip file is damaged ({error})"
    if unpacked:
        yield bytes(unpacked)
    if damage:
        raise DamagedGzip(damage)
