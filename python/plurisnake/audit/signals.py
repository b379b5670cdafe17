"""Runs the signals other than `copy`. The native scan does so for files, given the thresholds."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from plurisnake import Replay, ReplayError
from plurisnake.games import GAMES
from plurisnake.screening import Flag, Thresholds, Trace, arrivals
from plurisnake.screening.signals import Kind

if TYPE_CHECKING:
    from plurisnake.store.archive import Archive, StoredEntry

_OF_ONE_REPLAY: tuple[Kind, ...] = ("no_times", "too_fast", "even_pace", "solver_like")


def for_scanning(thresholds: Thresholds) -> list[list[float]]:
    return [[thresholds.of(kind, game) for kind in _OF_ONE_REPLAY] for game in GAMES]


def for_comparing(thresholds: Thresholds) -> list[float]:
    return [thresholds.of("copy", game) for game in GAMES]


def of_entries(
    archive: "Archive", entries: Sequence["StoredEntry"], thresholds: Thresholds
) -> defaultdict[int, list[Flag]]:
    """The flags that a leaderboard would raise on these entries today."""
    arrived = []
    for entry in entries:
        # The scan rejects a damaged entry, and says why.
        with suppress(ReplayError):
            replay = Replay.from_bytes(entry.data)
            arrived.append(arrivals.Arrival(entry.id, entry.round, replay, Trace(replay)))
    found = defaultdict(list)
    with archive.records() as records:
        for id, flag in arrivals.flags_of(arrived, records, thresholds):
            found[id].append(flag)
    return found
