"""A picture as plain shapes. The SVG and the raster back end both draw these, and nothing else."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
#: Left, top, right, bottom.
Bounds: TypeAlias = tuple[float, float, float, float]


class Box(NamedTuple):
    """A rounded rectangle around its centre: solid, or a `rim` of that width inside its edge."""

    centre: Point
    width: float
    height: float
    radius: float
    colour: str
    opacity: float = 1
    rim: float = 0


class Stroke(NamedTuple):
    """A line through points, with round ends and joints."""

    points: tuple[Point, ...]
    width: float
    colour: str
    opacity: float = 1


class Label(NamedTuple):
    """One line of text. Its capitals are centred on the height of `at`."""

    at: Point
    text: str
    size: float
    colour: str
    align: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    opacity: float = 1


class Group(NamedTuple):
    """Shapes in units of their own, cut off at `clip`, which is in those units too."""

    shapes: Sequence["Shape"]
    origin: Point = (0, 0)
    scale: float = 1
    clip: Bounds | None = None


Mark: TypeAlias = Box | Stroke | Label
Shape: TypeAlias = Mark | Group


class Scene(NamedTuple):
    width: float
    height: float
    background: str
    shapes: Sequence[Shape]
    description: str


class Placement(NamedTuple):
    """How a mark's units become the picture's."""

    origin: Point
    scale: float
    clip: Bounds | None = None

    def point(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale


#: How far a label's baseline lies under its centre, as a share of its size.
BASELINE = 0.355


def placed(shapes: Sequence[Shape], placement: Placement) -> Iterator[tuple[Mark, Placement]]:
    """The visible marks, from the back to the front. The innermost clip is the one that counts."""
    for shape in shapes:
        if isinstance(shape, Group):
            inner = Placement(
                placement.point(shape.origin), placement.scale * shape.scale, placement.clip
            )
            if shape.clip:
                corners = (*inner.point(shape.clip[:2]), *inner.point(shape.clip[2:]))
                inner = inner._replace(clip=corners)
            yield from placed(shape.shapes, inner)
        elif shape.opacity > 0:
            yield shape, placement


def square(
    centre: Point, width: float, radius: float, colour: str, opacity: float = 1, rim: float = 0
) -> Box:
    return Box(centre, width, width, radius, colour, opacity, rim)


def disc(centre: Point, width: float, colour: str, opacity: float = 1, rim: float = 0) -> Box:
    return Box(centre, width, width, width / 2, colour, opacity, rim)
