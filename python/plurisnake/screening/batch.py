"""What signals can ask about the entries that are being screened."""

import dataclasses
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from plurisnake._native import ENTRIES_PER_KEY, FIELD_SIZE, Trace, shortlist
from plurisnake.screening.copies import Entry, Field
from plurisnake.screening.leaders import FieldPoints
from plurisnake.screening.placings import Placing
from plurisnake.screening.storage import Arrival, Storage


class Lookup(NamedTuple):
    #: For each entry, the ids of the earlier ones that are worth comparing with it.
    shortlists: dict[int, list[int]]
    #: The rows that add the batch to the index: a key, an entry and its player.
    postings: list[tuple[int, int, Hashable]]


@dataclasses.dataclass
class RoundCache:
    """What is too costly to fetch again for every batch."""

    field: Field = dataclasses.field(default_factory=Field)
    par: Trace | None = None
    points: FieldPoints | None = None
    #: How many of its entries have come, and at which count its leaders are next reviewed.
    arrived: int = 0
    next_review: int = 0


class Batch:
    """Asks the storage only when a signal needs the answer, and once for all entries if it can."""

    def __init__(
        self,
        arrivals: Sequence[Arrival],
        storage: Storage,
        cache_of: Callable[[Hashable], RoundCache],
    ) -> None:
        self.storage = storage
        self.past_bests = cache(storage.past_bests)
        # These can be unknown as yet, and are then asked for again only by the next batch.
        self._par, self._field_points = cache(storage.par), cache(storage.field_points)
        self._entries = {each.entry.id: each.entry for each in arrivals}
        self._cache_of = cache_of
        self._fields: dict[Hashable, Field] = {}

    @cached_property
    def placings(self) -> Mapping[int, Placing]:
        return self.storage.placings(self._entries)

    @cached_property
    def seconds_known(self) -> Mapping[int, float]:
        return self.storage.seconds_known(self._entries)

    def par(self, round: Hashable) -> Trace | None:
        if (cached := self._cache_of(round)).par is None:
            cached.par = self._par(round)
        return cached.par

    def field_points(self, round: Hashable) -> FieldPoints | None:
        if (cached := self._cache_of(round)).points is None:
            cached.points = self._field_points(round)
        return cached.points

    def field(self, round: Hashable) -> Field:
        """A field is not stored, but built from the round's first entries."""
        if round not in self._fields:
            field = self._fields[round] = self._cache_of(round).field
            if room := FIELD_SIZE - len(field):
                ids = self.storage.first_entries(round, field.last_id, room)
                for entry in self.storage.entries(ids):
                    field.add(entry)
        return self._fields[round]

    def candidates(self, id: int) -> list[Entry]:
        """The earlier entries that this one may have copied."""
        known = self._shortlisted
        return [known[other] for other in self.lookup.shortlists[id] if other in known]

    @cached_property
    def _shortlisted(self) -> dict[int, Entry]:
        wanted = set().union(*self.lookup.shortlists.values()) - self._entries.keys()
        return self._entries | {entry.id: entry for entry in self.storage.entries(wanted)}

    @cached_property
    def lookup(self) -> Lookup:
        """Look up each entry in the index, as if those before it in the batch had been added."""
        keys = {id: entry.trace.keys for id, entry in self._entries.items()}
        index = self.storage.postings(set().union(*keys.values()))
        found = Lookup({}, [])
        for id, player, trace in self._entries.values():
            # Most keys are new.
            known = [index[key] for key in keys[id] if key in index]
            # However many have sent this recording, it is no popular opening: its first is rare.
            if (recording := trace._recording_key) and index.get(recording):
                known.append([min(index[recording])])
            found.shortlists[id] = shortlist(known, player, before=id) if known else []
            posting = id, player
            for key in keys[id]:
                listed = index.get(key, ())
                # An entry that is screened again is listed already.
                if len(listed) < ENTRIES_PER_KEY and posting not in listed:
                    index[key] = [*listed, posting]
                    found.postings.append((key, id, player))
        return found
