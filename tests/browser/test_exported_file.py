"""The one-file viewer: offline, inert to what a replay holds, and at home in a frame."""

import html

import msgpack
import pytest
from playwright.sync_api import expect

from plurisnake.render.html import viewer_html
from tests.browser.drawn import button, stop_time
from tests.browser.games import sample
from tests.support.cli import run
from tests.support.games import GAMES
from tests.support.paths import SAMPLES

MARKUP = [
    "</script><script>window.ran=1</script>",
    '<img src=x onerror="window.ran=1">',
    "<!--<script>",
    "</title></style>&amp; {data} ${ran} Zoë 蛇",
]


@pytest.mark.parametrize("game", GAMES)
def test_the_export_makes_no_request_and_logs_no_error(open_page, tmp_path, game):
    path = tmp_path / "game.html"
    assert run("export", SAMPLES / f"{game}.msgpack", path).status == 0
    assert path.stat().st_size <= 400_000
    page = open_page(path, motion=True)
    page.locator(".viewer").wait_for()
    for key in ("ArrowRight", "End", "ArrowLeft", "Space", "r", "Escape", "?", "Escape"):
        page.keyboard.press(key)
    expect(page.locator(".verdict")).to_contain_text("legal on the replay's own board")
    assert page.requests == [path.as_uri()]
    assert page.problems == []


def test_the_export_checks_the_puzzle_itself_and_has_the_solver_on_request(open_page, tmp_path):
    call = ("export", SAMPLES / "snake.msgpack")
    assert "--solver does not apply" in run(*call, tmp_path / "game.png", "--solver").err
    assert (
        run(*call, tmp_path / "game.html", "--solver", "--game", "snake", "--seed", 8).status == 1
    )
    page = open_page(tmp_path / "game.html")
    expect(page.locator(".verdict")).to_contain_text("wrong_puzzle")
    expect(button(page, "Best from here")).to_be_visible()


@pytest.mark.parametrize("markup", MARKUP)
def test_markup_stays_text(view, markup):
    replay = sample("wipeout").replace(player=markup, meta={markup: markup})
    page = view(replay, shown={"back": (markup, "index.html")})
    expect(page.locator(".board-panel h2")).to_have_text(markup)
    expect(page.get_by_role("link")).to_have_text(markup)
    expect(page.locator(".facts dt", has_text="meta.").first).to_have_text(f"meta.{markup}")
    expect(page.locator(".facts dd", has_text=markup)).to_have_count(2)
    assert page.title().startswith(markup)
    counts = "[window.ran, document.scripts.length, document.images.length]"
    assert page.evaluate(counts) == [None, 4, 0]
    assert len(page.requests) == 1
    assert page.problems == []


def test_meta_of_any_kind_is_shown_within_bounds(view):
    odd = {"raw": b"\xff\x00", 7: float("nan"), "bidi": "a\u202eb", "long": "x" * 100_000}
    odd |= {(1, 2): msgpack.ExtType(5, b"?"), **{f"key {n}": [n] for n in range(800)}}
    fields = msgpack.unpackb(sample("snake").to_bytes()) | {"meta": odd}
    facts = view(msgpack.packb(fields)).locator(".facts")
    expect(facts).to_contain_text("2 bytes of binary data")
    expect(facts).to_contain_text(r"a\u202eb")
    assert len(facts.inner_text()) < 2000


def test_without_scripts_it_shows_the_verdict_and_the_last_position(browser, tmp_path):
    replay = sample("snake").replace(player=MARKUP[1], score=1)
    path = tmp_path / "game.html"
    path.write_text(viewer_html(replay, b"\xc1"), encoding="ascii")
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(path.as_uri())
        verdicts = ["score_mismatch", "malformed", "Safari 16.4"]
        expect(page.locator("main p:visible")).to_contain_text(verdicts)
        expect(page.locator("svg")).to_be_visible()
        assert list(replay.frames())[-1]["board"] in page.locator("svg title").text_content()
        expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize(
    "cripple",
    [
        "delete window.CompressionStream; delete window.DecompressionStream",
        "WebAssembly.validate = () => false",
        "delete window.WebAssembly",
    ],
)
def test_an_old_browser_is_told_which_ones_work(open_page, host, tmp_path, cripple):
    path = tmp_path / "game.html"
    path.write_text(viewer_html(sample("snake")), encoding="ascii")
    page = open_page("about:blank")
    page.add_init_script(cripple)
    for url in (path.as_uri(), host):
        page.goto(url)
        expect(page.get_by_text("Safari 16.4")).to_be_visible()


def test_it_works_in_a_sandboxed_frame(open_page, tmp_path):
    inner = html.escape(viewer_html(sample("snake")))
    path = tmp_path / "host.html"
    path.write_text(
        f'<iframe sandbox="allow-scripts" width="900" height="640" srcdoc="{inner}"></iframe>'
    )
    page = open_page(path)
    frame = page.frame_locator("iframe")
    frame.locator(".viewer").wait_for()
    stop_time(page)
    button(frame, "Next move").click()
    expect(frame.get_by_role("slider")).to_have_value("1")
    page.clock.fast_forward(1000)
    assert page.problems == []
