"""Compares games by what their moves do, however the moves are spelt or ordered."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from plurisnake import _native
from plurisnake._native import Replay, Trace
from plurisnake.screening.flag import Flag


class Entry(NamedTuple):
    """A game in a competition. Ids grow with arrival. A `player` of None owns nothing."""

    id: int
    player: Hashable
    trace: Trace


class Overlap(NamedTuple):
    """What a game has in common with an earlier one. Moves that were undone are not counted."""

    shared: int
    moves: int
    earlier_moves: int
    is_copy: bool

    @property
    def overlap(self) -> float:
        """The shared part of the shorter game, from 0 to 1."""
        return self.shared / max(1, min(self.moves, self.earlier_moves))

    def evidence(self) -> dict[str, int | float]:
        """The figures, as a flag carries them."""
        return {
            "shared": self.shared,
            "moves": self.moves,
            "earlier_moves": self.earlier_moves,
            "overlap": round(self.overlap, 3),
        }


def trace_of(game: Replay | Trace) -> Trace:
    return game if isinstance(game, Trace) else Trace(game)


def is_same_player(player: Hashable, other: Hashable) -> bool:
    return player is not None and player == other


def overlap(game: Replay | Trace, earlier: Replay | Trace) -> Overlap:
    """Count the moves that two games share. Games on different puzzles share none."""
    return Overlap(*_native.overlap(trace_of(game), trace_of(earlier)))


def copy(entry: Entry, earlier: Iterable[Entry]) -> Flag | None:
    """Flag an entry that copies another player's earlier one, and name the closest.

    The player's own entries are exempt. Pass them too: someone who repeats their own game has not
    copied whoever copied it in between.
    """
    candidates = _arrived_before(entry, earlier)
    found = _native.find_source(
        entry.trace,
        [(other.trace, is_same_player(entry.player, other.player)) for other in candidates],
    )
    if found is None:
        return None
    source = candidates[found]
    return copy_flag(source.id, overlap(entry.trace, source.trace))


def copy_flag(earlier: int, common: Overlap) -> Flag:
    return Flag(
        "copy",
        f"{common.shared} of its {common.moves} moves do the same as moves of entry {earlier}, "
        f"which has {common.earlier_moves}",
        {"earlier": earlier, **common.evidence()},
    )


def nearest(entry: Entry, earlier: Iterable[Entry]) -> tuple[int, Overlap] | None:
    """The id of the closest earlier entry by another player, copy or not, and the overlap."""
    compared = (
        (other.id, overlap(entry.trace, other.trace))
        for other in _arrived_before(entry, earlier)
        if not is_same_player(entry.player, other.player)
    )
    return max(compared, key=lambda pair: (pair[1].is_copy, pair[1].shared), default=None)


def _arrived_before(entry: Entry, others: Iterable[Entry]) -> list[Entry]:
    return sorted((other for other in others if other.id < entry.id), key=lambda other: other.id)
