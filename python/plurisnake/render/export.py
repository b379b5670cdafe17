"""A replay or a position as the bytes of a file."""

import copy
import os
import warnings
from collections.abc import Callable, Sequence
from io import BytesIO

from plurisnake.drawing.scene import Scene, Shape
from plurisnake.render import card, fonts, words
from plurisnake.render.gif import to_gif
from plurisnake.render.raster import to_image
from plurisnake.render.story import Story
from plurisnake.render.svg import to_svg

#: Each kind of picture, with its usual and its greatest width.
WIDTHS = {"svg": (480, 2400), "png": (960, 2400), "gif": (480, 960)}
LEAST_WIDTH = 120
SLOWEST, FASTEST = 0.1, 10


def kind_of(path: str | os.PathLike[str]) -> str:
    """`html`, or the kind of picture that a file's name asks for."""
    suffix = os.path.splitext(path)[1].lower()
    kind = "html" if suffix == ".htm" else suffix.removeprefix(".")
    if kind != "html" and kind not in WIDTHS:
        raise ValueError(f"{path}: the name tells no form; end it in .html, .svg, .png or .gif")
    return kind


def picture(
    story: Story,
    kind: str,
    number: int,
    width: int | None = None,
    speed: float = 1,
    warn: Callable[[str], None] = warnings.warn,
    mark: Sequence[Shape] = (),
) -> bytes:
    """The position after move `number` or, for a GIF, the game up to it."""
    if not SLOWEST <= speed <= FASTEST:
        raise ValueError(f"the speed is from {SLOWEST} to {FASTEST}, not {speed:g}")
    if kind != "svg" and (
        obstacle := fonts.obstacle(words.source(story.replay.puzzle, story.player))
    ):
        warn(f"the player's name is left out: {obstacle}")
        story = copy.copy(story)
        story.player = None
    if kind == "gif":
        return to_gif(story, number, _checked_width(kind, width), speed)
    return still(card.story_scene(story, number, mark=mark), kind, width)


def still(scene: Scene, kind: str, width: int | None) -> bytes:
    """A scene as an SVG or a PNG."""
    width = _checked_width(kind, width)
    if kind == "svg":
        return to_svg(scene, width).encode()
    file = BytesIO()
    to_image(scene, width).save(file, "PNG")
    return file.getvalue()


def _checked_width(kind: str, width: int | None) -> int:
    usual, greatest = WIDTHS[kind]
    if width is not None and not LEAST_WIDTH <= width <= greatest:
        raise ValueError(f"a .{kind} is from {LEAST_WIDTH} to {greatest} pixels wide, not {width}")
    return usual if width is None else width
