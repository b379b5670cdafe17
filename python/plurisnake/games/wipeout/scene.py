"""Tile Wipeout's board at any moment of a swipe."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from plurisnake.drawing import marks, palette
from plurisnake.drawing.frames import DIRECTIONS, Event, Frame, events
from plurisnake.drawing.motion import centre, ease, mix, moved, phase, swell, well
from plurisnake.drawing.palette import HUES
from plurisnake.drawing.scene import Group, Label, Point, Shape, Stroke, disc, square

TILE_WIDTH = 0.84
GATE_WIDTH = 0.8
GATE_RIM = 0.12
SQUARE_RADIUS = 0.18
LETTER_SIZE = 0.46
GAP_SIZE = 0.6
GAP_RIM = 0.045

#: The line moves until LANDING, a share of the swipe's time. The gate acts from CONTACT on.
CONTACT = 0.5
LANDING = 0.62
HOP_HEIGHT = 0.42
HOP_GROWTH = 0.15
SHADOW = 0.1
FLIP_GROWTH = 0.16
BURST_WIDTH = 1.3
BURST_RIM = 0.07

ARROW_LENGTH = 0.1
ARROW_DISTANCE = 0.64
LIT_WELL = palette.blend(palette.WELL, palette.WHITE, 0.12)

#: The pictures that a swipe takes in an animation.
PICTURES = 11


class _Look(NamedTuple):
    """How a tile or a gate looks, with a shape that may be part way from square to circle."""

    colour: int
    roundness: float
    size: float

    @classmethod
    def of(cls, piece: Mapping[str, Any]) -> "_Look":
        return cls(piece["colour"], piece["shape"] == "circle", piece["size"])

    def radius(self, width: float) -> float:
        return width * mix(SQUARE_RADIUS, 0.5, self.roundness)

    def becoming(self, other: "_Look", growth: float, flip: float) -> "_Look":
        size = mix(self.size, other.size, growth)
        if self.roundness != other.roundness:
            size *= 1 + FLIP_GROWTH * swell(flip)
        return _Look(self.colour, mix(self.roundness, other.roundness, ease(flip)), size)


def pictures(frame: Frame) -> int:
    """How many pictures it takes to show the move that led to `frame`."""
    return PICTURES


def draw(before: Frame, after: Frame, time: float) -> Iterator[Shape]:
    """The board when `time`, from 0 to 1, of the swipe from `before` to `after` has passed."""
    width = after["width"]
    happened = events(after)
    swipe = happened.get("shifted")
    line = swipe["line"] if swipe else ()
    moving = line if time < 1 else ()
    for cell, piece in enumerate(after["cells"]):
        floor = LIT_WELL if cell in line else palette.WELL
        yield well(centre(cell, width), palette.GATE_WELL if piece and piece["gate"] else floor)
    for cell, piece in enumerate(after["cells"]):
        if piece and cell not in moving:
            draw_piece = _gate if piece["gate"] else _tile
            yield from draw_piece(centre(cell, width), _Look.of(piece))
    if swipe:
        yield _arrow(centre(max(line), width), DIRECTIONS[swipe["direction"]])
        if moving:
            yield from _swipe(before, after, swipe, happened["hopped"], time)


def mark(code: int, width: int) -> Iterator[Shape]:
    """Arrows along the line that a swipe moves."""
    line, is_forward = divmod(code, 2)
    is_column, across = divmod(line, width)
    cells = range(across, width**2, width) if is_column else range(line * width, (line + 1) * width)
    points = [centre(cell, width) for cell in cells]
    return marks.steps(points if is_forward else points[::-1], heads=True)


def _swipe(before: Frame, after: Frame, swipe: Event, hop: Event, time: float) -> Iterator[Shape]:
    width = after["width"]
    step = DIRECTIONS[swipe["direction"]]
    travel, effect = ease(phase(time, 0, LANDING)), phase(time, CONTACT, 1)

    def look(start: int, end: int) -> _Look:
        old, new = before["cells"][start], after["cells"][end]
        return _Look.of(old).becoming(_Look.of(new), travel, effect)

    yield from _gate(centre(hop["gate"], width), look(hop["gate"], hop["gate"]))

    shapes: list[Shape] = []
    for start, end in swipe["shifts"]:
        if before["cells"][start]:
            shapes += _tile(moved(centre(start, width), step, travel), look(start, end))

    height = swell(travel)
    sideways = (0, -1) if step[0] else (1, 0)
    at = moved(moved(centre(hop["from"], width), step, 2 * travel), sideways, HOP_HEIGHT * height)
    old, new = before["cells"][hop["from"]], after["cells"][hop["to"]]
    if old and new:
        hopper = look(hop["from"], hop["to"])
    elif old:
        hopper = _Look.of(old)._replace(size=old["size"] * (1 - ease(effect)))
        yield _burst(centre(hop["to"], width), old["colour"], phase(time, LANDING, 1))
    else:
        hopper = _Look.of(new)._replace(size=new["size"] * ease(effect))
        shapes.append(disc(at, GAP_SIZE, palette.MUTED, 1 - effect, GAP_RIM))
    hopper = hopper._replace(size=hopper.size * (1 + HOP_GROWTH * height))
    if old:
        shade = TILE_WIDTH * hopper.size + SHADOW * height
        shapes.append(square(at, shade, hopper.radius(shade), palette.GATE_WELL, height))
    shapes += _tile(at, hopper)

    # What leaves by one edge comes in by the other: the line is drawn twice, a board apart.
    clip = (0, -1, width, width + 1) if step[0] else (-1, 0, width + 1, width)
    yield Group([Group(shapes), Group(shapes, moved((0, 0), step, -width))], clip=clip)


def _tile(at: Point, look: _Look) -> Iterator[Shape]:
    hue, width = HUES[look.colour], TILE_WIDTH * look.size
    yield square(at, width, look.radius(width), hue.fill)
    yield Label(at, hue.letter, LETTER_SIZE * look.size, hue.ink, bold=True)


def _gate(at: Point, look: _Look) -> Iterator[Shape]:
    hue, width = HUES[look.colour], GATE_WIDTH * look.size
    yield square(at, width, look.radius(width), hue.fill, rim=GATE_RIM)
    yield Label(at, hue.letter, LETTER_SIZE * GATE_WIDTH, hue.fill, bold=True)


def _burst(at: Point, colour: int, share: float) -> Shape:
    opacity = min(1, 2 * (1 - share)) if share else 0
    return disc(at, mix(TILE_WIDTH, BURST_WIDTH, share), HUES[colour].fill, opacity, BURST_RIM)


def _arrow(last_cell: Point, step: Point) -> Shape:
    """A chevron to the right of a row or under a column, where there are no coordinates."""
    middle = moved(last_cell, (abs(step[0]), abs(step[1])), ARROW_DISTANCE)
    tip = moved(middle, step, ARROW_LENGTH / 2)
    back = moved(tip, step, -ARROW_LENGTH)
    across = (step[1], step[0])
    wings = moved(back, across, ARROW_LENGTH), moved(back, across, -ARROW_LENGTH)
    return Stroke((wings[0], tip, wings[1]), GAP_RIM, palette.TEXT)
