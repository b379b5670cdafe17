"""The commands on a pseudo-terminal, with the bytes that a keyboard and a mouse send."""

import os
import pty
import select
import signal
import subprocess
import termios
import time
from contextlib import contextmanager, suppress

import pytest

import plurisnake as ps
from tests.support.cli import COMMAND, environment, run
from tests.support.paths import SAMPLES

PATIENCE = 60
CTRL_C = "\x03"
PASTE = "\x1b[200~{}\x1b[201~"
END = "\x1b[F"
MAIN_SCREEN = "\x1b[?1049l"
SAMPLE = SAMPLES / "wipeout.msgpack"


class Terminal:
    def __init__(self, process, screen):
        self.process, self.screen, self.received = process, screen, b""

    def send(self, keys):
        os.write(self.screen, keys.encode())

    def wait_for(self, text):
        deadline = time.monotonic() + PATIENCE
        while text.encode() not in self.received:
            assert time.monotonic() < deadline, f"no {text!r} in {self.received[-2000:]!r}"
            self._read()

    def status(self):
        deadline = time.monotonic() + PATIENCE
        while self._read() or self.process.poll() is None:
            assert time.monotonic() < deadline, "the command did not end"
        assert b"Traceback" not in self.received
        return self.process.returncode

    def _read(self):
        chunk = b""
        if select.select([self.screen], [], [], 0.05)[0]:
            with suppress(OSError):
                chunk = os.read(self.screen, 1 << 16)
        self.received += chunk
        return chunk


@contextmanager
def on_terminal(*arguments):
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (30, 100))
    settings = environment(TERM="xterm-256color", PYTHONUTF8="1", COLUMNS="100", LINES="30")
    process = subprocess.Popen(
        [*COMMAND, *map(str, arguments)], stdin=device, stdout=device, stderr=device, env=settings
    )
    os.close(device)
    try:
        yield Terminal(process, screen)
    finally:
        process.kill()
        process.wait()
        os.close(screen)


def playing(path):
    return on_terminal("play", "wipeout", "--seed", 7, "--terminal", "-o", path)


def moves_in(path):
    verdict = ps.verify(path.read_bytes(), expect=ps.Puzzle("wipeout", seed=7))
    assert verdict.ok
    assert len(verdict.replay.times) == len(verdict.replay.moves)
    return [ps.move_text(move) for move in verdict.replay.moves]


def test_show_draws_in_colour_with_symbols():
    with on_terminal("show", SAMPLE, "--move", 1) as terminal:
        assert terminal.status() == 0
        assert "■".encode() in terminal.received
        assert b"\x1b[1;38;5;" in terminal.received or b"\x1b[1;38;2;" in terminal.received


def test_view_seeks_and_gives_the_screen_back():
    with on_terminal("view", SAMPLE, "--terminal") as terminal:
        terminal.wait_for("the start board")
        terminal.send(END)
        moves = len(ps.load(SAMPLE).moves)
        terminal.wait_for(f"{moves}/{moves}")
        terminal.send("q")
        assert terminal.status() == 0
        assert MAIN_SCREEN.encode() in terminal.received


def test_ctrl_c_loses_no_move_even_in_the_same_breath(tmp_path):
    with playing(tmp_path / "game.msgpack") as terminal:
        terminal.wait_for("100 moves left")
        terminal.send(f"3R\r{PASTE.format(' cU ')}\r1l\r{CTRL_C}2L\r")
        assert terminal.status() == 0
        assert b"game.msgpack" in terminal.received
    assert moves_in(tmp_path / "game.msgpack") == ["3R", "cU", "1L"]


def test_a_real_drag_swipes(tmp_path):
    with playing(tmp_path / "game.msgpack") as terminal:
        terminal.wait_for("100 moves left")
        terminal.send("\x1b[<0;48;13M\x1b[<32;56;13M\x1b[<0;56;13m")
        terminal.wait_for("99 moves left")
        terminal.send("xy")
        assert terminal.status() == 0
    assert moves_in(tmp_path / "game.msgpack") == ["3R"]


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_gives_the_screen_back_and_loses_no_move(tmp_path, signal_number):
    path = tmp_path / "game.msgpack"
    with playing(path) as terminal:
        terminal.wait_for("100 moves left")
        terminal.send("3R\r?")
        terminal.wait_for("Rules and keys")
        terminal.process.send_signal(signal_number)
        terminal.status()
        assert MAIN_SCREEN.encode() in terminal.received
    assert moves_in(path) == ["3R"]


@pytest.mark.parametrize("arguments", [("view", SAMPLE), ("play", "snake")])
def test_a_pipe_is_no_terminal(arguments, tmp_path):
    result = run(*arguments, "--terminal", cwd=tmp_path)
    assert result.status == 2
    assert "needs a terminal" in result.err
    assert list(tmp_path.iterdir()) == []
