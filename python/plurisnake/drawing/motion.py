"""Cells as places, and moving between them. A cell is one unit wide."""

from plurisnake.drawing.frames import column_and_row
from plurisnake.drawing.scene import Box, Point, square

WELL_WIDTH = 0.92
WELL_RADIUS = 0.16


def centre(cell: int, width: int) -> Point:
    column, row = column_and_row(cell, width)
    return column + 0.5, row + 0.5


def well(at: Point, colour: str) -> Box:
    return square(at, WELL_WIDTH, WELL_RADIUS, colour)


def mix(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def between(start: Point, end: Point, share: float) -> Point:
    return mix(start[0], end[0], share), mix(start[1], end[1], share)


def moved(point: Point, step: Point, times: float = 1) -> Point:
    return point[0] + step[0] * times, point[1] + step[1] * times


def phase(time: float, start: float, end: float) -> float:
    """How much of the stretch from `start` to `end` has passed, from 0 to 1."""
    return min(1.0, max(0.0, (time - start) / (end - start)))


def ease(share: float) -> float:
    """Start slowly and stop slowly."""
    return share * share * (3 - 2 * share)


def swell(share: float) -> float:
    """From 0 up to 1 and back."""
    return 4 * share * (1 - share)
