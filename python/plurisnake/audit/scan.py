"""Verifies a partition, runs the signals that need no other game, and leaves segments.

A partition makes a chain of segments, each naming where the next begins. So memory stays bounded
and little is done twice, even in a file that cannot be cut, such as a large gzip or zip.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeAlias

from plurisnake._native import FileScan, Segment
from plurisnake.audit import database
from plurisnake.audit.findings import Problem
from plurisnake.audit.games import BATCH, BUCKETS, Game, pack
from plurisnake.audit.job import Job
from plurisnake.audit.partitions import EntryPartition, FilePartition, Partition, Piece
from plurisnake.replay.chunks import CHUNK_BYTES, Damage
from plurisnake.replay.escaping import printable
from plurisnake.replay.parts import Part, read_parts
from plurisnake.screening import Thresholds
from plurisnake.screening.driver import Driver
from plurisnake.screening.flag import DEFAULTS
from plurisnake.screening.signals import COMPARING_KINDS, KINDS
from plurisnake.screening.storage import Arrival, Storage

# A segment's rows, games and marks are each in memory whole, at one time or another.
SEGMENT_REPLAYS = 20_000
SEGMENT_BYTES = 16 << 20
_ENTRIES_AT_ONCE = 64
_KINDS = [kind for kind in KINDS if kind not in COMPARING_KINDS]
# Of a puzzle's id, as many hex digits as fit a signed 64-bit column.
_PUZZLE_DIGITS = 15
_NO_RECORDS = Storage()

#: For each entry of a database, by its id: its `Game.owner` and its round.
_Origins: TypeAlias = Mapping[int, tuple[tuple[int, int], str]]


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
    #: Those that it has games of, in order of their first game.
    buckets: list[int]


class _Draft:
    """A segment that is being filled."""

    def __init__(self, job: Job, thresholds: Thresholds = DEFAULTS) -> None:
        self._job = job
        self._thresholds = thresholds
        self._driver = Driver()
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)
        self.segment = Segment(job.rows, job.screen)
        self.problems: list[Problem] = []
        self.rejected_entries: list[tuple[int, str]] = []
        self.next: Cursor | None = None
        self.progress = 1.0

    @property
    def is_full(self) -> bool:
        return len(self.segment) >= SEGMENT_REPLAYS or self.segment.size >= SEGMENT_BYTES

    def screen(
        self, source: str, origins: _Origins | None = None, storage: Storage = _NO_RECORDS
    ) -> None:
        """Screen and keep the replays that were accepted since the last call."""
        accepted = self.segment.take_accepted()
        for start in range(0, len(accepted), BATCH):
            self._job.check_wanted()
            games, arrivals = {}, []
            for row, index, offset, replay in accepted[start : start + BATCH]:
                owner, round = origins[index] if origins else (None, None)
                puzzle = int(replay.puzzle.id[:_PUZZLE_DIGITS], 16)
                # `meta` can be large, and no comparison needs it.
                data = replay.replace(meta=None).to_bytes()
                games[index] = Game(row, (source, index, offset), puzzle, owner, {}, data)
                arrivals.append(Arrival.of(index, owner, round, replay))
            measured = self._driver.measure(arrivals, storage, _KINDS)
            for index, flag in measured.flags(self._thresholds):
                games[index].add_flag(flag)
            for game, arrival in zip(games.values(), arrivals, strict=True):
                self._buckets[game.puzzle % BUCKETS] += pack((game, arrival.entry.trace.keys))

    def write(self, folder: Path) -> dict[str, Any]:
        (folder / "rows").write_bytes(self.segment.rows)
        for number, games in self._buckets.items():
            (folder / f"games-{number}").write_bytes(games)
        return {
            **self.segment.tally(),
            "buckets": list(self._buckets),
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
    return Scanned(name, following, result["progress"], result["replays"], result["buckets"])


def _scan_entries(job: Job, partition: EntryPartition, cursor: Cursor) -> Iterator[_Draft]:
    ids = range(max(partition.ids.start, cursor.replay), partition.ids.stop)
    with database.opened(partition.url) as archive:
        draft, entries = _Draft(job, partition.thresholds), archive.entries(ids)
        while batch := list(islice(entries, _ENTRIES_AT_ONCE)):
            job.check_wanted()
            if draft.is_full:
                draft.next = Cursor(0, batch[0].id)
                draft.progress = partition.ids.index(batch[0].id) / len(partition.ids)
                yield draft
                draft = _Draft(job, partition.thresholds)
            rows = [(it.id, it.player, it.data, it.puzzle, it.score) for it in batch]
            draft.rejected_entries += draft.segment.add_entries(partition.name, rows)
            if job.screen:
                origins = {it.id: ((partition.database, it.player), it.round) for it in batch}
                with archive.storage() as storage:
                    draft.screen(partition.name, origins, storage)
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
        self.draft = _Draft(job)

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
        name = printable(part.name)
        stop = piece.stop.replay if piece.stop else None
        file = FileScan(name, self._job.expect, piece.start, at.replay, stop)
        damage = None
        try:
            for chunk in part.chunks:
                self._job.check_wanted()
                file.feed(chunk, self.draft.segment)
                self.draft.screen(name)
                if file.is_done:
                    break
                if self.draft.is_full and (replay := file.resumable_at):
                    yield at._replace(replay=replay)
        except Damage as found:
            damage = found
        file.finish(damage, self.draft.segment)
        self.draft.screen(name)
        if file.damage:
            self.draft.problems.append(Problem(name, *file.damage))
        elif file.is_empty and not piece.start and not at.replay:
            self.draft.problems.append(Problem.unopened(name, "there is no replay"))

    def _hand_over(self, following: Cursor, bytes_read: int) -> _Draft:
        before = sum(piece.weight for piece in self._partition.pieces[: following.piece])
        full, self.draft = self.draft, _Draft(self._job)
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
