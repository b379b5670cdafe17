"""The board as lines of text. Every piece has its letter, so it reads without colour."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import itemgetter

from rich.console import Console
from rich.text import Text

from plurisnake.render import palette
from plurisnake.render.frames import COLUMN_LETTERS, Frame, column_and_row, events
from plurisnake.render.palette import HUES

SHAPES = {"square": "■", "circle": "●"}
ARROWS = {"left": "◀", "right": "▶", "up": "▲", "down": "▼"}
_ASCII_ARROWS = {"left": "<", "right": ">", "up": "^", "down": "v"}
_LINKS = {"across": "━", "down": "┃", "falling": "╲", "rising": "╱", "crossed": "╳"}
_ASCII_LINKS = {"across": "-", "down": "|", "falling": "\\", "rising": "/", "crossed": "X"}
_LEGENDS = {
    ("wipeout", True): "R■ red square tile, [B●] blue circle gate, · empty",
    ("wipeout", False): "rs red square tile, [bc] blue circle gate, .. empty",
    ("snake", True): "r(b) blue circle on a red square, ·(b) square broken, (B) in a snake",
    ("snake", False): "rb blue circle on a red square, .b square broken, rB in a snake",
}

LABEL_WIDTH = 3
CELL_WIDTH = 4
PITCH = CELL_WIDTH + 1
_MIDDLE = 2
_BLANK = (" ", "")
_ROW_PITCH = {"wipeout": 1, "snake": 2}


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


class Sheet:
    """A grid of styled characters that can be written anywhere and in any order."""

    def __init__(self, width: int, height: int) -> None:
        self.rows = [[_BLANK] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, style: str = "") -> None:
        self.rows[y][x : x + len(text)] = [(char, style) for char in text]

    def text(self) -> Text:
        """The lines, without the blanks at their ends."""
        lines = []
        for row in self.rows:
            end = max((x + 1 for x, written in enumerate(row) if written != _BLANK), default=0)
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
        sheet.write(x + _MIDDLE, 0, COLUMN_LETTERS[line], "dim")
        sheet.write(0, y, str(line + 1), "dim")
    draw = _draw_wipeout if frame["game"] == "wipeout" else _draw_snake
    draw(sheet, frame, symbols)
    for cell, pair, style in marks.brackets():
        x, y = _corner(frame, cell)
        sheet.write(x - 1, y, pair[0], style)
        sheet.write(x + CELL_WIDTH, y, pair[1], style)
    return sheet.text()


def plain_board(frame: Frame) -> str:
    return board(frame, symbols=False).plain


def legend(frame: Frame, *, symbols: bool = True) -> Text:
    return Text(_LEGENDS[frame["game"], symbols], "dim")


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
    row, between = divmod(y - 1, _ROW_PITCH[frame["game"]])
    width: int = frame["width"]
    inside = 0 <= column < width and 0 <= row < width and not between
    return row * width + column if inside else None


def _corner(frame: Frame, cell: int) -> tuple[int, int]:
    column, row = column_and_row(cell, frame["width"])
    return LABEL_WIDTH + column * PITCH, 1 + row * _ROW_PITCH[frame["game"]]


def _draw_wipeout(sheet: Sheet, frame: Frame, symbols: bool) -> None:
    for cell, piece in enumerate(frame["cells"]):
        x, y = _corner(frame, cell)
        if piece is None:
            sheet.write(x + 1, y, "·" if symbols else "..", "dim")
            continue
        hue, shape = HUES[piece["colour"]], piece["shape"]
        face = hue.letter + SHAPES[shape] if symbols else hue.letter.lower() + shape[0]
        if piece["gate"]:
            sheet.write(x, y, f"[{face}]", f"bold {hue.ink} on {hue.fill}")
        else:
            sheet.write(x + 1, y, face, f"bold {hue.fill}")
    if swipe := events(frame).get("shifted"):
        direction = swipe["direction"]
        x, y = _corner(frame, swipe["line"][0])
        place = (1, y) if direction in ("left", "right") else (x + _MIDDLE + 1, 0)
        sheet.write(*place, (ARROWS if symbols else _ASCII_ARROWS)[direction], "bold")


def _draw_snake(sheet: Sheet, frame: Frame, symbols: bool) -> None:
    glyphs = _LINKS if symbols else _ASCII_LINKS
    for x, y, kind, colour in _links(frame):
        crosses = sheet.rows[y][x] != _BLANK
        glyph = glyphs["crossed" if crosses else kind]
        if kind == "across" and not symbols:
            x, glyph = x - 1, glyph * (PITCH - 2)
        sheet.write(x, y, glyph, f"bold {HUES[colour].fill}")
    linked = {cell for snake in frame["snakes"] for cell in snake}
    for cell, (square, circle) in enumerate(zip(frame["squares"], frame["circles"], strict=True)):
        x, y = _corner(frame, cell)
        hue = HUES[circle]
        letter = hue.letter if cell in linked else hue.letter.lower()
        if square is None:
            floor, floor_style = "·" if symbols else ".", "dim"
        else:
            floor, floor_style = (
                HUES[square].letter.lower(),
                f"{palette.INK} on {HUES[square].pale}",
            )
        style = f"bold {hue.ink} on {hue.fill}" if cell in linked else f"bold {hue.fill}"
        sheet.write(x if symbols else x + 1, y, floor, floor_style)
        sheet.write(x + 1 if symbols else x + 2, y, f"({letter})" if symbols else letter, style)


def _links(frame: Frame) -> Iterator[tuple[int, int, str, int]]:
    """Where each link of each snake is written, its kind and its colour."""
    for snake in frame["snakes"]:
        for pair in pairwise(snake):
            (x, y), (other_x, other_y) = sorted(_corner(frame, cell) for cell in pair)
            colour, middle = frame["circles"][pair[0]], (y + other_y) // 2
            if x == other_x:
                yield x + _MIDDLE, middle, "down", colour
            else:
                kind = "across" if y == other_y else "falling" if y < other_y else "rising"
                yield x + CELL_WIDTH, middle, kind, colour
