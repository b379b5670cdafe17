"""Play, the viewer and the console in WebKit, the engine of every browser on an iPhone."""

import base64
import gzip

import pytest

import plurisnake as ps
from plurisnake.render.html import viewer_html
from tests.browser.drawn import READ, position, true_positions
from tests.browser.games import sample, texts
from tests.hosts.conftest import site  # noqa: F401
from tests.leaderboard.players import scoring
from tests.support.games import GAMES
from tests.support.gestures import CENTRES, cells_dragged_over, points_of
from tests.support.webkit import webkit  # noqa: F401

MIB = 2**20
ENTER = "\ue007"


def drawn(browser, number):
    return position(browser.call(READ, browser.find(f'.board[data-shown="{number}"]')))


def drag(browser, move):
    points = browser.call(CENTRES, browser.find(".board"))
    browser.drag(points_of(cells_dragged_over(move), points))


def test_a_gzip_bomb_in_a_link_is_refused_in_little_memory(webkit, host):  # noqa: F811
    bomb = base64.urlsafe_b64encode(gzip.compress(bytes(300 * MIB))).decode()
    webkit.open(host)
    webkit.find(".drop-zone")
    before = webkit.peak_memory()
    webkit.call("(game) => { location.hash = 'game=' + game }", bomb)
    assert "is over 4 MiB" in webkit.text("dialog")
    assert webkit.peak_memory() - before < 100 * MIB


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_saved_and_watched(webkit, serve, tmp_path, game):  # noqa: F811
    model = sample(game)
    moves = texts(model)[:3]
    webkit.open(serve("play", game, "--seed", 7, "-o", "game.msgpack").url)
    for move in moves:
        drag(webkit, move)
    truth = true_positions(model.puzzle, moves)
    assert drawn(webkit, 3) == truth[3]
    for label in ("End game", "End it", "Watch and review"):
        webkit.press(label)
    replay = ps.load(tmp_path / "game.msgpack")
    assert (ps.verify(replay, expect=model.puzzle).code, texts(replay)) == ("ok", moves)
    assert drawn(webkit, 0) == truth[0]
    assert webkit.text(".verdict").startswith("Verified")


def test_an_exported_file_branches_reviews_and_links(webkit, host, tmp_path):  # noqa: F811
    replay = ps.Replay(ps.Puzzle("wipeout", seed=7, move_limit=4), ["4R", "4L"])
    path = tmp_path / "game.html"
    path.write_text(viewer_html(replay, solver=True))
    webkit.open(f"{path.as_uri()}#2")
    drawn(webkit, 2)
    drag(webkit, "cU")
    branched = true_positions(replay.puzzle, ["4R", "4L", "cU"])[-1]
    assert drawn(webkit, 3) == branched
    webkit.press("Review this game")
    assert webkit.text(".review b").startswith("Par")

    webkit.press("Link to this move")
    field = webkit.find("[aria-label='Link with the whole game']")
    link = webkit.call("(field) => field.value", field)
    webkit.open(host + link[link.index("#") :])
    assert drawn(webkit, 3) == branched


def test_a_guest_is_ranked_takes_a_name_and_is_remembered(webkit, site):  # noqa: F811
    webkit.open(f"{site.url}/play/snake")
    drag(webkit, "a1+b1+c1")
    for label in ("End game", "End it"):
        webkit.press(label)
    webkit.type("#your-name", f"ada{ENTER}")
    webkit.find(".code")
    webkit.open(site.url)
    assert webkit.text("tr[aria-current] .name a") == "ada"
    assert site.standings() == [(1, "ada", 3)]


def test_the_console_shows_a_reported_game(webkit, site):  # noqa: F811
    game = scoring(14)
    entry = site.sign_up("eve").play(game)["id"]
    site.sign_up("ada").report("She posted her moves", entry=entry).raise_for_status()
    webkit.open(f"{site.url}/moderation")
    webkit.type("input[type=password]", site.act("issue-key", "mo").strip() + ENTER)
    assert webkit.text(".case-header h2") == "eve"
    assert drawn(webkit, 0) == true_positions(game.puzzle, [])[0]


def test_the_packages_board_brings_its_styles(webkit, host):  # noqa: F811
    webkit.open(f"{host}blank")
    mount = """async () => {
        const main = document.querySelector("main");
        await (await import("/ui.js")).mountPlay(main, { puzzle: { game: "snake", seed: 7 } });
        return main.firstChild.shadowRoot.querySelector(".board");
    }"""
    start = true_positions(ps.Puzzle("snake", seed=7), [])[0]
    assert position(webkit.call(f"async () => ({READ})(await ({mount})())")) == start
