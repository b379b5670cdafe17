"""How soon a first visit shows today's board, at 1.6 Mbit/s and 150 ms.

python -m benches.pages.first_visit
"""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.leaderboard.servers import Process
from tests.support.chromium import PHONE, chromium_path

VISITS = 5
MOST_SECONDS = 2
# The page and its style sheets take two round trips, in which any site is blank.
MOST_BLANK_SECONDS = 0.75
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
WATCH = """
    window.boardShown = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (!document.querySelector(".board .pieces *")) return;
            observer.disconnect();
            requestAnimationFrame(() => resolve(performance.now()));
        });
        observer.observe(document, { childList: true, subtree: true });
    });
"""
REPORT = """async () => {
    const board = await boardShown;
    const [paint] = performance.getEntriesByName("first-contentful-paint");
    const loads = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    const bytes = loads.reduce((sum, { transferSize }) => sum + transferSize, 0);
    return [board / 1000, (paint?.startTime ?? board) / 1000, loads.length, bytes];
}"""


def visit(browser, url):
    """With no cache or account: seconds to the board and to any paint, requests and bytes."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        page.add_init_script(WATCH)
        page.goto(url, wait_until="commit")
        return page.evaluate(REPORT)


def measure(browser, server):
    for game in ("snake", "wipeout"):
        visits = [visit(browser, f"{server.url}/play/{game}") for _ in range(VISITS)]
        board, paint, requests, size = map(median, zip(*visits, strict=True))
        best = min(seconds for seconds, *_ in visits)
        verdict = "met" if board <= MOST_SECONDS and paint <= MOST_BLANK_SECONDS else "MISSED"
        print(
            f"{game}: the board after {board:.2f} s (best {best:.2f}), first paint after "
            f"{paint:.2f} s, {requests} requests, {size / 1000:.0f} kB. "
            f"Target {MOST_SECONDS} s: {verdict}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = chromium_path()
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        server = Process(Path(folder))
        try:
            measure(browser, server.wait())
        finally:
            server.kill()
