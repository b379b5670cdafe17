"""Compares games by what their moves do, however the moves are spelt or ordered."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from plurisnake import _native
from plurisnake._native import COPY_BITS, Replay, Trace
from plurisnake.screening.reading import Reading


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


def _is_same_player(player: Hashable, other: Hashable) -> bool:
    return player is not None and player == other


class Field:
    """What the first `FIELD_SIZE` entries on a puzzle did, which tells rare moves from obvious."""

    def __init__(self) -> None:
        self._moves = _native.Field()
        self._numbers: dict[Hashable, int] = {}
        #: The id of the last entry that was added.
        self.last_id = -1

    def __len__(self) -> int:
        return len(self._moves)

    def add(self, entry: Entry) -> None:
        """Take the next entry to arrive. Once the field is full, that changes nothing."""
        if entry.id <= self.last_id:
            raise ValueError(f"ids must grow with arrival: {entry.id} is not above {self.last_id}")
        self.last_id = entry.id
        if len(self) < _native.FIELD_SIZE:
            self._moves.add(self._numbered(entry))

    def _numbered(self, entry: Entry) -> tuple[int, int | None, Trace]:
        id, player, trace = entry
        number = None if player is None else self._numbers.setdefault(player, len(self._numbers))
        return id, number, trace


def overlap(game: Replay | Trace, earlier: Replay | Trace) -> Overlap:
    """Count the moves that two games share. Games on different puzzles share none."""
    played, source = trace_of(game), trace_of(earlier)
    shared, moves, earlier_moves, bits = _native.overlap(played, source)
    is_copy = (bits or 0) >= COPY_BITS or played._is_same_recording(source)
    return Overlap(shared, moves, earlier_moves, is_copy)


def likeliest_source(entry: Entry, earlier: Iterable[Entry], field: Field) -> Reading | None:
    """Compare an entry with other players' earlier ones, and describe the strongest match."""
    candidates = {other.id: other for other in _arrived_before(entry, earlier)}
    others = [field._numbered(other) for other in candidates.values()]
    found = field._moves.find_source(field._numbered(entry), others)
    source, bits = (candidates[found[0]], found[1]) if found else (None, 0.0)
    twin = next(
        (it for it in candidates.values() if entry.trace._is_same_recording(it.trace)), None
    )
    if twin is None or _is_same_player(entry.player, twin.player):
        return source and describe_match(entry, source, bits)
    # Two copies can share their times, and then the game that both copy is the better one to name.
    named = source if source and bits >= COPY_BITS else twin
    return describe_match(entry, named, bits)._replace(is_conclusive=True)


def describe_match(entry: Entry, source: Entry, bits: float) -> Reading:
    common = overlap(entry.trace, source.trace)
    evidence = {
        "entry": entry.id,
        "player": entry.player,
        "earlier": source.id,
        "earlier_player": source.player,
        **common.evidence(),
        "bits": round(bits, 1),
        "suspect_moves": entry.trace._shared_with(source.trace),
    }
    if entry.trace._is_same_recording(source.trace):
        message = f"it has the moves of entry {source.id} and the same times, to the millisecond"
        return Reading(bits, message, evidence | {"same_times": True})
    message = (
        f"{common.shared} of its {common.moves} moves do the same as moves of entry {source.id}, "
        f"which has {common.earlier_moves} and arrived first; either may be the copy"
    )
    return Reading(bits, message, evidence)


def nearest(entry: Entry, earlier: Iterable[Entry]) -> tuple[int, Overlap] | None:
    """The id of the closest earlier entry by another player, copy or not, and the overlap."""
    compared = (
        (other.id, overlap(entry.trace, other.trace))
        for other in _arrived_before(entry, earlier)
        if not _is_same_player(entry.player, other.player)
    )
    return max(compared, key=lambda pair: (pair[1].is_copy, pair[1].shared), default=None)


def _arrived_before(entry: Entry, others: Iterable[Entry]) -> list[Entry]:
    return sorted((other for other in others if other.id < entry.id), key=lambda other: other.id)
