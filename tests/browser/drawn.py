"""Reads a board back from what Chromium has laid out and painted, to compare with the engine."""

import plurisnake as ps
from plurisnake.drawing.palette import HUES
from tests.support.gestures import run_on

# Each piece's place is measured against the wells, and its colour is the computed one.
READ = """board => {
    const middle = (node) => {
        const { x, y, width, height } = node.getBoundingClientRect();
        return [x + width / 2, y + height / 2, width];
    };
    const wells = [...board.querySelectorAll(".well")].map(middle);
    const cellOf = ([x, y]) => wells.findIndex((well) => Math.hypot(well[0] - x, well[1] - y) < 1);
    const labels = [...board.querySelectorAll(".label")].map((label) => [label, ...middle(label)]);
    const labelOn = ([left, top, width]) => labels.find(
        ([, x, y]) => Math.max(Math.abs(x - left), Math.abs(y - top)) <= width / 2)?.[0];
    const pieces = [...board.querySelectorAll(".tile, .gate, .square, .circle")].map((piece) => {
        const body = piece.querySelector("rect");
        const { fill, stroke } = getComputedStyle(body);
        const place = middle(body);
        return {
            kind: piece.classList[0],
            cell: cellOf(place),
            width: place[2] / wells[0][2],
            paint: fill === "none" ? stroke : fill,
            round: 2 * body.rx.baseVal.value === body.width.baseVal.value,
            letter: piece.textContent || labelOn(place)?.textContent,
        };
    });
    const onScreen = (band) => (point) => point.matrixTransform(band.getScreenCTM());
    const snakes = [...board.querySelectorAll(".snake-body")].map((band) =>
        [...band.points].map(onScreen(band)).map(({ x, y }) => cellOf([x, y])));
    return { count: wells.length, pieces, snakes };
}"""


def _rgb(colour):
    return f"rgb({', '.join(str(part) for part in bytes.fromhex(colour[1:]))})"


_LETTER_OF_PAINT = {_rgb(paint): hue.letter for hue in HUES for paint in (hue.fill, hue.pale)}


def position(reading):
    """The board text and the snakes of what `READ` found."""
    width = round(reading["count"] ** 0.5)
    cells = [[] for _ in range(reading["count"])]
    for piece in reading["pieces"]:
        assert piece["cell"] >= 0, f"{piece} is in no cell"
        assert piece["letter"] == _LETTER_OF_PAINT[piece["paint"]]
        cells[piece["cell"]].append(piece)
    words = [_word(pieces) for pieces in cells]
    rows = [" ".join(words[start : start + width]) for start in range(0, len(words), width)]
    names = [
        [f"{'abcdefg'[cell % width]}{cell // width + 1}" for cell in snake]
        for snake in reading["snakes"]
    ]
    return "/".join(rows), _in_order(names)


def _word(pieces):
    letters = "".join(piece["letter"].lower() for piece in pieces)
    shape = "c" if pieces and pieces[0]["round"] else "s"
    return {
        (): "..",
        ("tile",): letters + shape,
        ("gate",): f"[{letters}{shape}]",
        ("circle",): "." + letters,
        ("square", "circle"): letters,
    }[tuple(piece["kind"] for piece in pieces)]


def _in_order(snakes):
    return sorted(min(snake, snake[::-1]) for snake in snakes)


def read(board):
    """`READ` of a locator."""
    return run_on(board, READ)


def drawn(page, side=0):
    """The position on a board, once it is at rest."""
    board = page.locator(".board").nth(side).and_(page.locator("[data-shown]:visible"))
    return position(read(board))


def ringed(page):
    """The cells that are marked as the reason for a suggested move."""
    find = """board => {
        const place = (box) => `${box.getAttribute("x")} ${box.getAttribute("y")}`;
        const wells = [...board.querySelectorAll(".well")].map(place);
        const rings = [...board.querySelectorAll(".ring.reason")];
        return rings.map((ring) => wells.indexOf(place(ring)));
    }"""
    return sorted(page.locator(".board").first.evaluate(find))


def true_position(game):
    return game.board, _in_order(game.snakes if isinstance(game, ps.Snake) else [])


def true_positions(puzzle, moves):
    """The engine's position at the start and after each move, from a game and not its frames."""
    game = puzzle.start()
    positions = [true_position(game)]
    for move in moves:
        game.play(move)
        positions.append(true_position(game))
    return positions


def figure(page, name):
    return page.locator(".figures div").filter(has=page.get_by_text(name, exact=True)).locator("dd")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def fits_its_window(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def stop_time(page):
    """From here on the page's clock moves only when the test moves it."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
