"""Leads an audit through its rounds, and gathers what they found."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

from plurisnake import Puzzle, _native
from plurisnake.audit import database, partitions, report, scan, workers
from plurisnake.audit.copies import Search
from plurisnake.audit.findings import Findings, Group, Member, Pair, Place
from plurisnake.audit.job import AuditError, Job, RowForm, engine_identity, name_for, work_folder
from plurisnake.audit.outputs import Outputs
from plurisnake.audit.partitions import EntryPartition, Partition, Piece
from plurisnake.audit.scan import Scanned
from plurisnake.audit.sources import Sources
from plurisnake.screening import Overlap

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_PAIRS_PER_GROUP = 4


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


class Observer(Protocol):
    def progress(self, stage: str, done: float, total: float) -> None: ...
    def note(self, text: str) -> None: ...


def audit(request: Request, observer: Observer) -> Findings:
    """Audit the sources, and write the outputs. After a failure, the same call resumes."""
    request.outputs.check()
    sources = Sources(request.sources, request.outputs.files())
    is_acting = request.flag_copies or request.flag_all or request.hide_rejected
    if is_acting and not sources.databases:
        raise AuditError("only a database's entries can be flagged or hidden, and none was given")
    if sources.files and request.expect is None and not request.any_puzzle:
        raise NoExpectedPuzzle("an audit of files needs `expect` or `any_puzzle`")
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

    def run(self) -> Findings:
        findings, request = self._findings, self._request
        self._scan(self._plan())
        if not findings.replays:
            return findings
        search = self._search() if request.screen else None
        groups = search.groups() if search else None
        if groups:
            findings.groups, findings.grouped = groups.count, groups.grouped
        if groups and request.outputs.report:
            largest = groups.largest(request.groups, _PAIRS_PER_GROUP)
            findings.largest_groups = [self._group(*group) for group in largest]
        if self._job.rows:
            request.outputs.write_rows(self._rows(groups, self._job.rows))
        if request.outputs.report:
            report.write(request.outputs.report, findings)
        if search and (request.flag_copies or request.flag_all):
            flagged = database.flag_copies(self._of_databases(search.comparisons()))
            if request.flag_all:
                folders = (self._job.folder / segment.name for segment in self._segments)
                flagged |= database.flag_others(self._of_databases(folders))
            findings.flagged = len(flagged)
        if request.hide_rejected:
            results = (self._job.read(segment.name) for segment in self._segments)
            findings.hidden = database.hide_rejected(self._of_databases(results))
        return findings

    def _plan(self) -> list[Partition]:
        """Databases come first: a witnessed entry should be the source for a file's copy of it."""
        files = self._sources.files
        large = list(filter(partitions.is_large, files))
        cuts = self._round("Cutting large files", partial(partitions.cut, self._job), large)
        pieces_of = dict(zip(large, cuts, strict=True))
        pieces = (piece for file in files for piece in pieces_of.get(file) or [Piece(file)])
        stored = database.partitions(self._sources.databases, self._findings.problems)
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

    def _search(self) -> Search:
        search = Search.among(self._job, self._segments)
        self._round("Joining keys", search.join, range(search.join_count))
        self._round("Comparing games", search.compare, range(search.segment_count))
        return search

    def _round(
        self, stage: str, work: Callable[[_Task], _Result], tasks: Sequence[_Task]
    ) -> list[_Result]:
        def show(is_done: list[bool]) -> None:
            self._observer.progress(stage, sum(is_done), len(tasks))

        return workers.run_all(self._executor, work, tasks, show)

    def _rows(self, groups: _native.Groups | None, form: RowForm) -> Iterator[bytes]:
        for number, segment in enumerate(self._segments):
            self._observer.progress("Writing rows", number, len(self._segments))
            rows = (self._job.folder / segment.name / _native.ROWS_FILE).read_bytes()
            yield groups.mark(number, rows, form) if groups else rows

    def _of_databases(self, per_segment: Iterable[_Result]) -> Iterator[tuple[str, _Result]]:
        for part, item in zip(self._partition_of_segment, per_segment, strict=True):
            if isinstance(part, EntryPartition):
                yield part.url, item

    def _group(self, number: int, size: int, pairs: list[Any]) -> Group:
        return Group(
            number,
            size,
            [
                Pair(
                    self._member(*first), self._member(*second), Overlap._of_copy(figures), ordered
                )
                for first, second, figures, ordered in pairs
            ],
        )

    def _member(
        self, segment: int, file: int, index: int, offset: int | None, replay: _native.Replay
    ) -> Member:
        part = self._partition_of_segment[segment]
        if isinstance(part, EntryPartition):
            return Member(Place(part.name, index, None), database.player(part.url, index), replay)
        name = self._job.read(self._segments[segment].name)["files"][str(file)]
        return Member(Place(name, index, offset), replay.player, replay)
