"""Plays on the play page as a person does, with a mouse or a finger."""

import json
import re

_SWIPES = {"L": (-1, 0), "R": (1, 0), "U": (0, -1), "D": (0, 1)}
CENTRES = """board => {
    board.scrollIntoView({ block: "nearest" });
    return [...board.querySelectorAll(".well")].map((well) => {
        const { x, y, width, height } = well.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    });
}"""


def centres(page, *cells):
    """Where the cells with these names are on the screen."""
    board = page.locator(".board").first
    points = json.loads(board.evaluate(f"board => JSON.stringify(({CENTRES})(board))"))
    width = round(len(points) ** 0.5)
    return [points[(int(row) - 1) * width + "abcdefg".index(column)] for column, row in cells]


def cells_dragged_over(move):
    if cells := re.findall(r"[a-g]\d", move):
        return cells
    line, (right, down) = move[0], _SWIPES[move[1]]
    if right:
        return [f"c{line}", f"{'bcd'[1 + right]}{line}"]
    return [f"{line}3", f"{line}{3 + down}"]


def drag(page, cells, *, release=True, touch=False):
    first, *rest = centres(page, *cells)
    if touch:
        finger = page.context.new_cdp_session(page)
        events = [("touchStart", [first]), *(("touchMove", [point]) for point in rest)]
        for kind, points in [*events, ("touchEnd", [])] if release else events:
            touches = [{"x": x, "y": y} for x, y in points]
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        return
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)
    if release:
        page.mouse.up()


def wait_for_moves(page, count):
    area = page.locator(f'.play[data-moves="{count}"]')
    # Counting is much cheaper than waiting, and the move has usually been made already.
    if not area.count():
        area.wait_for()


def play_by_pointer(page, move, *, touch=False):
    """Drag a move, given as text, and wait until it is played."""
    played = int(page.locator(".play").get_attribute("data-moves"))
    drag(page, cells_dragged_over(move), touch=touch)
    wait_for_moves(page, played + 1)


def end_game(page):
    """End the game by its button, unless the rules have ended it."""
    result, question = page.locator(".result"), page.get_by_role("button", name="End it")
    if not result.count():
        page.get_by_role("button", name="End game").click()
        result.or_(question).wait_for()
        if question.count():
            question.click()
    result.wait_for()
