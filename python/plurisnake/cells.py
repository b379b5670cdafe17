"""What `game["d1"]` returns.

Colours are 0 to 6: red, orange, yellow, green, teal, blue and purple.
"""

from typing import Literal, NamedTuple


class WipeoutCell(NamedTuple):
    """A tile or a gate. An empty cell is `None`."""

    colour: int
    shape: Literal["square", "circle"]
    gate: bool


class SnakeCell(NamedTuple):
    """A PluriSnake cell, which always has a circle."""

    #: The square's colour, or `None` once it is destroyed.
    square: int | None
    #: The circle's colour.
    circle: int
    #: Whether the circle is part of a snake.
    linked: bool
