"""The board for a terminal with colour and room: half-block pixels with letters over them."""

from collections.abc import Sequence
from itertools import pairwise

from rich.text import Text

from plurisnake.render import palette
from plurisnake.render.frames import COLUMN_LETTERS, Frame, column_and_row, events
from plurisnake.render.palette import HUES
from plurisnake.render.terminal import ARROWS, NO_MARKS, SHAPES, Marks, Sheet

LABEL_WIDTH = 2
#: A cell in characters. A character is two pixels high.
CELL_WIDTH, CELL_HEIGHT = 7, 3

_PIECES = {
    "square": ("", " #####", " #####", " #####", " #####"),
    "circle": ("", "  ###", " #####", " #####", "  ###"),
}
_GATES = {"square": ("┏━━━━━┓", "┃     ┃", "┗━━━━━┛"), "circle": ("╭─────╮", "│     │", "╰─────╯")}
#: The half of a link that lies in a cell, by the step to the neighbour.
_ARMS = {
    (0, -1): ("  ###",),
    (0, 1): (*[""] * 5, "  ###"),
    (-1, 0): ("", "", "#", "#"),
    (1, 0): ("", "", "      #", "      #"),
    (-1, -1): ("##", "###", " #"),
    (1, -1): ("     ##", "    ###", "     #"),
    (-1, 1): ("", "", "", " #", "###", "##"),
    (1, 1): ("", "", "", "     #", "    ###", "     ##"),
}
_CORNERS = {(-1, -1): (0, 0), (1, -1): (6, 0), (-1, 1): (0, 2), (1, 1): (6, 2)}
#: How much of a square's colour shows. It is dark here, because the circles have no outline.
_SQUARE_STRENGTH = 0.42
#: Every other cell is this much lighter, as there is no room for a gap between them.
_CHEQUER = 0.04
_LIT = 0.14


class _Tile:
    """One cell's pixels, and the characters that replace some of them."""

    def __init__(self, floor: str) -> None:
        self.floor = floor
        self.pixels = [[floor] * CELL_WIDTH for _ in range(2 * CELL_HEIGHT)]
        self.letters: dict[tuple[int, int], tuple[str, str]] = {}

    def paint(self, pattern: tuple[str, ...], colour: str) -> None:
        for y, row in enumerate(pattern):
            for x, pixel in enumerate(row):
                if pixel == "#":
                    self.pixels[y][x] = colour

    def write(self, x: int, y: int, text: str, style: str) -> None:
        for offset, letter in enumerate(text):
            self.letters[x + offset, y] = letter, style

    def write_middle(self, text: str, style: str) -> None:
        self.write((CELL_WIDTH - len(text)) // 2, 1, text, style)

    def round_off(self, colour: str, arms: Sequence[tuple[int, int]] = ()) -> None:
        """Trim a painted circle with finer blocks than its pixels, on the sides without arms."""
        for side, x, block in ((-1, 1, "▐"), (1, CELL_WIDTH - 2, "▌")):
            if all(across != side for across, _ in arms):
                self.write(x, 1, block, f"{colour} on {self.floor}")
        for side, y, blocks, style in ((-1, 0, "▃▄▃", colour), (1, 2, "▅▄▅", self.floor)):
            if all(down != side for _, down in arms):
                self.write(2, y, blocks, style)

    def copy_to(self, sheet: Sheet, left: int, top: int) -> None:
        for y in range(CELL_HEIGHT):
            for x in range(CELL_WIDTH):
                upper, lower = self.pixels[2 * y][x], self.pixels[2 * y + 1][x]
                pixel = (" ", "") if upper == lower else ("▄", lower)
                letter, style = self.letters.get((x, y), pixel)
                sheet.write(left + x, top + y, letter, f"on {upper} {style}")


def size(frame: Frame) -> tuple[int, int]:
    """The columns and lines that `board` takes."""
    return LABEL_WIDTH + frame["width"] * CELL_WIDTH, 1 + frame["width"] * CELL_HEIGHT


def board(frame: Frame, marks: Marks = NO_MARKS) -> Text:
    width = frame["width"]
    sheet = Sheet(*size(frame))
    tiles = _wipeout_tiles(frame) if frame["game"] == "wipeout" else _snake_tiles(frame)
    for cell, pair, style in marks.brackets():
        is_fault = cell == marks.fault
        style = style if is_fault else f"bold {palette.INK} on {palette.WHITE}"
        for y in range(CELL_HEIGHT) if is_fault else (1,):
            tiles[cell].write(0, y, pair[0], style)
            tiles[cell].write(CELL_WIDTH - 1, y, pair[1], style)
    for cell, tile in enumerate(tiles):
        tile.copy_to(sheet, *_corner(cell, width))
    for line in range(width):
        x, y = _corner(line * (width + 1), width)
        sheet.write(x + CELL_WIDTH // 2, 0, COLUMN_LETTERS[line], palette.MUTED)
        sheet.write(0, y + 1, str(line + 1), palette.MUTED)
    if swipe := events(frame).get("shifted"):
        x, y = _corner(swipe["line"][0], width)
        across = swipe["direction"] in ("left", "right")
        place = (1, y + 1) if across else (x + CELL_WIDTH // 2 + 1, 0)
        sheet.write(*place, ARROWS[swipe["direction"]], "bold")
    return sheet.text()


def cell_at(frame: Frame, x: int, y: int, *, core: bool = False) -> int | None:
    """The cell at this character. A diagonal drag misses the `core` of the cells beside it."""
    column, across = divmod(x - LABEL_WIDTH, CELL_WIDTH)
    row, down = divmod(y - 1, CELL_HEIGHT)
    width: int = frame["width"]
    if core and (down != 1 or across in (0, CELL_WIDTH - 1)):
        return None
    return row * width + column if 0 <= column < width and 0 <= row < width else None


def _corner(cell: int, width: int) -> tuple[int, int]:
    column, row = column_and_row(cell, width)
    return LABEL_WIDTH + column * CELL_WIDTH, 1 + row * CELL_HEIGHT


def _chequered(colour: str, cell: int, width: int) -> str:
    return palette.blend(colour, palette.WHITE, _CHEQUER * (sum(column_and_row(cell, width)) % 2))


def _wipeout_tiles(frame: Frame) -> list[_Tile]:
    line = events(frame).get("shifted", {}).get("line", ())
    tiles = []
    for cell, piece in enumerate(frame["cells"]):
        floor = palette.blend(palette.WELL, palette.WHITE, _LIT if cell in line else 0)
        is_gate = piece and piece["gate"]
        tile = _Tile(palette.GATE_WELL if is_gate else _chequered(floor, cell, frame["width"]))
        tiles.append(tile)
        if piece is None:
            continue
        hue = HUES[piece["colour"]]
        if is_gate:
            for y, row in enumerate(_GATES[piece["shape"]]):
                tile.write(0, y, row, f"bold {hue.fill}")
        else:
            tile.paint(_PIECES[piece["shape"]], hue.fill)
            if piece["shape"] == "circle":
                tile.round_off(hue.fill)
        face = f"{hue.letter} {SHAPES[piece['shape']]}"
        tile.write_middle(face, f"bold {hue.pale if is_gate else hue.ink}")
    return tiles


def _snake_tiles(frame: Frame) -> list[_Tile]:
    width = frame["width"]
    arms: dict[int, list[tuple[int, int]]] = {}
    for snake in frame["snakes"]:
        for pair in pairwise(snake):
            (x, y), (other_x, other_y) = (column_and_row(cell, width) for cell in pair)
            arms.setdefault(pair[0], []).append((other_x - x, other_y - y))
            arms.setdefault(pair[1], []).append((x - other_x, y - other_y))

    tiles = []
    for cell, (square, circle) in enumerate(zip(frame["squares"], frame["circles"], strict=True)):
        floor = palette.GATE_WELL
        if square is not None:
            floor = palette.blend(palette.BOARD, HUES[square].fill, _SQUARE_STRENGTH)
        tile, hue, steps = _Tile(_chequered(floor, cell, width)), HUES[circle], arms.get(cell, [])
        tiles.append(tile)
        for pattern in (_PIECES["circle"], *(_ARMS[step] for step in steps)):
            tile.paint(pattern, hue.fill)
        tile.round_off(hue.fill, steps)
        face = {0: hue.letter.lower(), 1: f"({hue.letter})", 2: hue.letter}[len(steps)]
        tile.write_middle(face, f"bold {hue.ink}")
        if square is not None:
            corner = next(place for step, place in _CORNERS.items() if step not in steps)
            tile.write(*corner, HUES[square].letter.lower(), HUES[square].pale)
    return tiles
