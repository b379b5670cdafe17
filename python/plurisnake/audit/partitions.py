"""Cuts the sources into partitions: each about a second's work, which a worker reads for itself."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from plurisnake._native import Cutter
from plurisnake.audit.job import Job, name_for
from plurisnake.audit.sources import File
from plurisnake.replay.chunks import CHUNK_BYTES, GZIP_MAGIC
from plurisnake.replay.parts import opens_an_archive
from plurisnake.screening import Thresholds

PARTITION_BYTES = 16 << 20
PARTITION_ENTRIES = 20_000
# Opening a file takes as long as verifying this much.
_OPENING_BYTES = 8 << 10
# Only to weigh a database against files on the progress bar.
_ENTRY_BYTES = 1 << 10


class Cut(NamedTuple):
    """A place between two replays of a file, with what a reader must know to begin there."""

    replay: int
    offset: int
    is_json: bool
    in_json_array: bool


class Piece(NamedTuple):
    """A file between two cuts. None stands for its start, or for its end."""

    file: File
    start: Cut | None = None
    stop: Cut | None = None

    @property
    def offset(self) -> int:
        return self.start.offset if self.start else 0

    @property
    def weight(self) -> int:
        return (self.stop.offset if self.stop else self.file.size) - self.offset + _OPENING_BYTES


@dataclass(frozen=True)
class FilePartition:
    pieces: tuple[Piece, ...]

    @cached_property
    def identity(self) -> str:
        return name_for(self.pieces)

    @cached_property
    def weight(self) -> int:
        return sum(piece.weight for piece in self.pieces)


@dataclass(frozen=True)
class EntryPartition:
    """`database` tells the databases of one audit apart, and `name` is `url` with no password."""

    url: str
    name: str
    database: int
    ids: range
    thresholds: Thresholds
    #: Changes with anything that its results depend on.
    digest: str = ""

    @property
    def identity(self) -> str:
        return name_for(self.name, self.database, self.ids, self.thresholds, self.digest)

    @property
    def weight(self) -> int:
        return min(len(self.ids), PARTITION_ENTRIES) * _ENTRY_BYTES


Partition: TypeAlias = FilePartition | EntryPartition


def is_large(file: File) -> bool:
    return file.size > 2 * PARTITION_BYTES


def cut(job: Job, file: File) -> list[Piece]:
    """Find where a large file can be cut. One that can only be read from its start stays whole."""
    cuts = job.once(f"cuts-{name_for(file)}", lambda _: _find_cuts(job, file))
    ends = [None, *(Cut(*cut) for cut in cuts), None]
    return [Piece(file, start, stop) for start, stop in pairwise(ends)]


def _find_cuts(job: Job, file: File) -> list[tuple[int, int, bool, bool]]:
    cutter = Cutter(PARTITION_BYTES)
    # The scan will meet the same error, and report it.
    with suppress(OSError), open(file.path, "rb") as opened:
        chunk = opened.read(CHUNK_BYTES)
        if chunk.startswith(GZIP_MAGIC) or opens_an_archive(chunk):
            return []
        while chunk and cutter.feed(chunk):
            job.check_wanted()
            chunk = opened.read(CHUNK_BYTES)
    return cutter.cuts


def file_partitions(pieces: Iterable[Piece]) -> Iterator[FilePartition]:
    """Bundle the pieces, in their order."""
    bundle: list[Piece] = []
    weight = 0
    for piece in pieces:
        if bundle and weight + piece.weight > PARTITION_BYTES:
            yield FilePartition(tuple(bundle))
            bundle, weight = [], 0
        bundle.append(piece)
        weight += piece.weight
    if bundle:
        yield FilePartition(tuple(bundle))
