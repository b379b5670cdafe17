"""The size of an exported page, and how soon a drag is drawn with the network cut.

python -m benches.pages.measure
"""

from playwright.sync_api import sync_playwright

import plurisnake as ps
from plurisnake.render.html import viewer_html
from tests.support.chromium import PHONE, chromium_path
from tests.support.games import STRIPED_BOARD, random_replay
from tests.support.gestures import centres
from tests.support.hosting import static_host
from tests.support.paths import SAMPLES

MOST_BYTES = 400_000
ROUNDS = 10
WORK = {"script": "ScriptDuration", "style": "RecalcStyleDuration", "layout": "LayoutDuration"}

# For each move of the pointer: whether the board has changed when the next frame is drawn.
WATCH = """() => {
    let changes = 0;
    window.samples = [];
    const all = { attributes: true, childList: true, subtree: true };
    new MutationObserver(() => changes++).observe(document.querySelector(".drawing"), all);
    let before;
    addEventListener("pointermove", () => (before = changes), { capture: true });
    addEventListener("pointermove", ({ buttons }) => {
        if (buttons) requestAnimationFrame(() => samples.push(changes > before));
    });
}"""
MOUNT = """async (options) => {
    const { mountPlay } = await import("./play/play.js");
    await mountPlay(document.querySelector("main"), options);
}"""
# Each drag ends where it began, so that it plays nothing. Every step of it changes the preview.
DRAGS = [
    (ps.Puzzle("wipeout", seed=7), [], ["c3", "d3", "c4", "b3", "c2", "c3"]),
    (
        ps.Puzzle("snake", board=STRIPED_BOARD),
        ["a1+b1"],
        ["b1", "b2", "c3", "d4", "e4", "d4", "c3", "b2", "b1"],
    ),
]


def sizes():
    replays = {path.stem: ps.load(path) for path in sorted(SAMPLES.glob("*-solved.msgpack"))}
    replays["1,000 timed swipes"] = random_replay(
        "wipeout", 7, moves=1000, timed=True, options={"move_limit": 1000}
    )
    for name, replay in replays.items():
        plain, whole = (len(viewer_html(replay, solver=solver)) for solver in (False, True))
        print(f"{name}: {plain / 1000:.0f} kB, or {whole / 1000:.0f} kB with the solver")
        yield plain <= MOST_BYTES


def drags(browser, host):
    for puzzle, moves, cells in DRAGS:
        page = browser.new_page(viewport=PHONE["viewport"])
        page.goto(f"{host}blank")
        page.evaluate(MOUNT, {"puzzle": puzzle.to_dict(), "resume": {"moves": moves}})
        page.context.set_offline(True)
        requests = []
        page.on("request", requests.append)
        page.evaluate(WATCH)
        first, *rest = centres(page, *cells)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        for _ in range(ROUNDS):
            page.mouse.move(*first)
            page.mouse.down()
            for point in rest:
                page.mouse.move(*point)
                page.evaluate("new Promise(requestAnimationFrame)")
            page.mouse.up()
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        spent = {each["name"]: each["value"] for each in metrics}
        drawn = page.evaluate("samples")
        costs = (f"{name} {1000 * spent[key] / len(drawn):.1f}" for name, key in WORK.items())
        print(
            f"{puzzle.game}: {sum(drawn)} of {len(drawn)} steps drawn in the next frame, with "
            f"{len(requests)} requests; ms of CPU a step, with its animation: {', '.join(costs)}"
        )
        yield all(drawn) and not requests


if __name__ == "__main__":
    with static_host() as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_path(), args=["--disable-gpu"]
        )
        met = [*sizes(), *drags(browser, host)]
    raise SystemExit(0 if all(met) else "A target is missed.")
