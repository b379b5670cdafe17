"""One cell of the terminal's large board: half-block pixels with letters over them."""

from collections.abc import Sequence

from plurisnake.drawing import palette
from plurisnake.drawing.frames import column_and_row
from plurisnake.drawing.sheet import Sheet

#: A cell in characters. A character is two pixels high.
CELL_WIDTH, CELL_HEIGHT = 7, 3

PIECES = {
    "square": ("", " #####", " #####", " #####", " #####"),
    "circle": ("", "  ###", " #####", " #####", "  ###"),
}
#: Every other cell is this much lighter, as there is no room for a gap between them.
_CHEQUER = 0.04


class Tile:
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


def chequered(colour: str, cell: int, width: int) -> str:
    return palette.blend(colour, palette.WHITE, _CHEQUER * (sum(column_and_row(cell, width)) % 2))
