"""Runs signals on entries, for `CopyIndex`, the leaderboard and the audit."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from plurisnake.screening.batch import Batch
from plurisnake.screening.copies import Field
from plurisnake.screening.flag import Flag, Thresholds
from plurisnake.screening.reading import Reading
from plurisnake.screening.signals import KINDS, SIGNALS
from plurisnake.screening.storage import Arrival, Storage

CACHED_FIELDS = 8


class Measured(NamedTuple):
    #: Each with its entry and its signal's kind.
    readings: list[tuple[Arrival, str, Reading]]
    #: The rows that the storage must add to its index: a key, an entry and its player.
    postings: list[tuple[int, int, Hashable]]

    def flags(self, thresholds: Thresholds) -> Iterator[tuple[int, Flag]]:
        """Each with its entry's id."""
        for arrival, kind, reading in self.readings:
            if flag := thresholds.apply(kind, arrival.entry.trace.puzzle.game, reading):
                yield arrival.entry.id, flag


class Driver:
    """It only reads its storage. Between batches it keeps the fields of the latest rounds."""

    def __init__(
        self, kinds: Iterable[str] = KINDS, *, cached_fields: int | None = CACHED_FIELDS
    ) -> None:
        self._signals = [SIGNALS[kind] for kind in kinds]
        self._field_of = lru_cache(cached_fields)(lambda round: Field())

    def measure(self, arrivals: Sequence[Arrival], storage: Storage) -> Measured:
        """The entries must be in order of arrival."""
        batch = Batch(arrivals, storage, self._field_of)
        readings = [
            (arrival, signal.kind, reading)
            for arrival in arrivals
            for signal in self._signals
            if (reading := signal.measure(arrival, batch))
        ]
        uses_index = SIGNALS["copy"] in self._signals
        return Measured(readings, batch.lookup.postings if uses_index else [])
