"""A replay as the bytes of a picture file."""

import copy
import warnings
from collections.abc import Callable
from io import BytesIO

from plurisnake.render import card, fonts, words
from plurisnake.render.gif import to_gif
from plurisnake.render.raster import to_image
from plurisnake.render.story import Story
from plurisnake.render.svg import to_svg

#: Each kind of picture, with its usual and its greatest width. A GIF's pictures are all in memory.
WIDTHS = {"svg": (480, 2400), "png": (960, 2400), "gif": (480, 960)}
LEAST_WIDTH = 120
SLOWEST, FASTEST = 0.1, 10


def picture(
    story: Story,
    kind: str,
    number: int,
    width: int | None = None,
    speed: float = 1,
    warn: Callable[[str], None] = warnings.warn,
) -> bytes:
    """The position after move `number` or, for a GIF, the game up to it."""
    usual, greatest = WIDTHS[kind]
    width = usual if width is None else width
    if not LEAST_WIDTH <= width <= greatest:
        raise ValueError(f"a .{kind} is from {LEAST_WIDTH} to {greatest} pixels wide, not {width}")
    if not SLOWEST <= speed <= FASTEST:
        raise ValueError(f"the speed is from {SLOWEST} to {FASTEST}, not {speed:g}")
    if kind != "svg" and (
        obstacle := fonts.obstacle(words.source(story.replay.puzzle, story.player))
    ):
        warn(f"the player's name is left out: {obstacle}")
        story = copy.copy(story)
        story.player = None
    if kind == "gif":
        return to_gif(story, number, width, speed)
    scene = card.story_scene(story, number)
    if kind == "svg":
        return to_svg(scene, width).encode()
    file = BytesIO()
    to_image(scene, width).save(file, "PNG")
    return file.getvalue()
