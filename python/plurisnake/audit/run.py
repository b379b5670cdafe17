"""Leads an audit through its stages, and gathers what they found."""

import os
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from plurisnake import Puzzle
from plurisnake.audit import database, partitions, report, scan, workers
from plurisnake.audit.compare import Bucket, compare
from plurisnake.audit.findings import Findings, Group, Member, Pair, Place
from plurisnake.audit.games import Game, Mark, read_records
from plurisnake.audit.job import AuditError, Job, RowForm, engine_identity, name_for, work_folder
from plurisnake.audit.outputs import Outputs
from plurisnake.audit.partitions import EntryPartition, Partition, Piece
from plurisnake.audit.rows import marked
from plurisnake.audit.scan import Scanned
from plurisnake.audit.sources import Sources
from plurisnake.screening import overlap

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


class NoExpectedPuzzle(AuditError):
    """Files were given, but not the puzzle that their replays must be on."""


@dataclass(frozen=True)
class Request:
    """The command's options."""

    sources: Sequence[str]
    outputs: Outputs
    expect: Puzzle | None = None
    any_puzzle: bool = False
    screen: bool = True
    groups: int = 20
    workers: int | None = None
    scheduler: str | None = None
    work: Path | None = None
    restart: bool = False
    flag_copies: bool = False
    flag_all: bool = False
    hide_rejected: bool = False
    force: bool = False


class Observer(Protocol):
    def progress(self, stage: str, done: float, total: float) -> None: ...
    def note(self, text: str) -> None: ...


def audit(request: Request, observer: Observer) -> Findings:
    """Audit the sources, and write the outputs. After a failure, the same call resumes."""
    request.outputs.check(force=request.force)
    sources = Sources(request.sources, request.outputs.files())
    is_acting = request.flag_copies or request.flag_all or request.hide_rejected
    if is_acting and not sources.databases:
        raise AuditError("only a database's entries can be flagged or hidden, and none was given")
    if sources.files and request.expect is None and not request.any_puzzle:
        raise NoExpectedPuzzle("an audit of files needs `expect` or `any_puzzle`")
    if sources.databases and request.scheduler and workers.is_in_clear_text(request.scheduler):
        database.refuse_passwords(sources.databases)
    with _started(request, observer) as (job, executor):
        return _Audit(request, sources, job, executor, observer).run()


@contextmanager
def _started(request: Request, observer: Observer) -> Iterator[tuple[Job, Executor]]:
    settings = (request.outputs.row_form, request.screen, request.expect)
    name = name_for(
        engine_identity(),
        (os.getcwd(), request.sources, request.outputs.files()),
        (*settings[:2], request.expect and request.expect.id),
    )
    with ExitStack() as stack:
        cluster = request.scheduler and workers.cluster_workers(request.scheduler, observer.note)
        executor = stack.enter_context(cluster) if cluster else None
        parent = request.work or request.outputs.work_parent()
        folder = stack.enter_context(work_folder(parent, name, request.restart, observer.note))
        abandoned = None
        if executor is None:
            executor = stack.enter_context(workers.local_workers(request.workers))
            abandoned = threading.Event()
            stack.callback(abandoned.set)
        yield Job(folder, *settings, abandoned), executor


class _Compared(NamedTuple):
    """A bucket that has been screened."""

    folder: Path
    #: How many groups the buckets before it have.
    groups_before: int
    #: The number and size of each of its largest groups.
    largest: list[tuple[int, int]]


class _Audit:
    def __init__(
        self, request: Request, sources: Sources, job: Job, executor: Executor, observer: Observer
    ) -> None:
        self._request = request
        self._sources = sources
        self._job = job
        self._executor = executor
        self._observer = observer
        is_checked = request.expect is not None or not sources.files
        self._findings = Findings(request.screen, is_checked, problems=list(sources.problems))
        self._segments: list[Scanned] = []
        self._partition_of_segment: list[Partition] = []
        self._compared: dict[int, _Compared] = {}

    def run(self) -> Findings:
        findings, request = self._findings, self._request
        self._scan(self._plan())
        if not findings.replays:
            return findings
        if request.screen:
            self._compare()
        if request.outputs.report or request.outputs.report_stream:
            findings.largest_groups = self._largest_groups()
        # What comes from a database is for its owner alone.
        private = bool(self._sources.databases)
        if self._job.rows:
            request.outputs.write_rows(self._rows(self._job.rows), private=private)
        if request.outputs.report:
            report.write(request.outputs.report, findings, private=private)
        if request.outputs.report_stream:
            request.outputs.report_stream(report.page(findings).encode())
        if request.flag_copies or request.flag_all:
            marks = self._of_databases(map(self._marks, range(len(self._segments))))
            findings.flagged = database.flag(marks, only_copies=not request.flag_all)
        if request.hide_rejected:
            results = (self._job.read(segment.name) for segment in self._segments)
            findings.hidden = database.hide_rejected(self._of_databases(results))
        return findings

    def _plan(self) -> list[Partition]:
        """Databases come first: a witnessed entry should be the source for a file's copy of it."""
        files = self._sources.files
        large = list(filter(partitions.is_large, files))
        cuts = self._stage("Cutting large files", partial(partitions.cut, self._job), large)
        pieces_of = dict(zip(large, cuts, strict=True))
        pieces = (piece for file in files for piece in pieces_of.get(file) or [Piece(file)])
        stored = database.partitions(
            self._sources.databases, partitions.PARTITION_ENTRIES, self._findings.problems
        )
        stored = self._stage("Reading databases", partial(database.with_digest, self._job), stored)
        return [*stored, *partitions.file_partitions(pieces)]

    def _scan(self, parts: list[Partition]) -> None:
        chains = [scan.finished(self._job, part, []) for part in parts]
        resumed = sum(segment.replays for chain in chains for segment in chain)
        if resumed:
            self._observer.note(f"resuming: {resumed:,} replays were verified before")
        total = sum(part.weight for part in parts)
        # These make many segments, which show how far they have come.
        long_ones = [
            at for at, part in enumerate(parts) if part.weight > 2 * partitions.PARTITION_BYTES
        ]

        def show(is_done: list[bool]) -> None:
            done = sum(part.weight * ended for part, ended in zip(parts, is_done, strict=True))
            for at in long_ones:
                if not is_done[at] and (chain := scan.finished(self._job, parts[at], chains[at])):
                    chains[at] = chain
                    done += int(parts[at].weight * chain[-1].progress)
            self._observer.progress("Verifying", done, total)

        scanned = workers.run_all(self._executor, partial(scan.scan, self._job), parts, show)
        for part, chain in zip(parts, scanned, strict=True):
            for segment in chain:
                self._segments.append(segment)
                self._partition_of_segment.append(part)
                self._findings.add(self._job.read(segment.name))

    def _compare(self) -> None:
        segments_of = defaultdict(list)
        for number, segment in enumerate(self._segments):
            for bucket in segment.buckets:
                segments_of[bucket].append((number, segment.name))
        buckets = [Bucket(*each, self._request.groups) for each in segments_of.items()]
        stored = (part for part in self._partition_of_segment if isinstance(part, EntryPartition))
        work = partial(compare, self._job, {part.database: part.thresholds for part in stored})
        results = self._stage("Comparing games", work, buckets)
        findings = self._findings
        for each, result in zip(buckets, results, strict=True):
            folder = self._job.folder / each.name
            self._compared[each.number] = _Compared(folder, findings.groups, result["largest"])
            findings.groups += result["groups"]
            findings.grouped += result["grouped"]
        for number in range(len(self._segments)):
            for mark in self._marks(number):
                findings.add_mark(mark)

    def _stage(
        self, stage: str, work: Callable[[_Task], _Result], tasks: Sequence[_Task]
    ) -> list[_Result]:
        def show(is_done: list[bool]) -> None:
            self._observer.progress(stage, sum(is_done), len(tasks))

        return workers.run_all(self._executor, work, tasks, show)

    def _marks(self, segment: int) -> list[Mark]:
        """What screening found about a segment's rows, with the groups numbered across buckets."""
        marks = []
        for bucket in self._segments[segment].buckets:
            folder, groups_before, _ = self._compared[bucket]
            for row, place, group, flags in read_records(folder / f"marks-{segment}"):
                marks.append(Mark(row, place, group and groups_before + group, flags))
        return sorted(marks, key=attrgetter("row"))

    def _rows(self, form: RowForm) -> Iterator[bytes]:
        for number, segment in enumerate(self._segments):
            self._observer.progress("Writing rows", number, len(self._segments))
            rows = (self._job.folder / segment.name / "rows").read_bytes()
            yield marked(rows, self._marks(number), form)

    def _of_databases(self, per_segment: Iterable[_Result]) -> Iterator[tuple[str, _Result]]:
        for part, item in zip(self._partition_of_segment, per_segment, strict=True):
            if isinstance(part, EntryPartition):
                yield part.url, item

    def _largest_groups(self) -> list[Group]:
        ranked = sorted(
            (-size, groups_before + number, folder / f"pairs-{number}")
            for folder, groups_before, largest in self._compared.values()
            for number, size in largest
        )
        return [
            Group(number, -size, [self._pair(Game(*a), Game(*b)) for a, b in read_records(pairs)])
            for size, number, pairs in ranked[: self._request.groups]
        ]

    def _pair(self, source: Game, copy: Game) -> Pair:
        common = overlap(copy.replay, source.replay)
        return Pair(self._member(source), self._member(copy), common, "copy" in copy.flags)

    def _member(self, game: Game) -> Member:
        place, replay = Place(*game.place), game.replay
        if game.owner is None:
            return Member(place, replay.player, replay)
        url = self._sources.databases[game.owner[0]]
        return Member(place, database.player(url, place.number), replay)
