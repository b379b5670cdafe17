"""Tile Wipeout's board in a terminal."""

from collections.abc import Iterator

from plurisnake.drawing import palette
from plurisnake.drawing.frames import Frame, events
from plurisnake.drawing.palette import HUES
from plurisnake.drawing.sheet import Sheet, corner
from plurisnake.drawing.tile import PIECES, Tile, chequered

ROW_PITCH = 1
LEGEND = "R■ red square tile, [B●] blue circle gate, · empty"
ASCII_LEGEND = "rs red square tile, [bc] blue circle gate, .. empty"

_SHAPES = {"square": "■", "circle": "●"}
_GATES = {"square": ("┏━━━━━┓", "┃     ┃", "┗━━━━━┛"), "circle": ("╭─────╮", "│     │", "╰─────╯")}
_LIT = 0.14


def write(sheet: Sheet, frame: Frame, symbols: bool) -> None:
    for cell, piece in enumerate(frame["cells"]):
        x, y = corner(cell, frame["width"], ROW_PITCH)
        if piece is None:
            sheet.write(x + 1, y, "·" if symbols else "..", "dim")
            continue
        hue, shape = HUES[piece["colour"]], piece["shape"]
        face = hue.letter + _SHAPES[shape] if symbols else hue.letter.lower() + shape[0]
        if piece["gate"]:
            sheet.write(x, y, f"[{face}]", f"bold {hue.ink} on {hue.fill}")
        else:
            sheet.write(x + 1, y, face, f"bold {hue.fill}")


def tiles(frame: Frame) -> Iterator[Tile]:
    line = events(frame).get("shifted", {}).get("line", ())
    for cell, piece in enumerate(frame["cells"]):
        floor = palette.blend(palette.WELL, palette.WHITE, _LIT if cell in line else 0)
        is_gate = piece and piece["gate"]
        tile = Tile(palette.GATE_WELL if is_gate else chequered(floor, cell, frame["width"]))
        if piece is None:
            yield tile
            continue
        hue = HUES[piece["colour"]]
        if is_gate:
            for y, row in enumerate(_GATES[piece["shape"]]):
                tile.write(0, y, row, f"bold {hue.fill}")
        else:
            tile.paint(PIECES[piece["shape"]], hue.fill)
            if piece["shape"] == "circle":
                tile.round_off(hue.fill)
        face = f"{hue.letter} {_SHAPES[piece['shape']]}"
        tile.write_middle(face, f"bold {hue.pale if is_gate else hue.ink}")
        yield tile
