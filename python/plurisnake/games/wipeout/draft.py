"""A swipe in the making."""

from plurisnake._native import Wipeout
from plurisnake.drawing.frames import COLUMN_LETTERS, column_and_row
from plurisnake.games.draft import Draft


class SwipeDraft(Draft):
    alphabet = "123456abcdeflru"
    width = 6

    def __init__(self, game: Wipeout) -> None:
        super().__init__(game)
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

    def flick(self, cell: int, step: tuple[int, int]) -> bool:
        self.grab(cell)
        return self.push(step)
