"""The board for a terminal with colour and room."""

from rich.text import Text

from plurisnake.drawing import palette
from plurisnake.drawing.frames import COLUMN_LETTERS, Frame, column_and_row, events
from plurisnake.drawing.sheet import ARROWS, Sheet
from plurisnake.drawing.tile import CELL_HEIGHT, CELL_WIDTH
from plurisnake.games import GAMES
from plurisnake.render.terminal import NO_MARKS, Marks, text_of

LABEL_WIDTH = 2


def size(frame: Frame) -> tuple[int, int]:
    """The columns and lines that `board` takes."""
    return LABEL_WIDTH + frame["width"] * CELL_WIDTH, 1 + frame["width"] * CELL_HEIGHT


def board(frame: Frame, marks: Marks = NO_MARKS) -> Text:
    width = frame["width"]
    sheet = Sheet(*size(frame))
    tiles = list(GAMES[frame["game"]].cells.tiles(frame))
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
    return text_of(sheet)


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
