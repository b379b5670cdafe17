"""The first round: verifies a partition, and leaves segments.

Most partitions make one segment. A file that cannot be cut, such as a large gzip, makes a chain
of them, each naming where the next begins, so that memory stays bounded and little is done twice.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from plurisnake._native import FileScan, Segment
from plurisnake.audit import database
from plurisnake.audit.findings import Problem
from plurisnake.audit.job import Job
from plurisnake.audit.partitions import EntryPartition, FilePartition, Partition, Piece
from plurisnake.replay.chunks import CHUNK_BYTES, DamagedGzip, read_chunks

SEGMENT_REPLAYS = 100_000
SEGMENT_BYTES = 48 << 20
_ENTRIES_AT_ONCE = 64


class Cursor(NamedTuple):
    """Where a segment begins: which piece of the partition, and which replay of that file."""

    piece: int = 0
    replay: int = 0


class Scanned(NamedTuple):
    """A finished segment. `progress` is the part of its partition that is done with it."""

    name: str
    next: Cursor | None
    progress: float
    replays: int
    keys: int


@dataclass
class _Draft:
    segment: Segment
    problems: list[Problem] = field(default_factory=list)
    rejected_entries: list[tuple[int, str]] = field(default_factory=list)
    next: Cursor | None = None
    progress: float = 1.0

    @property
    def is_full(self) -> bool:
        return len(self.segment) >= SEGMENT_REPLAYS or self.segment.size >= SEGMENT_BYTES

    def write(self, folder: Path) -> dict[str, Any]:
        return {
            **self.segment.write(folder),
            "problems": self.problems,
            "rejected_entries": self.rejected_entries,
            "next": self.next,
            "progress": self.progress,
        }


def finished(job: Job, partition: Partition, known: list[Scanned]) -> list[Scanned]:
    """The `known` segments of a partition, and those that have been finished after them."""
    chain = list(known)
    while (cursor := chain[-1].next if chain else Cursor()) is not None:
        name = _segment_name(partition, cursor)
        if (result := job.result(name)) is None:
            break
        chain.append(_scanned(name, result))
    return chain


def scan(job: Job, partition: Partition) -> list[Scanned]:
    """Make whichever of the partition's segments are not there yet."""
    job.check()
    chain = finished(job, partition, [])
    cursor = chain[-1].next if chain else Cursor()
    if cursor is None:
        return chain
    if isinstance(partition, EntryPartition):
        drafts = _scan_entries(job, partition, cursor)
    else:
        drafts = _scan_files(job, partition, cursor)
    for draft in drafts:
        name = _segment_name(partition, cursor)
        chain.append(_scanned(name, job.once(name, draft.write)))
        cursor = draft.next or cursor
    return chain


def _segment_name(partition: Partition, cursor: Cursor) -> str:
    return f"scan-{partition.identity}-{cursor.piece}-{cursor.replay}"


def _scanned(name: str, result: dict[str, Any]) -> Scanned:
    following = result["next"] and Cursor(*result["next"])
    return Scanned(name, following, result["progress"], result["replays"], result["keys"])


def _new_draft(job: Job) -> _Draft:
    return _Draft(Segment(job.rows, job.screen))


def _scan_entries(job: Job, partition: EntryPartition, cursor: Cursor) -> Iterator[_Draft]:
    draft = _new_draft(job)
    ids = range(max(partition.ids.start, cursor.replay), partition.ids.stop)
    with database.opened(partition.url) as archive:
        entries = archive.entries(ids)
        while batch := list(islice(entries, _ENTRIES_AT_ONCE)):
            job.check_wanted()
            if draft.is_full:
                draft.next = Cursor(0, batch[0].id)
                draft.progress = partition.ids.index(batch[0].id) / len(partition.ids)
                yield draft
                draft = _new_draft(job)
            draft.rejected_entries += draft.segment.add_entries(
                partition.name,
                partition.database,
                [(each.id, each.player, each.data, each.puzzle, each.score) for each in batch],
            )
    yield draft


def _scan_files(job: Job, partition: FilePartition, cursor: Cursor) -> Iterator[_Draft]:
    draft = _new_draft(job)
    weight_before = sum(piece.weight for piece in partition.pieces[: cursor.piece])
    for number, piece in islice(enumerate(partition.pieces), cursor.piece, None):
        first = cursor.replay if number == cursor.piece else 0
        stop = piece.stop.replay if piece.stop else None
        file = FileScan(piece.file.name, number, job.expect, piece.start, first, stop)
        chunks = _Chunks(piece)
        for chunk in chunks:
            job.check_wanted()
            file.feed(chunk, draft.segment)
            if file.is_done:
                break
            if draft.is_full and (replay := file.resumable_at):
                draft.next = Cursor(number, replay)
                draft.progress = (weight_before + chunks.bytes_read) / partition.weight
                yield draft
                draft = _new_draft(job)
        if isinstance(chunks.failure, OSError):
            draft.problems.append(Problem.unopened(piece.file.name, chunks.failure))
        else:
            file.finish(str(chunks.failure) if chunks.failure else None, draft.segment)
            if file.damage:
                draft.problems.append(Problem(piece.file.name, *file.damage))
            elif file.is_empty and not piece.start and not first:
                draft.problems.append(Problem.unopened(piece.file.name, "there is no replay"))
        weight_before += piece.weight
    yield draft


class _Chunks:
    """A file's content from a piece on. It ends at a failure to read, which is kept."""

    def __init__(self, piece: Piece) -> None:
        self._piece = piece
        self.bytes_read = 0
        self.failure: OSError | DamagedGzip | None = None

    def __iter__(self) -> Iterator[bytes]:
        try:
            with open(self._piece.file.path, "rb") as file:
                for chunk in self._read(file):
                    self.bytes_read = file.tell() - self._piece.offset
                    yield chunk
        except (OSError, DamagedGzip) as failure:
            self.failure = failure

    def _read(self, file: BinaryIO) -> Iterator[bytes]:
        _, start, stop = self._piece
        if not start and not stop:
            yield from read_chunks(file)
            return
        file.seek(self._piece.offset)
        # Only a damaged line just before the cut needs a look past it.
        while stop and (chunk := file.read(min(CHUNK_BYTES, stop.offset - file.tell()))):
            yield chunk
        while chunk := file.read(CHUNK_BYTES):
            yield chunk
