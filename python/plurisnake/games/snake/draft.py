"""A link or a slide in the making."""

import re
from collections.abc import Iterator
from contextlib import suppress

from plurisnake._native import IllegalMove, Snake
from plurisnake.drawing.frames import cell_index, cell_name, column_and_row
from plurisnake.games.draft import Draft


class SnakeDraft(Draft):
    alphabet = "1234567abcdefg+-"
    width = 7
    goes_diagonally = True
    _game: Snake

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
            self._spell(self._extended(cells, cell))

    def beginnings(self) -> Iterator[str]:
        cells = self.text.split("-")
        return ("-".join(cells[:end]) for end in range(len(cells) - 1, 1, -1))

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

    def _extended(self, cells: list[int], target: int) -> list[int]:
        """A slide reaches a distant cell by the engine's shortest route.

        That goes on from the cells picked so far or, where the rules bar it, from its start.
        """
        if self._is_slide(cells):
            (x, y), (to_x, to_y) = (column_and_row(end, self.width) for end in (cells[-1], target))
            if max(abs(to_x - x), abs(to_y - y)) > 1:
                for kept in (cells, cells[:1]):
                    with suppress(IllegalMove):
                        if route := self._after(kept).route(kept[-1], target):
                            slide = [*kept, *route[2:]]
                            self._after(slide)
                            return slide
        return [*cells, target]

    def _after(self, slide: list[int]) -> Snake:
        game = self._game.copy()
        if len(slide) > 1:
            game.slide(*slide)
        return game
