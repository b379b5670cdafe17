"""The board as lines of text. Every piece has its letter, so it reads without colour."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from rich.console import Console
from rich.text import Text

from plurisnake.drawing import palette
from plurisnake.drawing.frames import COLUMN_LETTERS, Frame, events
from plurisnake.drawing.palette import HUES
from plurisnake.drawing.sheet import (
    ARROWS,
    ASCII_ARROWS,
    BLANK,
    CELL_WIDTH,
    LABEL_WIDTH,
    MIDDLE,
    PITCH,
    Sheet,
    corner,
)
from plurisnake.games import GAMES


@dataclass(frozen=True)
class Marks:
    """Cells to point at: one that broke a rule, a player's cursor, and what they have picked."""

    fault: int | None = None
    cursor: int | None = None
    picked: int | None = None

    def brackets(self) -> Iterator[tuple[int, str, str]]:
        """Each marked cell with the two characters around it and their style, weakest first."""
        for cell, pair, style in (
            (self.cursor, "><", "bold"),
            (self.picked, "**", "bold"),
            (self.fault, "!!", f"bold {HUES[0].fill} on {palette.WHITE}"),
        ):
            if cell is not None:
                yield cell, pair, style


NO_MARKS = Marks()


def text_of(sheet: Sheet) -> Text:
    """The lines, without the blanks at their ends."""
    lines = []
    for row in sheet.rows:
        end = max((x + 1 for x, written in enumerate(row) if written != BLANK), default=0)
        runs = groupby(row[:end], key=itemgetter(1))
        parts = (("".join(char for char, _ in run), style) for style, run in runs)
        lines.append(Text.assemble(*parts))
    return Text("\n", no_wrap=True).join(lines)


def size(frame: Frame) -> tuple[int, int]:
    """The columns and lines that `board` takes at most."""
    x, y = _corner(frame, frame["width"] ** 2 - 1)
    return x + PITCH, y + 1


def board(frame: Frame, marks: Marks = NO_MARKS, *, symbols: bool = True) -> Text:
    """The labelled board. Without `symbols` it is ASCII, in the notation of a board's text."""
    width = frame["width"]
    sheet = Sheet(*size(frame))
    for line in range(width):
        x, y = _corner(frame, line * (width + 1))
        sheet.write(x + MIDDLE, 0, COLUMN_LETTERS[line], "dim")
        sheet.write(0, y, str(line + 1), "dim")
    GAMES[frame["game"]].cells.write(sheet, frame, symbols)
    if swipe := events(frame).get("shifted"):
        direction = swipe["direction"]
        x, y = _corner(frame, swipe["line"][0])
        place = (1, y) if direction in ("left", "right") else (x + MIDDLE + 1, 0)
        sheet.write(*place, (ARROWS if symbols else ASCII_ARROWS)[direction], "bold")
    for cell, pair, style in marks.brackets():
        x, y = _corner(frame, cell)
        sheet.write(x - 1, y, pair[0], style)
        sheet.write(x + CELL_WIDTH, y, pair[1], style)
    return text_of(sheet)


def plain_board(frame: Frame) -> str:
    return board(frame, symbols=False).plain


def legend(frame: Frame, *, symbols: bool = True) -> Text:
    cells = GAMES[frame["game"]].cells
    return Text(cells.LEGEND if symbols else cells.ASCII_LEGEND, "dim")


def has_symbols(console: Console) -> bool:
    """Whether a person is looking, through a terminal that can show more than ASCII."""
    return console.is_terminal and console.encoding.startswith("utf")


def print_board(frame: Frame) -> None:
    """Print a board and its legend, as well as standard output can show them."""
    # Left to itself, Rich would still write bold and dim under NO_COLOR.
    console = Console(soft_wrap=True, color_system=None if os.environ.get("NO_COLOR") else "auto")
    symbols = has_symbols(console)
    console.print(board(frame, symbols=symbols))
    console.print(legend(frame, symbols=symbols))


def cell_at(frame: Frame, x: int, y: int) -> int | None:
    """The cell that `board` draws at this character, if any."""
    column = (x - LABEL_WIDTH) // PITCH
    row, between = divmod(y - 1, GAMES[frame["game"]].cells.ROW_PITCH)
    width: int = frame["width"]
    inside = 0 <= column < width and 0 <= row < width and not between
    return row * width + column if inside else None


def _corner(frame: Frame, cell: int) -> tuple[int, int]:
    return corner(cell, frame["width"], GAMES[frame["game"]].cells.ROW_PITCH)
