"""Finds the moves that two games on one board have in common."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from plurisnake.drawing.frames import Frame, events


def shared_moves(first: Sequence[Frame], second: Sequence[Frame]) -> list[tuple[int, int]]:
    """Pair the numbers of the moves that do the same, in whatever order they were played.

    No move is in two pairs.
    """
    unpaired: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for number, effect in _effects(second):
        unpaired[effect].append(number)
    return [
        (number, unpaired[effect].popleft())
        for number, effect in _effects(first)
        if unpaired[effect]
    ]


def _effects(frames: Sequence[Frame]) -> Iterator[tuple[int, Hashable]]:
    return ((after["number"], _effect(before, after)) for before, after in pairwise(frames))


def _effect(before: Frame, after: Frame) -> Hashable:
    """What a move does, apart from how it is spelled.

    A swipe is its line and the pieces in it: with only 24 swipes, their names alone would match by
    chance. A link is its cells, and a slide is where a snake was and where it stopped.
    """
    happened = events(after)
    if shifted := happened.get("shifted"):
        pieces = (before["cells"][cell] for cell in shifted["line"])
        return after["move"], *(piece and (piece["colour"], piece["shape"]) for piece in pieces)
    if linked := happened.get("linked"):
        return frozenset(linked["cells"])
    body, steps = happened["slid"]["body"], happened["slid"]["steps"]
    return frozenset(body), frozenset([*reversed(body), *steps][-len(body) :])
