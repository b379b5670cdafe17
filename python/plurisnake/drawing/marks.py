"""Lines and arrows that point out a move. They are outlined, to show on any colour."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from plurisnake.drawing import palette
from plurisnake.drawing.motion import between, moved
from plurisnake.drawing.scene import Point, Shape, Stroke, disc

# In cells.
LINE_WIDTH = 0.08
OUTLINE = 0.035
HEAD_LENGTH = 0.13
RING_WIDTH = 0.8
#: A step stops this short of each centre, so that it hides no letter.
GAP = 0.24


def steps(points: Sequence[Point], heads: bool) -> Iterator[Shape]:
    """A dash from each point to the next, which is an arrow if it has `heads`."""
    lines: list[tuple[Point, ...]] = []
    # A long slide takes the same steps many times.
    for start, end in dict.fromkeys(pairwise(points)):
        if length := math.dist(start, end):
            tip = between(end, start, GAP / length)
            lines.append((between(start, end, GAP / length), tip))
            if heads:
                lines.append(
                    _head(tip, ((end[0] - start[0]) / length, (end[1] - start[1]) / length))
                )
    yield from (Stroke(line, LINE_WIDTH + 2 * OUTLINE, palette.INK) for line in lines)
    yield from (Stroke(line, LINE_WIDTH, palette.WHITE) for line in lines)


def ring(at: Point) -> Iterator[Shape]:
    yield disc(at, RING_WIDTH + 2 * OUTLINE, palette.INK, rim=LINE_WIDTH + 2 * OUTLINE)
    yield disc(at, RING_WIDTH, palette.WHITE, rim=LINE_WIDTH)


def _head(tip: Point, direction: Point) -> tuple[Point, ...]:
    back, across = moved(tip, direction, -HEAD_LENGTH), (-direction[1], direction[0])
    return moved(back, across, HEAD_LENGTH), tip, moved(back, across, -HEAD_LENGTH)
