"""Finds the few earlier entries that are worth comparing with a new one.

Each game is filed under its `Trace.keys`. A disguised copy keeps some of its source's keys, and
independent games seldom share one. The caps keep a look-up as cheap among ten million entries as
among a hundred.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from plurisnake import _native
from plurisnake._native import (
    ENTRIES_PER_KEY,
    FIELD_SIZE,
    KEYS_VERSION,
    MAX_CANDIDATES,
    MAX_KEYS,
    Puzzle,
    Replay,
    Trace,
)
from plurisnake.screening.copies import Entry, Field, copy, is_same_player, trace_of
from plurisnake.screening.flag import Flag
from plurisnake.screening.signals import DEFAULTS, Thresholds

__all__ = [
    "ENTRIES_PER_KEY",
    "FIELD_SIZE",
    "KEYS_VERSION",
    "MAX_CANDIDATES",
    "MAX_KEYS",
    "CopyIndex",
    "shortlist",
]


def shortlist(postings: Iterable[Iterable[tuple[int, Hashable]]], player: Hashable) -> list[int]:
    """Choose the ids to compare with `player`'s new entry, in order of arrival.

    `postings` holds, for each of the new entry's keys, the (id, player) pairs of the earlier
    entries under it. The first under a key are preferred, and then those that share the most and
    the rarest keys: at most `MAX_CANDIDATES` by other players, and a few of the player's own,
    which `copy` needs.
    """
    lists = []
    own = set()
    for pairs in postings:
        ids = []
        for entry, owner in pairs:
            ids.append(entry)
            if is_same_player(player, owner):
                own.add(entry)
        lists.append(ids)
    return _native.shortlist(lists, own)


class CopyIndex:
    """Screens entries for copies as they arrive, in memory. It may hold many puzzles."""

    def __init__(self, *, thresholds: Thresholds = DEFAULTS) -> None:
        self._thresholds = thresholds
        self._fields: defaultdict[Puzzle, Field] = defaultdict(Field)
        self._entries: dict[int, Entry] = {}
        self._postings: dict[int, list[tuple[int, Hashable]]] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, id: int, player: Hashable, game: Replay | Trace) -> Flag | None:
        """File an entry, and flag it if it copies an earlier one. Ids must grow, from 0 up."""
        if id <= (last := next(reversed(self._entries), -1)):
            raise ValueError(f"ids must grow with arrival: {id} is not above {last}")
        entry = Entry(id, player, trace_of(game))
        postings = [self._postings.setdefault(key, []) for key in entry.trace.keys]
        earlier = [self._entries[other] for other in shortlist(postings, player)]
        field = self._fields[entry.trace.puzzle]
        flag = copy(entry, earlier, field, thresholds=self._thresholds)
        field.add(entry)
        self._entries[id] = entry
        for pairs in postings:
            if len(pairs) < ENTRIES_PER_KEY:
                pairs.append((id, player))
        return flag
