"""A replay as an animated GIF: which moments it shows, for how long, and in which colours."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from PIL import GifImagePlugin, Image, ImageChops

from plurisnake.drawing import palette
from plurisnake.drawing.frames import events
from plurisnake.render import card
from plurisnake.render.raster import to_image
from plurisnake.render.story import Story

MOST_PICTURES = 600
#: However long the game, these moves, the last, and the first of each kind are animated in full.
OPENING_MOVES = 3

# Milliseconds.
TICK = 50
PAUSE = 200
FIRST_PAUSE = 1200
LAST_PAUSE = 3500
#: The first move of each kind runs this much slower, and then waits for its caption to be read.
LESSON_SLOWDOWN = 2
LESSON_PAUSE = 1500
#: A GIF counts hundredths of a second, and browsers stretch anything shorter than two of them.
CLOCK, SHORTEST, LONGEST = 10, 20, 600_000

COLOURS = 127
#: The index after the colours. It leaves a pixel as the picture before had it.
TRANSPARENT = COLOURS
SAMPLED_PICTURES = 6
#: Wider samples have the same blends, and choosing among them would take most of the memory.
SAMPLE_WIDTH = 480


class Shot(NamedTuple):
    """One picture: the moment at which `time`, from 0 to 1, of move `number` has passed."""

    number: int
    time: float
    milliseconds: int


def shots(story: Story, last: int) -> list[Shot]:
    """At most MOST_PICTURES moments from the start to move `last`, which always ends them."""
    numbers = range(1, last + 1)
    wanted = {n: 1 if story.fault_at(n) else card.pictures(story.frame(n)) for n in numbers}
    first_of_kind = {frozenset(events(story.frame(n))): n for n in reversed(numbers)}
    lessons = set(first_of_kind.values())
    counts = _fit(wanted, {*lessons, *numbers[:OPENING_MOVES], *numbers[-1:]})

    plan = [Shot(0, 1, FIRST_PAUSE)]
    for number, count in counts.items():
        tick, pause = TICK, PAUSE if count > 1 else TICK
        if number in lessons:
            tick, pause = TICK * LESSON_SLOWDOWN, LESSON_PAUSE
        plan += [Shot(number, i / count, tick if i < count else pause) for i in range(1, count + 1)]
    plan[-1] = plan[-1]._replace(milliseconds=LAST_PAUSE)
    return plan


def _fit(wanted: dict[int, int], in_full: set[int]) -> dict[int, int]:
    """Share the pictures out among the moves. Those not `in_full` get fewer, down to none."""
    rest = {number: count for number, count in wanted.items() if number not in in_full}
    room = MOST_PICTURES - 1 - sum(wanted[number] for number in in_full)
    total = sum(rest.values())
    if total <= room:
        return wanted
    given = pairwise(so_far * room // total for so_far in accumulate(rest.values(), initial=0))
    return wanted | {number: end - start for number, (start, end) in zip(rest, given, strict=True)}


def to_gif(story: Story, last: int, width: int, speed: float = 1) -> bytes:
    """The moves up to number `last`, looping."""
    plan = shots(story, last)

    def picture(shot: Shot, width: int) -> Image.Image:
        return to_image(card.story_scene(story, shot.number, shot.time), width)

    sampled = [*plan[:: len(plan) // SAMPLED_PICTURES + 1], plan[-1]]
    colours = _colour_table([picture(shot, min(width, SAMPLE_WIDTH)) for shot in sampled])
    # One table and no dithering: what stands still keeps its pixels, and takes no room.
    pictures = (picture(shot, width) for shot in plan)
    images = (it.quantize(palette=colours, dither=Image.Dither.NONE) for it in pictures)
    durations = [
        min(max(CLOCK * round(shot.milliseconds / speed / CLOCK), SHORTEST), LONGEST)
        for shot in plan
    ]
    return b"".join(_encode(images, durations))


def _encode(images: Iterable[Image.Image], durations: Iterable[int]) -> Iterator[bytes]:
    """Write each image as it comes. Pillow's `save_all` would keep them all: 1.2 MB each at 960."""
    remaining = zip(images, durations, strict=True)
    shown, duration = next(remaining)
    # A patch waits for the next change, since a picture that repeats only adds to its duration.
    patch, offset = shown.copy(), (0, 0)
    patch.putpalette(bytes(shown.getpalette() or ()).ljust(3 * (TRANSPARENT + 1), b"\0"))
    yield from GifImagePlugin.getheader(patch, info={"loop": 0})[0]
    for image, milliseconds in remaining:
        difference = ImageChops.subtract_modulo(image, shown)
        if box := difference.getbbox():
            yield from _image_data(patch, offset, duration)
            patch, offset, duration, shown = image.crop(box), box[:2], 0, image
            patch.paste(TRANSPARENT, mask=difference.crop(box).point([255] + [0] * 255, "1"))
        duration += milliseconds
    yield from _image_data(patch, offset, duration)
    yield b";"


def _image_data(patch: Image.Image, offset: tuple[int, int], duration: int) -> list[bytes]:
    duration = min(duration, LONGEST)
    return GifImagePlugin.getdata(patch, offset, duration=duration, transparency=TRANSPARENT)


def _colour_table(samples: Sequence[Image.Image]) -> Image.Image:
    """The flat colours exactly, then the blends that the samples' edges need most."""
    flat = [palette.BOARD, palette.WELL, palette.GATE_WELL, palette.WHITE, palette.FAULT]
    flat += [palette.TEXT, palette.MUTED, palette.ACCENT, palette.GOOD, palette.BAD]
    flat += [colour for hue in palette.HUES for colour in (hue.fill, hue.pale)]
    width, height = samples[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for row, sample in enumerate(samples):
        strip.paste(sample, (0, row * height))
    blends = strip.quantize(COLOURS - len(flat), Image.Quantize.MAXCOVERAGE).getpalette() or []
    table = Image.new("P", (1, 1))
    table.putpalette(b"".join(bytes.fromhex(colour[1:]) for colour in flat) + bytes(blends))
    return table
