"""The move that a player is putting together, by typing it or by picking cells.

A draft only spells moves. Whether one is legal is for the engine to say.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from plurisnake.drawing.frames import cell_name


class Draft(ABC):
    #: The characters that a move's text is made of.
    alphabet: str
    width: int
    #: Whether a drag may pass from a cell to one at its corner.
    goes_diagonally = False

    def __init__(self, game: Any) -> None:
        self._game = game
        self.text = ""
        self.picked: int | None = None

    @property
    def is_begun_only(self) -> bool:
        """Whether one cell has been picked at most, which is no move yet."""
        return self.text == "" or (
            self.picked is not None and self.text == cell_name(self.picked, self.width)
        )

    def set(self, text: str = "") -> None:
        self.text, self.picked = text, None

    def type(self, character: str) -> None:
        self.set(self.text + character)

    def erase(self) -> None:
        self.set(self.text[:-1])

    @abstractmethod
    def pick(self, cell: int) -> None:
        """Take in a cell that was clicked, dragged over or chosen by the cursor."""

    def grab(self, cell: int) -> None:
        """Start a drag."""
        self.set()
        self.pick(cell)

    def push(self, step: tuple[int, int]) -> bool:
        """Take in an arrow key, or return False to let it move the cursor."""
        return False

    def flick(self, cell: int, step: tuple[int, int]) -> bool:
        """Take in an arrow key with Shift, and say whether that makes a whole move."""
        return False

    def beginnings(self) -> Iterator[str]:
        """The shorter moves that this one begins with, the longest first."""
        return iter(())
