"""`plurisnake view`, in the browser."""

import gzip
import io

from playwright.sync_api import expect

import plurisnake as ps
from tests.browser.drawn import button, drawn, true_positions
from tests.browser.games import sample
from tests.support.games import random_replay
from tests.support.paths import SAMPLES

DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) {
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def drop(page, **files):
    page.locator(".viewer").wait_for()
    page.evaluate(DROP, [[name, list(content)] for name, content in files.items()])


def test_it_opens_at_the_move_asked_for(serve, open_page):
    replay = sample("snake")
    page = open_page(serve("view", SAMPLES / "snake.msgpack", "--move", 4).url)
    assert drawn(page) == true_positions(replay.puzzle, replay.moves[:4])[-1]
    assert page.problems == []


def test_a_dropped_replay_opens_in_any_form(serve, open_page):
    page = open_page(serve("view").url)
    expect(page.get_by_text("Drop a replay here")).to_be_visible()
    forms = [
        ps.Replay.to_bytes,
        lambda replay: gzip.compress(replay.to_json().encode()),
        lambda replay: replay.to_text().replace("\n", "\r\n").encode("utf-16"),
    ]
    for seed, encode in enumerate(forms):
        replay = random_replay("snake" if seed % 2 else "wipeout", seed, player=f"player {seed}")
        drop(page, game=encode(replay))
        expect(page.locator(".board-panel h2")).to_have_text(replay.player)
        page.keyboard.press("End")
        assert drawn(page) == true_positions(replay.puzzle, replay.moves)[-1]


def test_two_chosen_files_stand_side_by_side(serve, open_page):
    page = open_page(serve("view").url)
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a file").click()
    assert chooser.value.element.evaluate("(input) => input.isConnected")
    chooser.value.set_files([SAMPLES / "wipeout.msgpack", SAMPLES / "wipeout.json"])
    expect(page.locator(".board-panel h2")).to_have_text(["wipeout.msgpack", "wipeout.json"])


def test_a_dropped_file_that_is_no_replay_gets_its_message(serve, open_page):
    page = open_page(serve("view", SAMPLES / "snake.msgpack").url)
    for content, message in [
        (b"", "holds no replay"),
        (sample("snake").to_bytes() * 2, "--index"),
        (gzip.compress(bytes(20 * 2**20)), "is over 4 MiB"),
        (gzip.compress(sample("snake").to_bytes())[:-20], "a damaged gzip file"),
    ]:
        drop(page, notes=content)
        expect(page.get_by_role("dialog")).to_contain_text(message)
        button(page, "Close").click()
        expect(page.locator(".board")).to_have_count(1)

    cut_short = sample("snake").to_bytes()[:50]
    drop(page, cut=cut_short)
    expect(page.locator(".verdict")).to_contain_text("Rejected malformed")
    (verdict,) = ps.verify_file(io.BytesIO(cut_short), expect=ps.ANY_PUZZLE)
    expect(page.locator(".verdict")).to_contain_text(verdict.message, ignore_case=True)
