"""Plans the audit of a leaderboard's database and, only when asked, acts on what was found.

The store is imported on first use: auditing files needs no extra.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from plurisnake import _native
from plurisnake.audit.findings import Problem
from plurisnake.audit.job import AuditError
from plurisnake.audit.partitions import EntryPartition, entry_partitions
from plurisnake.audit.sources import without_password
from plurisnake.screening import Entry, Thresholds, Trace
from plurisnake.screening.copies import copy_flag
from plurisnake.screening.flag import as_stored

if TYPE_CHECKING:
    from plurisnake.store.archive import Archive, StoredEntry

# In a segment's folder: its entries' flags, other than `copy`.
FLAGS_FILE = "flags.json"


@contextmanager
def opened(url: str, *, writable: bool = False) -> Iterator["Archive"]:
    from plurisnake.store import StoreError
    from plurisnake.store.archive import Archive

    try:
        with Archive(url, writable=writable) as archive:
            yield archive
    except StoreError as error:
        raise AuditError(str(error)) from None


def partitions(urls: Iterable[str], problems: list[Problem]) -> list[EntryPartition]:
    """The entries that are stored now. A database that has none, or fails, is a problem."""
    parts: list[EntryPartition] = []
    for number, url in enumerate(urls):
        try:
            with opened(url) as archive:
                ids = archive.id_range()
        except AuditError as error:
            problems.append(Problem.unopened(without_password(url), error))
            continue
        parts += entry_partitions(url, archive.name, number, ids)
        if not ids:
            problems.append(Problem.unopened(archive.name, "there is no replay"))
    return parts


def player(url: str, entry: int) -> str | None:
    """The name of an entry's player, unless they have been erased since it was read."""
    with opened(url) as archive:
        return next((found.name for found in archive.entries_with_ids([entry])), None)


def flag_copies(comparisons: Iterable[tuple[str, Path]]) -> set[tuple[str, int]]:
    """Flag the copies in each database's segments, and give those that had no such flag before."""
    flagged = set()
    for url, folders in groupby(comparisons, itemgetter(0)):
        with opened(url, writable=True) as archive:
            thresholds = Thresholds(archive.thresholds())
            for _, folder in folders:
                for id, source, figures in _native.copied_entries(folder):
                    # Either may have been erased since it was read.
                    if len(pair := archive.entries_with_ids([source, id])) == 2:
                        earlier, entry = map(_traced, pair)
                        threshold = thresholds.of("copy", entry.trace.puzzle.game)
                        flag = copy_flag(entry, earlier, figures, threshold)
                        if archive.flag(id, "copy", as_stored(flag), reason=flag.message):
                            flagged.add((url, id))
    return flagged


def _traced(entry: "StoredEntry") -> Entry:
    return Entry(entry.id, entry.player, Trace(_native.Replay.from_bytes(entry.data)))


def flag_others(segments: Iterable[tuple[str, Path]]) -> set[tuple[str, int]]:
    """The same for the other signals."""
    flagged = set()
    for url, folders in groupby(segments, itemgetter(0)):
        with opened(url, writable=True) as archive:
            for file in (folder / FLAGS_FILE for _, folder in folders):
                for id, kind, evidence in json.loads(file.read_bytes()) if file.exists() else ():
                    if archive.flag(id, kind, evidence, reason=evidence["message"]):
                        flagged.add((url, id))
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
