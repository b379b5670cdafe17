"""PluriSnake's board at any moment of a link or a slide."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from plurisnake.drawing import marks, palette
from plurisnake.drawing.frames import Event, Frame, events
from plurisnake.drawing.motion import (
    WELL_RADIUS,
    WELL_WIDTH,
    between,
    centre,
    ease,
    mix,
    moved,
    phase,
    swell,
    well,
)
from plurisnake.drawing.palette import HUES
from plurisnake.drawing.scene import Label, Point, Shape, Stroke, disc, square

CIRCLE_WIDTH = 0.54
END_WIDTH = 0.66
BAND_WIDTH = 0.34
OUTLINE = 0.035
END_RING = 0.05
LETTER_SIZE = 0.3
CORNER_LETTER_SIZE = 0.19
CORNER_LETTER_DISTANCE = 0.315
CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
SHARD_FLIGHT = 0.42
PORTAL_WIDTH = 0.9
BEAM_WIDTH = 0.05

#: The pictures that each part of a move takes in an animation.
PICTURES_A_LINK = 2
PICTURES_A_STEP = 4
MOST_CRAWL_PICTURES = 48
BREAK_PICTURES = 5


def pictures(frame: Frame) -> int:
    """How many pictures it takes to show the move that led to `frame`."""
    happened = events(frame)
    if "linked" in happened:
        action = 1 + PICTURES_A_LINK * len(happened["linked"]["cells"])
    else:
        action = min(PICTURES_A_STEP * len(happened["slid"]["steps"]), MOST_CRAWL_PICTURES)
    return action + _break_pictures(frame)


def _break_pictures(frame: Frame) -> int:
    return BREAK_PICTURES if "destroyed" in events(frame) else 0


def draw(before: Frame, after: Frame, time: float) -> Iterator[Shape]:
    """The board when `time`, from 0 to 1, of the move from `before` to `after` has passed."""
    if time >= 1:
        yield from _squares(after)
        yield from _at_rest(after, _loose(after))
        return
    happened = events(after)
    stop = 1 - _break_pictures(after) / pictures(after)
    if time >= stop:
        yield from _squares(after)
        for cell in happened["destroyed"]["cells"]:
            at = centre(cell, after["width"])
            yield from _shards(at, happened["destroyed"]["colour"], phase(time, stop, 1))
        yield from _at_rest(after, _loose(after))
        return
    yield from _squares(before)
    if "linked" in happened:
        yield from _linking(before, happened["linked"], time / stop)
    else:
        yield from _crawling(before, happened["slid"], happened["teleported"], time / stop)


def mark(code: Sequence[int], width: int) -> Iterator[Shape]:
    """Rings and dashes for a link; for a slide, a ring on its end and an arrow for each step."""
    is_slide, *cells = code
    points = [centre(cell, width) for cell in cells]
    for point in points[:1] if is_slide else dict.fromkeys(points):
        yield from marks.ring(point)
    yield from marks.steps(points, heads=bool(is_slide))


def _loose(frame: Frame) -> dict[int, int]:
    """The colour of the circle in each cell that is under no snake."""
    linked = {cell for snake in frame["snakes"] for cell in snake}
    return {cell: colour for cell, colour in enumerate(frame["circles"]) if cell not in linked}


def _at_rest(frame: Frame, loose: dict[int, int], but: int | None = None) -> Iterator[Shape]:
    """The loose circles, and the snakes other than the one that lies on cell `but`."""
    width = frame["width"]
    for cell, colour in loose.items():
        yield from _circle(centre(cell, width), colour)
    for snake in frame["snakes"]:
        if but not in snake:
            points = [centre(cell, width) for cell in snake]
            yield from _snake(points, points, frame["circles"][snake[0]])


def _linking(before: Frame, link: Event, share: float) -> Iterator[Shape]:
    cells = link["cells"]
    points = [centre(cell, before["width"]) for cell in cells]
    done, part = divmod(ease(share) * (len(cells) - 1), 1)
    joined = points[: int(done) + 1]
    tip = between(joined[-1], points[min(len(joined), len(points) - 1)], part)
    yield from _at_rest(before, {c: hue for c, hue in _loose(before).items() if c not in cells})
    yield from _snake([*joined, tip], joined, link["colour"])
    for point in points[len(joined) :]:
        yield from _circle(point, link["colour"])


def _crawling(before: Frame, slide: Event, teleports: Event, share: float) -> Iterator[Shape]:
    width, body = before["width"], slide["body"]
    whole, part = divmod(share * len(slide["steps"]), 1)
    done = int(whole)

    loose = _loose(before)
    # A step onto the snake's own tail teleports nothing.
    for start, end, _ in filter(None, teleports["circles"][:done]):
        loose[end] = loose.pop(start)
    leaving: Iterable[Shape] = ()
    if teleports["circles"][done]:
        start, end, colour = teleports["circles"][done]
        del loose[start]
        leaving = _teleport(centre(start, width), centre(end, width), colour, part)
    yield from _at_rest(before, loose, but=body[0])
    yield from leaving

    # From the tail to the cell that the head is entering.
    cells = [*reversed(body), *slide["steps"]][done : done + len(body) + 1]
    track = [centre(cell, width) for cell in cells]
    circles = [between(here, ahead, part) for here, ahead in pairwise(track)]
    yield from _snake([circles[0], *track[1:-1], circles[-1]], circles, slide["colour"])


def _teleport(start: Point, end: Point, colour: int, share: float) -> Iterator[Shape]:
    """A circle shrinks away before the head and grows behind the tail, with a beam between."""
    fill, glow = HUES[colour].fill, swell(share)
    yield Stroke((start, end), BEAM_WIDTH, fill, glow)
    for at, size in ((start, 1 - share), (end, share)):
        yield disc(at, mix(PORTAL_WIDTH, CIRCLE_WIDTH, size), fill, glow, BEAM_WIDTH)
        yield from _circle(at, colour, size)


def _circle(at: Point, colour: int, size: float = 1) -> Iterator[Shape]:
    hue = HUES[colour]
    yield disc(at, (CIRCLE_WIDTH + 2 * OUTLINE) * size, palette.INK)
    yield disc(at, CIRCLE_WIDTH * size, hue.fill)
    yield Label(at, hue.letter, LETTER_SIZE * size, hue.ink, bold=True)


def _snake(band: Sequence[Point], circles: Sequence[Point], colour: int) -> Iterator[Shape]:
    hue = HUES[colour]
    ends = (circles[0], circles[-1])
    for fill, margin in ((palette.INK, 2 * OUTLINE), (hue.fill, 0)):
        yield Stroke(tuple(band), BAND_WIDTH + margin, fill)
        for at in circles:
            yield disc(at, (END_WIDTH if at in ends else CIRCLE_WIDTH) + margin, fill)
    for at in ends:
        yield disc(at, END_WIDTH, palette.WHITE, rim=END_RING)
    for at in circles:
        yield Label(at, hue.letter, LETTER_SIZE, hue.ink, bold=True)


def _squares(frame: Frame) -> Iterator[Shape]:
    width = frame["width"]
    covered = set(_link_middles(frame["snakes"], width))
    for cell, colour in enumerate(frame["squares"]):
        at = centre(cell, width)
        if colour is None:
            yield well(at, palette.WELL)
            continue
        yield well(at, HUES[colour].pale)
        free = (corner for corner in CORNERS if moved(at, corner, 0.5) not in covered)
        place = moved(at, next(free, CORNERS[0]), CORNER_LETTER_DISTANCE)
        yield Label(place, HUES[colour].letter, CORNER_LETTER_SIZE, palette.INK, bold=True)


def _link_middles(snakes: Iterable[Sequence[int]], width: int) -> Iterator[Point]:
    """A diagonal link's middle is a corner of four cells, where it would hide a letter."""
    for snake in snakes:
        for cell, other in pairwise(snake):
            yield between(centre(cell, width), centre(other, width), 0.5)


def _shards(at: Point, colour: int, share: float) -> Iterator[Shape]:
    quarter = WELL_WIDTH / 4
    for corner in CORNERS:
        place = moved(at, corner, quarter + SHARD_FLIGHT * share)
        yield square(place, 2 * quarter * (1 - share), WELL_RADIUS / 2, HUES[colour].pale)
