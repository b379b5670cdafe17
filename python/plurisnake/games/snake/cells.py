"""PluriSnake's board in a terminal."""

from collections.abc import Iterator
from itertools import pairwise

from plurisnake.drawing import palette
from plurisnake.drawing.frames import Frame, column_and_row
from plurisnake.drawing.palette import HUES
from plurisnake.drawing.sheet import BLANK, CELL_WIDTH, MIDDLE, PITCH, Sheet, corner
from plurisnake.drawing.tile import PIECES, Tile, chequered

ROW_PITCH = 2
LEGEND = "r(b) blue circle on a red square, ·(b) square broken, (B) in a snake"
ASCII_LEGEND = "rb blue circle on a red square, .b square broken, rB in a snake"

_LINKS = {"across": "━", "down": "┃", "falling": "╲", "rising": "╱", "crossed": "╳"}
_ASCII_LINKS = {"across": "-", "down": "|", "falling": "\\", "rising": "/", "crossed": "X"}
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


def write(sheet: Sheet, frame: Frame, symbols: bool) -> None:
    glyphs = _LINKS if symbols else _ASCII_LINKS
    for x, y, kind, colour in _links(frame):
        crosses = sheet.rows[y][x] != BLANK
        glyph = glyphs["crossed" if crosses else kind]
        if kind == "across" and not symbols:
            x, glyph = x - 1, glyph * (PITCH - 2)
        sheet.write(x, y, glyph, f"bold {HUES[colour].fill}")
    linked = {cell for snake in frame["snakes"] for cell in snake}
    for cell, (square, circle) in enumerate(zip(frame["squares"], frame["circles"], strict=True)):
        x, y = corner(cell, frame["width"], ROW_PITCH)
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
            (x, y), (other_x, other_y) = sorted(
                corner(cell, frame["width"], ROW_PITCH) for cell in pair
            )
            colour, middle = frame["circles"][pair[0]], (y + other_y) // 2
            if x == other_x:
                yield x + MIDDLE, middle, "down", colour
            else:
                kind = "across" if y == other_y else "falling" if y < other_y else "rising"
                yield x + CELL_WIDTH, middle, kind, colour


def tiles(frame: Frame) -> Iterator[Tile]:
    width = frame["width"]
    arms: dict[int, list[tuple[int, int]]] = {}
    for snake in frame["snakes"]:
        for pair in pairwise(snake):
            (x, y), (other_x, other_y) = (column_and_row(cell, width) for cell in pair)
            arms.setdefault(pair[0], []).append((other_x - x, other_y - y))
            arms.setdefault(pair[1], []).append((x - other_x, y - other_y))

    for cell, (square, circle) in enumerate(zip(frame["squares"], frame["circles"], strict=True)):
        floor = palette.GATE_WELL
        if square is not None:
            floor = palette.blend(palette.BOARD, HUES[square].fill, _SQUARE_STRENGTH)
        tile, hue, steps = Tile(chequered(floor, cell, width)), HUES[circle], arms.get(cell, [])
        for pattern in (PIECES["circle"], *(_ARMS[step] for step in steps)):
            tile.paint(pattern, hue.fill)
        tile.round_off(hue.fill, steps)
        face = {0: hue.letter.lower(), 1: f"({hue.letter})", 2: hue.letter}[len(steps)]
        tile.write_middle(face, f"bold {hue.ink}")
        if square is not None:
            free = next(place for step, place in _CORNERS.items() if step not in steps)
            tile.write(*free, HUES[square].letter.lower(), HUES[square].pale)
        yield tile
