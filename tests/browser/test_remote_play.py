"""The play component as a leaderboard mounts it: unbundled modules, and a stateless server."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files

import pytest
from playwright.sync_api import expect

import plurisnake as ps
from plurisnake._native import play_json
from tests.browser.drawn import button, drawn, true_positions
from tests.browser.games import sample, texts
from tests.support.games import GAMES
from tests.support.gestures import drag, end_game, play_by_pointer, wait_for_moves

HOST_PAGE = b"""<!doctype html>
<link rel="icon" href="icon.svg"><link rel="stylesheet" href="theme.css">
<link rel="stylesheet" href="board.css"><link rel="stylesheet" href="play.css">
<main class="page"></main>
<script type="module">
  import { mountPlay } from "./play/play.js";
  import { RemoteGame } from "./play/remote-game.js";
  const puzzle = { game: location.hash.slice(1), seed: 7 };
  const game = new RemoteGame({ puzzle, url: "v1/play", storageKey: "ticket" });
  const onFinish = (result, panel) => panel.append(JSON.stringify(result));
  mountPlay(document.querySelector("main"), game, { onFinish });
</script>"""


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/":
            self.answer(200, "text/html", HOST_PAGE)
        else:
            super().do_GET()

    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.failures:
            self.answer(self.server.failures.pop(0), "application/json", b'{"message": "busy"}')
        else:
            played = play_json(ps.Puzzle(**asked["puzzle"]), asked["moves"], asked["first"])
            self.answer(200, "application/json", played.encode())

    def answer(self, status, media_type, content):
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Retry-After", "0.05")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *args):
        pass


@pytest.fixture
def host():
    """`failures` are the statuses that the next requests to play will get."""
    handler = partial(Handler, directory=files("plurisnake") / "web")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.failures = []
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def result_of(page):
    return json.loads(page.locator(".result > div").inner_text())


@pytest.mark.parametrize("game", GAMES)
def test_a_game_survives_reloads_and_ends_in_a_replay_that_verifies(host, open_page, game):
    model = sample(game)
    page = open_page(f"{host.url}#{game}")
    for move in texts(model)[:3]:
        play_by_pointer(page, move)
        page.reload()
    assert drawn(page) == true_positions(model.puzzle, model.moves[:3])[-1]
    expect(button(page, "Hint")).to_have_count(0)
    end_game(page)
    result = result_of(page)
    assert result["moves"] == texts(model)[:3]
    assert ps.verify(ps.Replay(model.puzzle, **result)).ok
    page.reload()
    assert result_of(page) == result
    assert page.problems == []


def test_times_count_from_when_the_board_was_first_shown(host, open_page):
    page = open_page("about:blank")
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.goto(f"{host.url}#wipeout")
    wait_for_moves(page, 0)
    page.clock.fast_forward(2000)
    play_by_pointer(page, "3R")
    page.clock.fast_forward(60_000)
    page.reload()
    wait_for_moves(page, 1)
    page.clock.fast_forward(500)
    play_by_pointer(page, "cU")
    end_game(page)
    assert result_of(page)["times"] == [2000, 62_500]


def test_it_waits_out_a_rate_limit_and_reports_any_other_failure(host, open_page):
    page = open_page(f"{host.url}#wipeout")
    wait_for_moves(page, 0)
    host.failures += [429, 429]
    page.keyboard.press("d")
    wait_for_moves(page, 1)
    host.failures += [503]
    page.keyboard.press("d")
    expect(page.locator(".commentary.bad")).to_contain_text("Busy")
    page.keyboard.press("s")
    wait_for_moves(page, 2)
    end_game(page)
    assert result_of(page)["moves"] == ["1R", "aD"]


def test_a_quick_drag_does_not_ask_for_each_cell(host, open_page):
    page = open_page(f"{host.url}#snake")
    play_by_pointer(page, "d1+e1")
    page.requests.clear()
    drag(page, ["e1", "e7"])
    wait_for_moves(page, 2)
    assert len(page.requests) == 2
    end_game(page)
    assert result_of(page)["moves"][1] == "e1-e2-e3-e4-e5-e6-e7"


def test_a_refusal_is_explained(host, open_page):
    page = open_page(f"{host.url}#snake")
    play_by_pointer(page, "d1+e1")
    drag(page, ["d1", "e1"])
    expect(page.locator(".commentary.bad")).to_contain_text("e1")
    expect(page.locator(".ring.fault")).to_have_count(1)
