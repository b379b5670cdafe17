"""What the driver reads, wherever the entries are kept."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from plurisnake._native import Replay, Trace
from plurisnake.screening import likeness
from plurisnake.screening.copies import Entry
from plurisnake.screening.leaders import FieldPoints
from plurisnake.screening.placings import Placing


class Arrival(NamedTuple):
    """An entry to screen. The entries of one `round` make up each other's field."""

    entry: Entry
    round: Hashable
    replay: Replay

    @classmethod
    def of(cls, id: int, player: Hashable, round: Hashable, replay: Replay) -> "Arrival":
        return cls(Entry(id, player, Trace(replay)), round, replay)


class Storage:
    """Answers the signals' questions. Entries are named by ids, which grow with arrival.

    This base class knows nothing, so a subclass answers only what it can. A signal that gets no
    answer has no figure.
    """

    def postings(self, keys: Collection[int]) -> dict[int, list[tuple[int, Hashable]]]:
        """The id and player of each entry under these keys of the index. Keys may be left out."""
        return {}

    def entries(self, ids: Collection[int]) -> Iterable[Entry]:
        """Those of these entries that are still there, in order of arrival."""
        return ()

    def first_entries(self, round: Hashable, after: int, limit: int) -> Sequence[int]:
        """The ids of a round's earliest entries above the id `after`."""
        return ()

    def par(self, round: Hashable) -> Trace | None:
        """The solver's game on a round's puzzle."""
        return None

    def placings(self, ids: Collection[int]) -> Mapping[int, Placing]:
        """Where each entry's score stands in its round."""
        return {}

    def past_bests(self, id: int) -> Sequence[Placing]:
        """The player's best entry in each of their last `PAST_ROUNDS` rounds of the same game."""
        return ()

    def seconds_known(self, ids: Collection[int]) -> Mapping[int, float]:
        """For each entry with a ticket, the time from its player's first ticket to its arrival."""
        return {}

    def field_points(self, round: Hashable) -> FieldPoints | None:
        """Of each player's first game among a round's first `FIELD_SIZE` entries."""
        return None

    def solver_points(self, ids: Collection[int]) -> Mapping[int, float]:
        return {entry.id: likeness.points_of(entry.trace) for entry in self.entries(ids)}
