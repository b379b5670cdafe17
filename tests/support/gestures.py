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


def run_on(locator, script):
    """As `evaluate`, but in one call and not three, and as JSON, which Playwright passes faster."""
    call = f"([element]) => element && JSON.stringify(({script})(element))"
    while not (result := locator.evaluate_all(call)):
        locator.wait_for()
    return json.loads(result)


def points_of(cells, every_centre):
    width = round(len(every_centre) ** 0.5)
    return [every_centre[(int(row) - 1) * width + "abcdefg".index(column)] for column, row in cells]


def centres(page, *cells):
    """Where the cells with these names are on the screen."""
    return points_of(cells, run_on(page.locator(".board").first, CENTRES))


def cells_dragged_over(move):
    if cells := re.findall(r"[a-g]\d", move):
        return cells
    line, (right, down) = move[0], _SWIPES[move[1]]
    if right:
        return [f"c{line}", f"{'bcd'[1 + right]}{line}"]
    return [f"{line}3", f"{line}{3 + down}"]


def drag(page, cells, *, touch=False):
    """Playwright's own mouse is slower: at each step it looks for a drag and drop."""
    points = [{"x": x, "y": y} for x, y in centres(page, *cells)]
    if not hasattr(page, "devtools"):
        page.devtools = page.context.new_cdp_session(page)
    if touch:
        steps = [("touchStart", points[:1]), *(("touchMove", [each]) for each in points[1:])]
        for kind, touches in [*steps, ("touchEnd", [])]:
            page.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        return
    steps = [("mousePressed", points[0]), *(("mouseMoved", each) for each in points[1:])]
    for kind, point in [*steps, ("mouseReleased", points[-1])]:
        event = {"type": kind, "button": "left", "clickCount": 1, **point}
        page.devtools.send("Input.dispatchMouseEvent", event)


def hold(page, cells):
    """A drag that leaves the mouse's button down."""
    first, *rest = centres(page, *cells)
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)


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
