"""A board in a terminal: styled characters, and where each cell of the small board stands."""

from plurisnake.drawing.frames import column_and_row

ARROWS = {"left": "◀", "right": "▶", "up": "▲", "down": "▼"}
ASCII_ARROWS = {"left": "<", "right": ">", "up": "^", "down": "v"}
BLANK = (" ", "")

LABEL_WIDTH = 3
CELL_WIDTH = 4
PITCH = CELL_WIDTH + 1
MIDDLE = 2


class Sheet:
    """A grid of styled characters that can be written anywhere and in any order."""

    def __init__(self, width: int, height: int) -> None:
        self.rows = [[BLANK] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, style: str = "") -> None:
        self.rows[y][x : x + len(text)] = [(char, style) for char in text]


def corner(cell: int, width: int, row_pitch: int) -> tuple[int, int]:
    column, row = column_and_row(cell, width)
    return LABEL_WIDTH + column * PITCH, 1 + row * row_pitch
