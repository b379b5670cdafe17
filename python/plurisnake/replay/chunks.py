"""Reads a file in pieces of bounded size, unpacking it on the way if it is gzipped."""

from collections.abc import Iterator
from typing import IO

CHUNK_BYTES = 1 << 20
GZIP_MAGIC = b"\x1f\x8b"


class Damage(Exception):
    """Why the rest of a file cannot be read. It is raised after all that came before."""

    def __init__(self, cause: str, *, is_too_large: bool = False) -> None:
        super().__init__(cause)
        self.cause = cause
        self.is_too_large = is_too_large


class Corruption(Damage):
    """Packed data is cut short or fails its check, so what came out of it may be wrong too."""


class Rewound:
    """A file with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self.is_gzip = head.startswith(GZIP_MAGIC)
        self._head = memoryview(head)
        # Replays in a pipe are not kept waiting for more, but `gzip` needs all that it asks for.
        self._read_on = rest.read if self.is_gzip else getattr(rest, "read1", rest.read)

    def read(self, size: int, /) -> bytes:
        taken, self._head = self._head[:size], self._head[size:]
        if taken and not self.is_gzip:
            return bytes(taken)
        return bytes(taken) + self._read_on(size - len(taken))


def read_up_to(file: IO[bytes] | Rewound, size: int, *, enough: int | None = None) -> bytes:
    """So many bytes, or all that are left, even from a file that gives a few at a time.

    Once it has `enough`, it does not wait for the rest.
    """
    read = getattr(file, "read1", file.read)
    pieces = []
    spare = size - (enough or size)
    while size > spare and (piece := read(min(size, CHUNK_BYTES))):
        if not isinstance(piece, bytes):
            raise TypeError("a replay file must be opened in binary mode ('rb')")
        pieces.append(piece)
        size -= len(piece)
    return b"".join(pieces)


def read_chunks(file: Rewound) -> Iterator[bytes]:
    """Yield the file's content."""
    return _gunzip(file) if file.is_gzip else iter(lambda: file.read(CHUNK_BYTES), b"")


def _gunzip(file: Rewound) -> Iterator[bytes]:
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
        raise Corruption(damage)
