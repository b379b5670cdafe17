"""Whole pictures: a board with its coordinates, and a card with its score, caption and verdict."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise

from plurisnake._plurals import counted
from plurisnake.drawing import palette
from plurisnake.drawing.frames import COLUMN_LETTERS, Frame
from plurisnake.drawing.motion import WELL_RADIUS, between, centre, moved
from plurisnake.drawing.scene import Box, Group, Label, Scene, Shape, Stroke, disc, square
from plurisnake.games import GAMES
from plurisnake.render import words
from plurisnake.render.story import Fault, Story

# The card's layout, in pixels at its natural size.
WIDTH = 480
MARGIN = 30
BOARD_TOP = 62
BOARD_BOTTOM = BOARD_TOP + WIDTH
TITLE_SIZE, MOVE_SIZE, TEXT_SIZE, SMALL_SIZE = 22, 16, 14, 12
TITLE_LINE, SUBTITLE_LINE = 26, 50
BAR_LINE, MOVE_LINE, CAPTION_LINE, VERDICT_LINE = (BOARD_BOTTOM + y for y in (2, 22, 42, 66))
LINE_HEIGHT = 16
BAR_HEIGHT = 4
#: Characters to a line, few enough for any sans-serif font that an SVG may be shown in.
ORIGIN_LENGTH, VERDICT_LENGTH = 38, 68
MOST_VERDICT_LINES = 4
VERDICT_COLOURS = {"good": palette.GOOD, "neutral": palette.MUTED, "bad": palette.BAD}

# The fault, in cells.
FAULT_RIM = 0.08
FAULT_BADGE = 0.36
FAULT_PATH_WIDTH = 0.07
FAULT_PATH_CELLS = 16
#: The path stops this short of each centre, so that it hides no letter.
FAULT_PATH_GAP = 0.27
FAULT_VEIL = 0.55


def pictures(frame: Frame) -> int:
    """How many pictures it takes to show the move that led to `frame`."""
    return GAMES[frame["game"]].scene.pictures(frame)


def board_scene(frame: Frame, mark: Sequence[Shape] = ()) -> Scene:
    """A position alone, in a square. The shapes of a `mark` lie over the board, in its units."""
    description = f"{frame['title']}: {words.status(frame)}. {frame['board']}"
    return Scene(WIDTH, WIDTH, palette.BOARD, list(_board(frame, frame, 1, mark)), description)


def position_scene(frame: Frame, mark: Sequence[Shape] = ()) -> Scene:
    """A position under its game's name and its score."""
    board = board_scene(frame, mark)
    played = f"after {counted(frame['number'], 'move')}" if frame["number"] else "start"
    shapes = [*_header(frame, played), Group(board.shapes, (0, BOARD_TOP))]
    return board._replace(height=BOARD_BOTTOM, shapes=shapes)


def story_scene(story: Story, number: int, time: float = 1, mark: Sequence[Shape] = ()) -> Scene:
    """A replay when `time`, from 0 to 1, of move `number` has passed."""
    after = story.frame(number)
    before = story.frame(number - 1) if time < 1 else after
    if fault := story.fault_at(number):
        mark = [*_fault(fault, after["width"]), *mark]
    notes = list(_notes(story))
    source = words.source(story.replay.puzzle, story.player)
    shapes = [
        *_header(before, words.clip(source, ORIGIN_LENGTH)),
        Group(list(_board(before, after, time, mark)), (0, BOARD_TOP)),
        *_footer(story, number, notes),
    ]
    height = VERDICT_LINE + len(notes) * LINE_HEIGHT + BAR_HEIGHT
    description = (
        f"{story.title}, {story.origin}, move {number} of {story.last}: {words.status(after)}. "
        f"{story.verdict_line}. {after['board']}"
    )
    return Scene(WIDTH, height, palette.BOARD, shapes, description)


def _board(before: Frame, after: Frame, time: float, mark: Sequence[Shape]) -> Iterator[Shape]:
    width = after["width"]
    cell = (WIDTH - 2 * MARGIN) / width
    for line in range(width):
        along, beside = MARGIN + (line + 0.5) * cell, MARGIN * 0.62
        yield Label((along, beside), COLUMN_LETTERS[line], TEXT_SIZE, palette.MUTED)
        yield Label((beside, along), str(line + 1), TEXT_SIZE, palette.MUTED)
    shapes = [*GAMES[after["game"]].scene.draw(before, after, time), *mark]
    yield Group(shapes, (MARGIN, MARGIN), cell)


def _fault(fault: Fault, width: int) -> Iterator[Shape]:
    """Light up the way that the move tried, and ring its cell or else the whole board."""
    path = fault.path[-FAULT_PATH_CELLS:]
    for cell in range(width * width):
        if path and cell not in path:
            yield square(centre(cell, width), 1, 0, palette.BOARD, FAULT_VEIL)
    for start, end in pairwise(centre(cell, width) for cell in path):
        if start != end:
            gap = FAULT_PATH_GAP / math.dist(start, end)
            dash = between(start, end, gap), between(end, start, gap)
            yield Stroke(dash, 2 * FAULT_PATH_WIDTH, palette.INK)
            yield Stroke(dash, FAULT_PATH_WIDTH, palette.FAULT)
    if fault.cell is None:
        at, size = (width / 2, width / 2), width + FAULT_RIM
    else:
        at, size = centre(fault.cell, width), 1 + FAULT_RIM
    yield square(at, size + FAULT_RIM, WELL_RADIUS + FAULT_RIM, palette.INK, rim=2 * FAULT_RIM)
    yield square(at, size, WELL_RADIUS + FAULT_RIM / 2, palette.FAULT, rim=FAULT_RIM)
    badge = moved(at, (1, -1), size / 2 - FAULT_RIM)
    yield disc(badge, FAULT_BADGE + FAULT_RIM, palette.INK)
    yield disc(badge, FAULT_BADGE, palette.FAULT)
    yield Label(badge, "!", FAULT_BADGE * 0.8, palette.INK, bold=True)


def _header(frame: Frame, subtitle: str) -> Iterator[Shape]:
    left, right = MARGIN, WIDTH - MARGIN
    title, score = frame["title"], f"Score {frame['score']}"
    yield Label((left, TITLE_LINE), title, TITLE_SIZE, palette.TEXT, "start", bold=True)
    yield Label((right, TITLE_LINE), score, TITLE_SIZE, palette.TEXT, "end", bold=True)
    yield Label((left, SUBTITLE_LINE), subtitle, SMALL_SIZE, palette.MUTED, "start")
    yield Label((right, SUBTITLE_LINE), frame["resources"], SMALL_SIZE, palette.MUTED, "end")


def _notes(story: Story) -> Iterator[tuple[str, str]]:
    """The lines under the caption, with their colours: any unusual rules, and the verdict."""
    for text, colour in (
        (words.variant(story.replay.puzzle), palette.MUTED),
        (story.verdict_line, VERDICT_COLOURS[story.tone]),
    ):
        lines = textwrap.wrap(text, VERDICT_LENGTH, max_lines=MOST_VERDICT_LINES, placeholder="...")
        yield from ((line, colour) for line in lines)


def _footer(story: Story, number: int, notes: list[tuple[str, str]]) -> Iterator[Shape]:
    length = WIDTH - 2 * MARGIN
    played = length * number / max(story.last, 1)
    for bar, colour in ((length, palette.WELL), (played, palette.ACCENT)):
        yield Box((MARGIN + bar / 2, BAR_LINE), bar, BAR_HEIGHT, BAR_HEIGHT / 2, colour)

    colour = palette.BAD if story.fault_at(number) else palette.TEXT
    move, place = words.shorten(story.move(number)), f"move {number} of {story.last}"
    yield Label((MARGIN, MOVE_LINE), move or "Start", MOVE_SIZE, colour, "start")
    yield Label((WIDTH - MARGIN, MOVE_LINE), place, SMALL_SIZE, palette.MUTED, "end")
    yield Label((MARGIN, CAPTION_LINE), story.caption(number), TEXT_SIZE, colour, "start")

    for row, (line, colour) in enumerate(notes):
        yield Label((MARGIN, VERDICT_LINE + row * LINE_HEIGHT), line, SMALL_SIZE, colour, "start")
