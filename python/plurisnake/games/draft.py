"""The move that a player is putting together, by typing it or by picking cells.

A draft only spells moves. Whether one is legal is for the engine to say.
"""

import re
from abc import ABC, abstractmethod
from contextlib import suppress

from plurisnake._native import IllegalMove, Snake, Wipeout
from plurisnake.render.frames import COLUMN_LETTERS, cell_index, cell_name, column_and_row


class Draft(ABC):
    #: The characters that a move's text is made of.
    alphabet: str
    width: int

    def __init__(self) -> None:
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


class SwipeDraft(Draft):
    alphabet = "123456abcdeflru"
    width = 6

    def __init__(self) -> None:
        super().__init__()
        self._grip: int | None = None

    def set(self, text: str = "") -> None:
        super().set(text)
        self._grip = None

    def pick(self, cell: int) -> None:
        if self._grip is None:
            self.text, self._grip = "", cell
        (x, y), (to_x, to_y) = (column_and_row(end, self.width) for end in (self._grip, cell))
        self.push((to_x - x, to_y - y))
        self.picked = cell

    def push(self, step: tuple[int, int]) -> bool:
        if self._grip is None:
            return False
        column, row = column_and_row(self._grip, self.width)
        across, down = step
        if abs(across) > abs(down):
            self.text = f"{row + 1}{'R' if across > 0 else 'L'}"
        elif abs(down) > abs(across):
            self.text = f"{COLUMN_LETTERS[column]}{'D' if down > 0 else 'U'}"
        else:
            self.text = ""
        return True


class SnakeDraft(Draft):
    alphabet = "1234567abcdefg+-"
    width = 7

    def __init__(self, game: Snake) -> None:
        super().__init__()
        self._game = game

    def erase(self) -> None:
        """A picked cell goes whole, and typing goes a character at a time."""
        if self.picked is None:
            super().erase()
        else:
            self._spell(self._cells()[:-1])

    def grab(self, cell: int) -> None:
        if cell != self.picked:
            super().grab(cell)

    def pick(self, cell: int) -> None:
        cells = self._cells()
        if cell in cells[-2:]:
            self._spell(cells if cell == cells[-1] else cells[:-1])
        else:
            self._spell([*cells, *self._way_to(cell, cells)])

    def _cells(self) -> list[int]:
        return [
            cell_index(name, self.width) for name in re.findall("[a-g][1-7]", self.text.lower())
        ]

    def _is_slide(self, cells: list[int]) -> bool:
        return bool(cells) and any(cell_name(cells[0], self.width) in s for s in self._game.snakes)

    def _spell(self, cells: list[int]) -> None:
        joint = "-" if self._is_slide(cells) else "+"
        self.text = joint.join(cell_name(cell, self.width) for cell in cells)
        self.picked = cells[-1] if cells else None

    def _way_to(self, target: int, cells: list[int]) -> list[int]:
        """A slide reaches a distant cell by the engine's shortest route."""
        if not self._is_slide(cells):
            return [target]
        (x, y), (to_x, to_y) = (column_and_row(end, self.width) for end in (cells[-1], target))
        if max(abs(to_x - x), abs(to_y - y)) > 1:
            game = self._game.copy()
            with suppress(IllegalMove):
                if len(cells) > 1:
                    game.slide(*cells)
                if route := game.route(cells[-1], target):
                    return route[2:]
        return [target]


def draft_for(game: Wipeout | Snake) -> Draft:
    return SnakeDraft(game) if isinstance(game, Snake) else SwipeDraft()
