"""Drives the terminal apps through Textual's pilot."""

import asyncio
import functools

from plurisnake.render import large_terminal, terminal

ROOMY, SMALL = (120, 36), (60, 22)


def in_event_loop(test):
    @functools.wraps(test)
    def run(*arguments, **keywords):
        asyncio.run(test(*arguments, **keywords))

    return run


def text_of(app):
    """What is on the screen, as one line with single spaces."""
    strips = app.screen._compositor.render_strips()
    return " ".join(" ".join(strip.text for strip in strips).split())


def middle_of(board, cell):
    """The place of a cell's middle in a board widget."""
    style = large_terminal if board.is_large else terminal
    columns, rows = style.size(board.frame)
    places = [
        (x, y)
        for y in range(rows)
        for x in range(columns)
        if style.cell_at(board.frame, x, y) == cell
    ]
    x, y = places[len(places) // 2]
    return board.corner[0] + x, board.corner[1] + y


async def drag(pilot, board, cells, release=True):
    await pilot.mouse_down(board, middle_of(board, cells[0]))
    for cell in cells[1:]:
        await pilot.hover(board, middle_of(board, cell))
    if release:
        await pilot.mouse_up(board, middle_of(board, cells[-1]))


async def until(pilot, condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not condition():
            await pilot.pause(0.02)
