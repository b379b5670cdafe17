"""The second and third rounds: join the segments' keys, then compare games that share some."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from plurisnake import _native
from plurisnake.audit.job import Job, name_for
from plurisnake.audit.scan import Scanned

# This bounds a joining task's memory, at about 100 bytes for each key.
KEYS_PER_JOIN = 2_000_000


@dataclass(frozen=True)
class Search:
    """A search for copies among some segments. It is small, for every task is sent one."""

    job: Job
    name: str
    segment_count: int
    join_count: int

    @classmethod
    def among(cls, job: Job, segments: Sequence[Scanned]) -> Self:
        names = [segment.name for segment in segments]
        keys = sum(segment.keys for segment in segments)
        joins = min(keys // KEYS_PER_JOIN + 1, _native.KEY_SLOTS)
        search = cls(job, f"search-{name_for(names, joins)}", len(names), joins)
        job.once(search.name, lambda _: names)
        return search

    def join(self, number: int) -> None:
        """Bring together the games that share a key, for one range of keys."""
        first, last = (_native.KEY_SLOTS * n // self.join_count for n in (number, number + 1))
        self.job.once(
            self._joins()[number].name,
            lambda out: _native.join_keys(self._segments(), first, last, out),
        )

    def compare(self, segment: int) -> None:
        """Link each copy in one segment to its source."""

        def produce(out: Path) -> int:
            segments = self._segments()
            least_bits = self.job.read(segments[segment].name)["least_bits"]
            return _native.compare_games(segments, self._joins(), segment, least_bits, out)

        self.job.once(self.comparisons()[segment].name, produce)

    def groups(self) -> _native.Groups:
        return _native.Groups(self._segments(), self.comparisons())

    def comparisons(self) -> list[Path]:
        return self._folders("compare", self.segment_count)

    def _joins(self) -> list[Path]:
        return self._folders("join", self.join_count)

    def _segments(self) -> list[Path]:
        return [self.job.folder / name for name in self.job.read(self.name)]

    def _folders(self, kind: str, count: int) -> list[Path]:
        return [self.job.folder / f"{self.name}-{kind}-{number}" for number in range(count)]
