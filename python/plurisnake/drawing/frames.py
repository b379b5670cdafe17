"""Reading a frame: its events and its cells."""

from collections.abc import Mapping
from typing import Any

Frame = Mapping[str, Any]
Event = Mapping[str, Any]

COLUMN_LETTERS = "abcdefg"
#: The step, in columns and rows, that each direction of a swipe takes.
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def events(frame: Frame) -> dict[str, Event]:
    """The frame's events by type. Of the two flips of a hop, this keeps the gate's."""
    return {event["type"]: event for event in frame["events"]}


def column_and_row(cell: int, width: int) -> tuple[int, int]:
    return cell % width, cell // width


def cell_name(cell: int, width: int) -> str:
    column, row = column_and_row(cell, width)
    return f"{COLUMN_LETTERS[column]}{row + 1}"


def cell_index(name: str, width: int) -> int:
    return (int(name[1:]) - 1) * width + COLUMN_LETTERS.index(name[0])
