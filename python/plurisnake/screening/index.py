"""Finds copies in memory.

Each game is filed under its `Trace.keys`. A disguised copy keeps some of its source's keys, and
independent games seldom share one. The caps keep a look-up as cheap among ten million entries as
among a hundred.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence

from plurisnake._native import Replay, Trace
from plurisnake.screening.copies import Entry, trace_of
from plurisnake.screening.driver import Driver
from plurisnake.screening.flag import DEFAULTS, Flag, Thresholds
from plurisnake.screening.signals import COMPARING_KINDS
from plurisnake.screening.storage import Arrival, Storage


class _Memory(Storage):
    def __init__(self) -> None:
        self.by_id: dict[int, Entry] = {}
        self.by_round: defaultdict[Hashable, list[int]] = defaultdict(list)
        self.index: defaultdict[int, list[tuple[int, Hashable]]] = defaultdict(list)

    def postings(self, keys: Collection[int]) -> dict[int, list[tuple[int, Hashable]]]:
        return {key: list(self.index[key]) for key in keys if key in self.index}

    def entries(self, ids: Collection[int]) -> Iterable[Entry]:
        return [self.by_id[id] for id in sorted(ids)]

    def first_entries(self, round: Hashable, after: int, limit: int) -> Sequence[int]:
        ids = self.by_round[round]
        start = bisect_right(ids, after)
        return ids[start : start + limit]


class CopyIndex:
    """Screens entries for copies as they arrive, in memory. It may hold many puzzles."""

    def __init__(self, *, thresholds: Thresholds = DEFAULTS) -> None:
        self._thresholds = thresholds
        self._memory = _Memory()
        self._driver = Driver(cached_rounds=None)

    def __len__(self) -> int:
        return len(self._memory.by_id)

    def add(self, id: int, player: Hashable, game: Replay | Trace) -> Flag | None:
        """File an entry, and flag it if it copies an earlier one. Ids must grow, from 0 up."""
        if id <= (last := next(reversed(self._memory.by_id), -1)):
            raise ValueError(f"ids must grow with arrival: {id} is not above {last}")
        trace = trace_of(game)
        entry, puzzle = Entry(id, player, trace), trace.puzzle
        # These signals read only the trace, so an empty replay will do.
        arrival = Arrival(entry, puzzle, Replay(puzzle))
        measured = self._driver.measure([arrival], self._memory, COMPARING_KINDS)
        self._memory.by_id[id] = entry
        self._memory.by_round[puzzle].append(id)
        for key, _, _ in measured.postings:
            self._memory.index[key].append((id, player))
        return next((flag for _, flag in measured.flags(self._thresholds)), None)
