"""The viewer and play in Firefox, through Marionette: Playwright drives only its own build."""

import html
import os
import shutil

import pytest

import plurisnake as ps
from plurisnake.render.html import viewer_html
from plurisnake.solver import solve
from tests.browser.drawn import READ, position, true_positions
from tests.browser.games import sample, texts
from tests.support.games import GAMES
from tests.support.gestures import CENTRES, cells_dragged_over, points_of

PATIENCE = 120
END = "\ue010"


class Firefox:
    def __init__(self, driver):
        self.driver = driver
        driver.timeout.implicit = PATIENCE

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def with_text(self, text, tag="*"):
        return self.driver.find_element("xpath", f"//main//{tag}[contains(., '{text}')]")

    def call(self, function, element):
        return self.driver.execute_script(f"return ({function})(arguments[0])", [element])

    def drawn(self, number):
        return position(self.call(READ, self.find(f'.board[data-shown="{number}"]')))

    def press(self, key):
        self.driver.actions.sequence("key", "keys").key_down(key).key_up(key).perform()

    def drag(self, move):
        points = self.call(CENTRES, self.find(".board"))
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        for place, point in enumerate(points_of(cells_dragged_over(move), points)):
            mouse.pointer_move(*map(round, point))
            if place == 0:
                mouse.pointer_down()
        mouse.pointer_up().perform()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    marionette = pytest.importorskip("marionette_driver.marionette")
    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        pytest.skip("Firefox is not installed; name it in FIREFOX if it is")
    folder = tmp_path_factory.mktemp("firefox")
    driver = marionette.Marionette(
        bin=os.path.realpath(path),
        port=0,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "log"),
        startup_timeout=PATIENCE,
    )
    driver.start_session()
    driver.set_window_rect(width=1280, height=900)
    yield Firefox(driver)
    driver.cleanup()


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_saved_and_watched(firefox, serve, tmp_path, game):
    model = sample(game)
    moves = texts(model)[:4]
    firefox.driver.navigate(serve("play", game, "--seed", 7, "-o", "game.msgpack").url)
    for move in moves:
        firefox.drag(move)
    truth = true_positions(model.puzzle, moves)
    assert firefox.drawn(4) == truth[4]
    firefox.with_text("End game", "button").click()
    firefox.find("dialog .primary").click()
    firefox.with_text("Watch and review", "button").click()
    replay = ps.load(tmp_path / "game.msgpack")
    assert (ps.verify(replay, expect=model.puzzle).code, texts(replay)) == ("ok", moves)
    assert firefox.drawn(0) == truth[0]
    assert firefox.find(".verdict").text.startswith("Verified")


def test_an_exported_file_verifies_branches_solves_and_links(firefox, host, tmp_path):
    replay = ps.Replay(ps.Puzzle("wipeout", seed=7, move_limit=5), ["4R", "4R"], score=1)
    path = tmp_path / "game.html"
    path.write_text(viewer_html(replay, solver=True))
    firefox.driver.navigate(path.as_uri())
    assert "score_mismatch" in firefox.find(".verdict").text
    firefox.press(END)
    firefox.drawn(2)
    firefox.drag("cU")
    game = replay.puzzle.start()
    game.play_all(["4R", "4R", "cU"])
    branched = true_positions(replay.puzzle, game.moves)[-1]
    assert firefox.drawn(3) == branched
    firefox.press("b")
    assert f"{solve(game).score:,}" in firefox.find(".best b").text

    firefox.with_text("Link to this move", "button").click()
    link = firefox.find("[aria-label='Link with the whole game']").get_property("value")
    firefox.driver.navigate(host + link[link.index("#") :])
    assert firefox.drawn(3) == branched


def test_the_viewer_runs_in_a_sandboxed_frame(firefox, tmp_path):
    inner = html.escape(viewer_html(sample("snake")))
    path = tmp_path / "notebook.html"
    path.write_text(f'<iframe sandbox="allow-scripts" width="900" srcdoc="{inner}"></iframe>')
    firefox.driver.navigate(path.as_uri())
    firefox.driver.switch_to_frame(firefox.find("iframe"))
    assert "are legal" in firefox.find(".verdict").text
