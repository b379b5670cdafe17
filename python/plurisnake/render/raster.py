"""Draw a scene with Pillow, which does not smooth edges itself.

Each mark is drawn large, as a mask, and shrunk. The masks are kept, so in an animation only what
moves is drawn again.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from plurisnake.drawing.scene import (
    BASELINE,
    Box,
    Label,
    Mark,
    Placement,
    Point,
    Scene,
    Stroke,
    placed,
)
from plurisnake.render import fonts

OVERSAMPLING = 4
OPAQUE = 255
KEPT_MASKS = 1024
#: Pillow's own font has one weight. Bold is an outline, this share of the size wide.
BOLD_OUTLINE = 0.021
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


class _Stencil(NamedTuple):
    """An oversampled mask over the pixels around some points."""

    left: int
    top: int
    mask: Image.Image

    @classmethod
    def around(cls, points: Iterable[Point], reach: float = 0) -> "_Stencil":
        xs, ys = zip(*points, strict=True)
        left, top = math.floor(min(xs) - reach), math.floor(min(ys) - reach)
        width, height = math.ceil(max(xs) + reach) - left, math.ceil(max(ys) + reach) - top
        return cls(left, top, Image.new("L", (width * OVERSAMPLING, height * OVERSAMPLING)))

    def point(self, x: float, y: float) -> tuple[int, int]:
        return round((x - self.left) * OVERSAMPLING), round((y - self.top) * OVERSAMPLING)

    def fill(self, centre: Point, width: float, height: float, radius: float, level: int) -> None:
        left, top = self.point(centre[0] - width / 2, centre[1] - height / 2)
        right, bottom = self.point(centre[0] + width / 2, centre[1] + height / 2)
        if right > left and bottom > top:
            corners = (left, top, right - 1, bottom - 1)
            rounding = max(0, round(radius * OVERSAMPLING))
            ImageDraw.Draw(self.mask).rounded_rectangle(corners, rounding, level)


def to_image(scene: Scene, width: int) -> Image.Image:
    """The scene as an RGB image that is `width` pixels wide."""
    scale = width / scene.width
    image = Image.new("RGB", (width, round(scene.height * scale)), scene.background)
    for mark, placement in placed(scene.shapes, Placement((0, 0), scale)):
        if stamp := _stamp(mark, placement):
            image.paste(*stamp)
    return image


@lru_cache(KEPT_MASKS, typed=True)
def _stamp(
    mark: Mark, placement: Placement
) -> tuple[tuple[int, ...], tuple[int, int, int, int], Image.Image] | None:
    """The colour, the place and the mask that paint a mark, or None if none of it shows."""
    level = round(OPAQUE * mark.opacity)
    if isinstance(mark, Box):
        left, top, mask = _box(mark, placement, level)
    elif isinstance(mark, Stroke):
        left, top, mask = _stroke(mark, placement, level)
    else:
        left, top, mask = _label(mark, placement, level)
    right, bottom = left + mask.width // OVERSAMPLING, top + mask.height // OVERSAMPLING
    clip = [round(edge) for edge in placement.clip or (left, top, right, bottom)]
    box = (max(left, clip[0]), max(top, clip[1]), min(right, clip[2]), min(bottom, clip[3]))
    if box[0] >= box[2] or box[1] >= box[3]:
        return None
    shown = (box[0] - left, box[1] - top, box[2] - left, box[3] - top)
    return tuple(bytes.fromhex(mark.colour[1:])), box, mask.reduce(OVERSAMPLING).crop(shown)


def _box(box: Box, placement: Placement, level: int) -> _Stencil:
    x, y = placement.point(box.centre)
    width, height, radius, rim = (
        length * placement.scale for length in (box.width, box.height, box.radius, box.rim)
    )
    stencil = _Stencil.around([(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)])
    stencil.fill((x, y), width, height, radius, level)
    if rim:
        stencil.fill((x, y), width - 2 * rim, height - 2 * rim, radius - rim, 0)
    return stencil


def _stroke(stroke: Stroke, placement: Placement, level: int) -> _Stencil:
    points = [placement.point(point) for point in stroke.points]
    width = stroke.width * placement.scale
    stencil = _Stencil.around(points, width)
    pen = ImageDraw.Draw(stencil.mask)
    for start, end in pairwise(points):
        pen.line((stencil.point(*start), stencil.point(*end)), level, round(width * OVERSAMPLING))
    for point in points:
        stencil.fill(point, width, width, width / 2, level)
    return stencil


def _label(label: Label, placement: Placement, level: int) -> _Stencil:
    x, y = placement.point(label.at)
    size = label.size * placement.scale
    y += BASELINE * size
    runs, anchor = fonts.runs(label.text), _ANCHORS[label.align]
    if size < 1 or not runs:
        return _Stencil.around([(0, 0)])
    outline = round(size * OVERSAMPLING * BOLD_OUTLINE) if label.bold else 0
    pieces, corners = [], []
    # Only names and messages can take several fonts, and they are set from their start.
    for text, file in runs:
        font = fonts.load(file, round(size * OVERSAMPLING))
        left, top, right, bottom = (
            edge / OVERSAMPLING for edge in font.getbbox(text, anchor=anchor, stroke_width=outline)
        )
        pieces.append((x, text, font))
        corners += [(x + left, y + top), (x + right, y + bottom)]
        x += font.getlength(text) / OVERSAMPLING
    stencil = _Stencil.around(corners, reach=1)
    pen = ImageDraw.Draw(stencil.mask)
    for x, text, font in pieces:
        pen.text(stencil.point(x, y), text, level, font, anchor, stroke_width=outline)
    return stencil
