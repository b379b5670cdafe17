"""Plans the audit of a leaderboard's database and, only when asked, acts on what was found.

The leaderboard is imported on first use: auditing files needs no extra.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from plurisnake.audit.findings import Problem
from plurisnake.audit.games import Mark
from plurisnake.audit.job import AuditError, Job
from plurisnake.audit.partitions import EntryPartition
from plurisnake.audit.sources import without_password

if TYPE_CHECKING:
    from plurisnake.leaderboard.moderation.archive import Archive


@contextmanager
def opened(url: str, *, writable: bool = False) -> Iterator["Archive"]:
    from plurisnake.leaderboard.db import StoreError
    from plurisnake.leaderboard.moderation.archive import Archive

    try:
        with Archive(url, writable=writable) as archive:
            yield archive
    except StoreError as error:
        raise AuditError(str(error)) from None


def refuse_passwords(urls: Iterable[str]) -> None:
    """Workers are sent each address as it is."""
    from plurisnake.leaderboard.db import StoreError, locations

    for url in urls:
        # An address that cannot be read is reported when it is opened, and reaches no worker.
        with suppress(StoreError):
            if isinstance(where := locations.parse(url), dict) and "password" in where:
                raise AuditError(
                    "the database's password would reach the cluster unencrypted: give every "
                    "machine PGPASSWORD or ~/.pgpass instead, or use a tls:// scheduler"
                )


def partitions(urls: Iterable[str], size: int, problems: list[Problem]) -> list[EntryPartition]:
    """The entries that are stored now. A database that has none, or fails, is a problem."""
    parts: list[EntryPartition] = []
    for number, url in enumerate(urls):
        try:
            with opened(url) as archive:
                ranges = list(archive.id_ranges(size))
                thresholds = archive.thresholds()
        except AuditError as error:
            problems.append(Problem.unopened(without_password(url), error))
            continue
        parts += (EntryPartition(url, archive.name, number, ids, thresholds) for ids in ranges)
        if not ranges:
            problems.append(Problem.unopened(archive.name, "there is no replay"))
    return parts


def with_digest(job: Job, partition: EntryPartition) -> EntryPartition:
    """A database has no date to go by, so resuming goes by what is stored."""
    job.check()
    with opened(partition.url) as archive:
        return replace(partition, digest=archive.digest(partition.ids))


def player(url: str, entry: int) -> str | None:
    """The name of an entry's player, unless they have been erased since it was read."""
    with opened(url) as archive:
        return next((found.name for found in archive.entries_with_ids([entry])), None)


def flag(marks: Iterable[tuple[str, list[Mark]]], *, only_copies: bool) -> int:
    """Store the flags in each database's segments, and give how many entries got a new one."""
    flagged = 0
    for url, segments in groupby(marks, itemgetter(0)):
        with opened(url, writable=True) as archive:
            for mark in (mark for _, marks in segments for mark in marks):
                is_new = [
                    archive.flag(mark.place[1], kind, evidence, reason=evidence["message"])
                    for kind, evidence in mark.flags.items()
                    if evidence and (kind == "copy" or not only_copies)
                ]
                flagged += any(is_new)
    return flagged


def hide_rejected(tallies: Iterable[tuple[str, dict[str, Any]]]) -> int:
    """Hide the rejected entries in each database's segments, and give how many were not hidden."""
    hidden = 0
    for url, segments in groupby(tallies, itemgetter(0)):
        with opened(url, writable=True) as archive:
            for _, tally in segments:
                for entry, message in tally["rejected_entries"]:
                    hidden += archive.hide(entry, reason=message)
    return hidden
