"""Runs signals on entries, for `CopyIndex`, the leaderboard and the audit."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from plurisnake.screening.batch import Batch, RoundCache
from plurisnake.screening.flag import Flag, Thresholds
from plurisnake.screening.leaders import SMALLEST_FIELD
from plurisnake.screening.reading import Reading
from plurisnake.screening.signals import KINDS, SIGNALS
from plurisnake.screening.storage import Arrival, Storage

# A full field takes about 1.5 MB.
CACHED_ROUNDS = 64
_GROWTH_BETWEEN_REVIEWS = 1.1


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
    """It only reads its storage. Between batches it keeps what it knows of the latest rounds."""

    def __init__(self, cached_rounds: int | None = CACHED_ROUNDS) -> None:
        self._cache_of = lru_cache(cached_rounds)(lambda round: RoundCache())

    def measure(
        self, arrivals: Sequence[Arrival], storage: Storage, kinds: Collection[str] = KINDS
    ) -> Measured:
        """The entries must be in order of arrival."""
        batch, signals = Batch(arrivals, storage, self._cache_of), [SIGNALS[it] for it in kinds]
        readings = [
            (arrival, signal.kind, reading)
            for arrival in arrivals
            for signal in signals
            if (reading := signal.measure(arrival, batch))
        ]
        return Measured(readings, batch.lookup.postings if "copy" in kinds else [])

    def rounds_to_review(self, arrivals: Sequence[Arrival]) -> list[Hashable]:
        """Count these entries, and give the rounds whose field has grown since their last review.

        A leader can arrive before there is a field to be measured against. So a leaderboard then
        measures these rounds' earlier leaders again.
        """
        grown = []
        for round, count in Counter(arrival.round for arrival in arrivals).items():
            cached = self._cache_of(round)
            cached.arrived += count
            if cached.arrived >= cached.next_review:
                cached.next_review = _next_review(cached.arrived)
                cached.points = None
                grown.append(round)
        return grown


def _next_review(arrived: int) -> int:
    """A round may end just after it has become large enough for a field."""
    grown = int(arrived * _GROWTH_BETWEEN_REVIEWS) + 1
    return min(grown, SMALLEST_FIELD) if arrived < SMALLEST_FIELD else grown
