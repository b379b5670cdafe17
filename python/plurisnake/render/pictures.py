"""Single positions as images, for programs."""

from PIL.Image import Image

from plurisnake.drawing.frames import Frame
from plurisnake.render import card
from plurisnake.render.raster import to_image


def position_image(frame: Frame, size: int = 384) -> Image:
    """The board alone, as a square RGB image."""
    return to_image(card.board_scene(frame), size)
