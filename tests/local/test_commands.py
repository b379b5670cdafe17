"""`view` and `play`, from the command line."""

import json
import os
import shutil
import socket
import subprocess
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest

import plurisnake as ps
from plurisnake.render.html import in_base64
from tests.support.cli import COMMAND, run
from tests.support.paths import REJECTED, SAMPLES

WIPEOUT = SAMPLES / "wipeout.msgpack"
DIRECT = build_opener(ProxyHandler({}))


def post(server, route, **body):
    request = Request(
        server.url + route, json.dumps(body).encode(), {"Content-Type": "application/json"}
    )
    with DIRECT.open(request) as response:
        return json.load(response)


def save(server, *moves, finished=False, **changes):
    game = {"moves": moves, "times": list(range(len(moves))), "hints": 0, "finished": finished}
    return post(server, "save", name=post(server, "game")["name"], **game | changes)


@pytest.mark.parametrize(("file", "status"), [(WIPEOUT, 0), (REJECTED / "desync.msgpack", 1)])
def test_view_serves_on_loopback_until_ctrl_c(serve, file, status):
    server = serve("view", file)
    assert server.url.startswith("http://127.0.0.1:")
    with DIRECT.open(server.url) as response:
        assert in_base64(ps.load(file)) in response.read().decode()
    ended, _, err = server.stop()
    assert ended == status
    assert "Traceback" not in err


def test_the_browser_is_opened_at_the_printed_address():
    env = {**os.environ, "BROWSER": "echo opened %s"}
    command = [*COMMAND, "view", str(WIPEOUT)]
    with subprocess.Popen(command, env=env, text=True, stdout=subprocess.PIPE) as process:
        printed, opened = process.stdout.readline(), process.stdout.readline()
        process.kill()
    assert opened == f"opened {printed}"


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["view", REJECTED / "malformed.msgpack"], 1, "malformed.msgpack: "),
        (["view", "missing.msgpack"], 2, "No such file"),
        (["view", SAMPLES / "many.msgpack.gz"], 2, "more than one replay"),
        (["view", WIPEOUT, WIPEOUT, WIPEOUT], 2, "or two to compare"),
        (["view", WIPEOUT, WIPEOUT, "--index", 0], 2, "one --index for each"),
        (["view", "--terminal"], 2, "needs a FILE"),
        (["view", WIPEOUT, "--terminal"], 2, "terminal"),
        (["play"], 2, "name the game"),
        (["play", "chess"], 2, "there is no game"),
        (["play", "snake", "--terminal"], 2, "terminal"),
        (["play", "snake", "-o", WIPEOUT], 2, "--resume"),
        (["play", "snake", "-o", "nowhere/game.msgpack"], 2, "nowhere/game.msgpack: No such"),
        (["play", "snake", "-o", "."], 2, "Is a directory"),
        (["play", "snake", "--resume", WIPEOUT], 2, "name neither"),
        (["play", "--resume", REJECTED / "desync.msgpack", "-o", "new"], 2, "cannot be resumed"),
    ],
)
def test_a_wrong_call_gets_its_message_and_writes_nothing(tmp_path, args, status, message):
    result = run(*args, "--no-browser", cwd=tmp_path)
    assert (result.status, result.out) == (status, "")
    assert message in result.err
    assert list(tmp_path.iterdir()) == []


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("view", WIPEOUT, "--port", port, "--no-browser")
    assert result.status == 2
    assert f"cannot listen on port {port}" in result.err


def test_ctrl_c_says_where_the_game_is_and_no_file_is_overwritten(serve, tmp_path):
    (tmp_path / "wipeout-7.msgpack").write_text("an earlier game")
    server = serve("play", "wipeout", "--seed", 7)
    save(server, "3R")
    score = ps.verify(ps.Replay(ps.Puzzle("wipeout", seed=7), ["3R"]), expect=ps.ANY_PUZZLE).score
    status, out, err = server.stop()
    assert (status, out) == (0, f"wipeout-7-2.msgpack: score {score} in 1 move\n")
    assert "plurisnake play --resume wipeout-7-2.msgpack" in err
    assert (tmp_path / "wipeout-7.msgpack").read_text() == "an earlier game"


def test_only_a_resumed_game_gets_its_address_back(serve, tmp_path):
    first = serve("play", "wipeout", "--seed", 7, "-o", "game.msgpack")
    save(first, "3R")
    first.stop()
    (kept,) = Path(f"{tmp_path}-cache").rglob("*.secret")
    assert kept.stat().st_mode & 0o077 == 0
    port = urlsplit(first.url).port
    resumed = serve("play", "--resume", "game.msgpack", "--port", port)
    assert resumed.url == first.url
    resumed.stop()
    forced = serve("play", "wipeout", "--seed", 8, "-o", "game.msgpack", "--force", "--port", port)
    assert forced.url != first.url
    save(forced, "cU", finished=True)
    forced.stop()
    assert (ps.load(tmp_path / "game.msgpack").puzzle.seed, kept.exists()) == (8, False)


def test_a_game_that_never_began_leaves_no_file(serve, tmp_path):
    status, _, err = serve("play", "snake").stop()
    assert (status, list(tmp_path.iterdir())) == (0, [])
    assert "nothing was saved" in err


def test_a_game_that_cannot_be_saved_is_printed(serve, tmp_path):
    (tmp_path / "stick").mkdir()
    server = serve("play", "wipeout", "--seed", 7, "-o", "stick/game.msgpack")
    shutil.rmtree(tmp_path / "stick")
    assert "could not be saved" in save(server, "3R")["message"]
    status, out, _ = server.stop()
    assert status == 2
    assert ps.Replay.from_bytes(out.encode()).moves == [5]


def test_saves_may_come_twice_late_or_wrong_and_the_file_stays_true(serve, tmp_path):
    server = serve("play", "wipeout", "--seed", 7, "-o", "game.msgpack")
    for moves in (["3R", "cU"], ["3R", "cU"], ["3R"]):
        save(server, *moves, hints=1)
    for moves, changes, status in [
        (["3L"], {}, 409),
        (["3R"], {"finished": True}, 409),
        (["3R", "cU", "1L", "9Z"], {}, 400),
        (["3R", "cU", {}], {}, 400),
        (["3R", "cU", "1L"], {"times": [0]}, 400),
        (["3R", "cU", "1L"], {"times": [0, 1, "soon"]}, 400),
        (["3R", "cU", "1L"], {"hints": None}, 400),
    ]:
        with pytest.raises(HTTPError, match=str(status)):
            save(server, *moves, **changes)
    save(server, "3R", "cU", "6L", finished=True)
    with pytest.raises(HTTPError, match="409"):
        save(server, "3R", "cU", "6L", "1L")
    replay = ps.load(tmp_path / "game.msgpack")
    assert [ps.move_text(move) for move in replay.moves] == ["3R", "cU", "6L"]
    assert (ps.verify(replay, expect=ps.ANY_PUZZLE).code, replay.times, replay.meta) == (
        "ok",
        [0, 1, 2],
        {"hints": 1},
    )
