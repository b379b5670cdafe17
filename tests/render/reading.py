"""Reads a board back from a picture's pixels, as an eye would."""

from PIL import ImageColor

from plurisnake.drawing import palette
from plurisnake.drawing.palette import HUES
from plurisnake.render import card

FILLS = {hue.fill: colour for colour, hue in enumerate(HUES)}
PALES = {hue.pale: colour for colour, hue in enumerate(HUES)}
# A GIF's colours are a little off.
TOLERANCE = 12


class Sight:
    """A picture of a board, looked at in cells: (0, 0) is the middle of the cell that is named."""

    def __init__(self, image, width, top=card.BOARD_TOP):
        self.image, self.width, self.top = image.convert("RGB"), width, top

    def pixel(self, cell, x=0, y=0):
        zoom = self.image.width / card.WIDTH
        side = (card.WIDTH - 2 * card.MARGIN) / self.width
        left = card.MARGIN + (cell % self.width + 0.5 + x) * side
        top = self.top + card.MARGIN + (cell // self.width + 0.5 + y) * side
        return self.image.getpixel((int(left * zoom), int(top * zoom)))

    def shows(self, colour, cell, x=0, y=0):
        pairs = zip(self.pixel(cell, x, y), ImageColor.getrgb(colour), strict=True)
        return all(abs(seen - wanted) <= TOLERANCE for seen, wanted in pairs)

    def which(self, colours, cell, x=0, y=0):
        return next((n for colour, n in colours.items() if self.shows(colour, cell, x, y)), None)

    def piece(self, cell):
        """A Tile Wipeout cell, with a size that is measured."""
        gate = self.shows(palette.GATE_WELL, cell, 0.43)
        filled = [n / 100 for n in range(45) if self.which(FILLS, cell, n / 100) is not None]
        if not filled:
            return None
        reach = filled[-1]
        colour = self.which(FILLS, cell, reach)
        has_corner = self.which(FILLS, cell, reach * 0.85, reach * 0.85) == colour
        shape = "square" if has_corner else "circle"
        return {"colour": colour, "shape": shape, "gate": gate, "size": 1 if gate else reach / 0.41}

    def square(self, cell):
        """A PluriSnake square, looked for where links and letters leave it bare."""
        places = [(x, y) for x in (-0.43, 0.43) for y in (-0.23, 0, 0.23)]
        places += [(y, x) for x, y in places]
        seen = (self.which(PALES, cell, *at) for at in places)
        return next((colour for colour in seen if colour is not None), None)

    def circle(self, cell):
        return self.which(FILLS, cell, 0.21)

    def is_snake_end(self, cell):
        return self.shows(palette.WHITE, cell, 0.305)


def assert_shows(image, frame, top=card.BOARD_TOP):
    """Every cell of the picture is the frame's."""
    sight = Sight(image, frame["width"], top)
    cells = range(frame["width"] ** 2)
    if frame["game"] == "wipeout":
        for cell, piece in enumerate(frame["cells"]):
            seen = sight.piece(cell)
            if piece and seen and abs(seen["size"] - piece["size"]) < 0.07:
                seen["size"] = piece["size"]
            assert seen == piece, f"cell {cell} of frame {frame['number']}"
        return
    assert [sight.square(cell) for cell in cells] == frame["squares"]
    assert [sight.circle(cell) for cell in cells] == frame["circles"]
    ends = {snake[end] for snake in frame["snakes"] for end in (0, -1)}
    assert {cell for cell in cells if sight.is_snake_end(cell)} == ends
