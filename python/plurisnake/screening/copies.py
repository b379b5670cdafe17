"""Compares games by what their moves do, however the moves are spelt or ordered."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from plurisnake import _native
from plurisnake._native import Replay, Trace
from plurisnake.screening.flag import Flag
from plurisnake.screening.signals import DEFAULTS, Thresholds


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

    @classmethod
    def _of_copy(cls, figures: tuple[int, int, int, float]) -> "Overlap":
        return cls(*figures[:3], is_copy=True)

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


class Field:
    """What the first `FIELD_SIZE` entries on a puzzle did, which tells rare moves from obvious."""

    def __init__(self) -> None:
        self._moves = _native.Field()
        self._numbers: dict[Hashable, int] = {}
        self._last = -1

    def __len__(self) -> int:
        return len(self._moves)

    def add(self, entry: Entry) -> None:
        """Take the next entry to arrive. Once the field is full, that changes nothing."""
        if entry.id <= self._last:
            raise ValueError(f"ids must grow with arrival: {entry.id} is not above {self._last}")
        self._last = entry.id
        if len(self) < _native.FIELD_SIZE:
            self._moves.add(self._numbered(entry))

    def _numbered(self, entry: Entry) -> tuple[int, int | None, Trace]:
        id, player, trace = entry
        number = None if player is None else self._numbers.setdefault(player, len(self._numbers))
        return id, number, trace


def overlap(game: Replay | Trace, earlier: Replay | Trace) -> Overlap:
    """Count the moves that two games share. Games on different puzzles share none."""
    played = trace_of(game)
    shared, moves, earlier_moves, bits = _native.overlap(played, trace_of(earlier))
    return Overlap(shared, moves, earlier_moves, bits >= DEFAULTS.of("copy", played.puzzle.game))


def copy(
    entry: Entry,
    earlier: Iterable[Entry],
    field: Field | None = None,
    *,
    thresholds: Thresholds = DEFAULTS,
) -> Flag | None:
    """Flag an entry that shares too much with another player's earlier one, and name the closest.

    With a `field`, a move counts for less the more players had made it before the earlier entry.
    The player's own entries are exempt. Pass them too: someone who repeats their own game has not
    copied whoever copied it in between.
    """
    if not (candidates := {other.id: other for other in _arrived_before(entry, earlier)}):
        return None
    field = Field() if field is None else field
    threshold = thresholds.of("copy", entry.trace.puzzle.game)
    others = [field._numbered(other) for other in candidates.values()]
    found = field._moves.find_source(field._numbered(entry), others, threshold)
    return found and copy_flag(entry, candidates[found[0]], found[1], threshold)


def copy_flag(
    entry: Entry, earlier: Entry, figures: tuple[int, int, int, float], threshold: float
) -> Flag:
    shared, moves, earlier_moves, bits = figures
    return Flag(
        "copy",
        f"{shared} of its {moves} moves do the same as moves of entry {earlier.id}, which has "
        f"{earlier_moves} and arrived first; either may be the copy",
        {
            "entry": entry.id,
            "player": entry.player,
            "earlier": earlier.id,
            "earlier_player": earlier.player,
            **Overlap._of_copy(figures).evidence(),
            "bits": round(bits, 1),
            "threshold": threshold,
            "suspect_moves": entry.trace._shared_with(earlier.trace),
        },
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
