"""The first round: verifies a partition, and leaves segments.

Most partitions make one segment. A file that cannot be cut, such as a large gzip or zip, makes a
chain of them, each naming where the next begins, so that memory stays bounded and little is done
twice.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from plurisnake._native import FileScan, Segment
from plurisnake.audit import database, signals
from plurisnake.audit.findings import Problem
from plurisnake.audit.job import Job
from plurisnake.audit.partitions import EntryPartition, FilePartition, Partition, Piece
from plurisnake.replay.chunks import CHUNK_BYTES, Damage
from plurisnake.replay.escaping import printable
from plurisnake.replay.parts import Part, read_parts
from plurisnake.screening import Thresholds
from plurisnake.screening.flag import as_stored
from plurisnake.screening.signals import DEFAULTS

SEGMENT_REPLAYS = 100_000
SEGMENT_BYTES = 48 << 20
_ENTRIES_AT_ONCE = 64


class Cursor(NamedTuple):
    """Where a segment begins: which piece of the partition, and which replay of which part."""

    piece: int = 0
    replay: int = 0
    part: int = 0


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
    thresholds: Thresholds
    #: The names of its files, to which the segment refers by number.
    files: dict[int, str] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    rejected_entries: list[tuple[int, str]] = field(default_factory=list)
    flags: list[tuple[int, str, dict[str, Any]]] = field(default_factory=list)
    next: Cursor | None = None
    progress: float = 1.0

    @property
    def is_full(self) -> bool:
        return len(self.segment) >= SEGMENT_REPLAYS or self.segment.size >= SEGMENT_BYTES

    def write(self, folder: Path) -> dict[str, Any]:
        if self.flags:
            (folder / database.FLAGS_FILE).write_text(json.dumps(self.flags))
        return {
            **self.segment.write(folder),
            "files": self.files,
            "least_bits": signals.for_comparing(self.thresholds),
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
    return f"scan-{partition.identity}-{cursor.piece}-{cursor.part}-{cursor.replay}"


def _scanned(name: str, result: dict[str, Any]) -> Scanned:
    following = result["next"] and Cursor(*result["next"])
    return Scanned(name, following, result["progress"], result["replays"], result["keys"])


def _new_draft(job: Job, thresholds: Thresholds = DEFAULTS) -> _Draft:
    limits = signals.for_scanning(thresholds) if job.screen else None
    return _Draft(Segment(job.rows, limits), thresholds)


def _scan_entries(job: Job, partition: EntryPartition, cursor: Cursor) -> Iterator[_Draft]:
    ids = range(max(partition.ids.start, cursor.replay), partition.ids.stop)
    with database.opened(partition.url) as archive:
        thresholds = Thresholds(archive.thresholds())
        draft, entries = _new_draft(job, thresholds), archive.entries(ids)
        while batch := list(islice(entries, _ENTRIES_AT_ONCE)):
            job.check_wanted()
            if draft.is_full:
                draft.next = Cursor(0, batch[0].id)
                draft.progress = partition.ids.index(batch[0].id) / len(partition.ids)
                yield draft
                draft = _new_draft(job, thresholds)
            raised = signals.of_entries(archive, batch, thresholds) if job.screen else {}
            kinds = {id: [flag.kind for flag in flags] for id, flags in raised.items()}
            rejected = draft.segment.add_entries(
                partition.name,
                partition.database,
                [
                    (it.id, it.player, it.data, it.puzzle, it.score, kinds.get(it.id, []))
                    for it in batch
                ],
            )
            draft.rejected_entries += rejected
            for id in sorted(raised.keys() - dict(rejected).keys()):
                draft.flags += ((id, flag.kind, as_stored(flag)) for flag in raised[id])
    yield draft


def _scan_files(job: Job, partition: FilePartition, cursor: Cursor) -> Iterator[_Draft]:
    scanner = _Scanner(job, partition)
    for number, piece in islice(enumerate(partition.pieces), cursor.piece, None):
        yield from scanner.scan(piece, cursor if number == cursor.piece else Cursor(number))
    yield scanner.draft


class _Scanner:
    """Reads the pieces of a partition, and yields each draft that fills up on the way."""

    def __init__(self, job: Job, partition: FilePartition) -> None:
        self._job = job
        self._partition = partition
        self._numbers = count()
        self.draft = _new_draft(job)

    def scan(self, piece: Piece, start: Cursor) -> Iterator[_Draft]:
        try:
            with open(piece.file.path, "rb") as opened:
                for number, part in islice(enumerate(_parts(piece, opened)), start.part, None):
                    at = start if number == start.part else Cursor(start.piece, 0, number)
                    for following in self._scan_part(piece, part, at):
                        yield self._hand_over(following, opened.tell() - piece.offset)
        except OSError as error:
            self.draft.problems.append(Problem.unopened(piece.file.name, error))

    def _scan_part(self, piece: Piece, part: Part, at: Cursor) -> Iterator[Cursor]:
        """Yield where the next draft is to begin, whenever this one is full."""
        if self.draft.is_full:
            yield at
        name, number = printable(part.name), next(self._numbers)
        stop = piece.stop.replay if piece.stop else None
        file = FileScan(name, number, self._job.expect, piece.start, at.replay, stop)
        self.draft.files[number] = name
        damage = None
        try:
            for chunk in part.chunks:
                self._job.check_wanted()
                file.feed(chunk, self.draft.segment)
                if file.is_done:
                    break
                if self.draft.is_full and (replay := file.resumable_at):
                    yield at._replace(replay=replay)
                    self.draft.files[number] = name
        except Damage as found:
            damage = found
        file.finish(damage, self.draft.segment)
        if file.damage:
            self.draft.problems.append(Problem(name, *file.damage))
        elif file.is_empty and not piece.start and not at.replay:
            self.draft.problems.append(Problem.unopened(name, "there is no replay"))

    def _hand_over(self, following: Cursor, bytes_read: int) -> _Draft:
        before = sum(piece.weight for piece in self._partition.pieces[: following.piece])
        full, self.draft = self.draft, _new_draft(self._job)
        full.next, full.progress = following, (before + bytes_read) / self._partition.weight
        return full


def _parts(piece: Piece, file: BinaryIO) -> Iterator[Part]:
    if piece.start or piece.stop:
        return iter([Part(piece.file.name, _chunks_between_cuts(piece, file))])
    return read_parts(file, piece.file.name)


def _chunks_between_cuts(piece: Piece, file: BinaryIO) -> Iterator[bytes]:
    file.seek(piece.offset)
    # Only a damaged line just before the cut needs a look past it.
    while piece.stop and (chunk := file.read(min(CHUNK_BYTES, piece.stop.offset - file.tell()))):
        yield chunk
    while chunk := file.read(CHUNK_BYTES):
        yield chunk
