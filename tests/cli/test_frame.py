"""What all commands share: help, mistakes, pipes and signals."""

import os
import pty
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from plurisnake import __version__, extras
from plurisnake.cli.app import COMMANDS
from tests.support.cli import COMMAND, environment, run, spawn, without
from tests.support.paths import SAMPLES

GOOD = SAMPLES / "wipeout.msgpack"


def test_the_installed_script_gives_the_version():
    script = Path(sys.executable).with_name("plurisnake")
    assert spawn("--version", command=[script]).out == f"plurisnake {__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_examples(command):
    result = run(command, "--help")
    assert result.status == 0
    assert f"plurisnake {command} " in result.out.partition("Examples")[2]


def test_the_main_help_lists_every_command_without_loading_an_extra():
    result = spawn("-h", command=without(*extras._EXTRA_OF_PACKAGE))
    assert result.status == 0
    assert all(re.search(rf"\b{command}  ", result.out) for command in COMMANDS)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["verfy"], "verify"),
        (["verify"], "PATH"),
        (["verify", "--any-puzzle", "--nope", "x"], "--nope"),
        (["deal", "chess"], "chess"),
        (["deal", "snake", "--seed", "seven"], "--seed"),
        (["deal", "snake", "--seed", "-1"], "seed"),
        (["deal", "snake", "--seed", str(10**30)], "seed"),
    ],
)
def test_a_wrong_call_names_its_cause(arguments, named):
    result = run(*arguments)
    assert (result.status, result.out) == (2, "")
    assert named in result.err


def test_no_command_at_all_is_a_wrong_call_that_shows_the_help():
    result = run()
    assert (result.status, "Usage" in result.out + result.err) == (2, True)


def test_a_missing_extra_is_named():
    result = spawn("serve", "--port", "0", command=without("fastapi", "granian"))
    assert result.status == 2
    assert "plurisnake[server]" in result.err


def test_a_missing_module_of_no_extra_is_not_explained_away():
    with pytest.raises(ModuleNotFoundError, match="No module named"), extras.explained():
        import no_such_module  # noqa: F401


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "arguments",
    [
        ["verify", "--any-puzzle", GOOD],
        ["deal", "snake", "--seed", "7"],
        ["show", GOOD],
        ["--help"],
        ["--version"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_closed_pipe_ends_a_command_quietly(arguments, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    settings = environment(PYTHONUNBUFFERED=unbuffered)
    with open(writer, "wb") as closed:
        done = subprocess.run(
            [*COMMAND, *arguments], stdout=closed, stderr=subprocess.PIPE, env=settings
        )
    assert (done.returncode, done.stderr) == (128 + signal.SIGPIPE, b"")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_disk_is_reported(unbuffered):
    settings = environment(PYTHONUNBUFFERED=unbuffered)
    with open("/dev/full", "wb") as full:
        done = subprocess.run(
            [*COMMAND, "verify", "--any-puzzle", GOOD],
            stdout=full,
            stderr=subprocess.PIPE,
            env=settings,
        )
    assert (done.returncode, done.stderr) == (2, b"plurisnake: No space left on device\n")


def test_closed_standard_streams_show_no_traceback():
    for redirection, status in (("<&-", 2), (f"{GOOD} >&- <{GOOD}", 0), (f"2>&- <{GOOD}", 0)):
        shell = ("bash", "-c", f'"$@" {redirection}', "bash", *COMMAND)
        assert spawn("verify", "--any-puzzle", "-", command=shell).status == status


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A test run in the background would otherwise pass on that it ignores Ctrl-C.
    return subprocess.Popen(
        [*COMMAND, *arguments],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    )


def test_verdicts_come_as_replays_do_and_ctrl_c_is_quiet():
    with start("verify", "--any-puzzle", "-") as process:
        process.stdin.write(GOOD.read_bytes())
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 60)[0], "no verdict came"
        assert b"ok" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (128 + signal.SIGINT, b"")


def test_ctrl_c_leaves_no_part_of_a_file():
    with start("convert", "-", "out.json") as process:
        # More than a pipe holds, so that the command is at work when this returns.
        process.stdin.write(GOOD.read_bytes() * 2000)
        process.stdin.flush()
        assert len(os.listdir()) == 1
        process.send_signal(signal.SIGINT)
        assert process.wait() == 128 + signal.SIGINT
    assert os.listdir() == []


def on_a_terminal(*arguments, **settings):
    screen, terminal = pty.openpty()
    with open(screen, "rb", buffering=0) as shown, open(terminal, "wb"):
        settings = environment(TERM="xterm-256color", **settings)
        subprocess.run([*COMMAND, *arguments], stdout=terminal, env=settings, check=True)
        os.write(terminal, b"END")
        text = b""
        while not text.endswith(b"END"):
            text += shown.read(65536)
    return text.decode()


@pytest.mark.parametrize(
    "arguments",
    [["verify", "--any-puzzle", GOOD], ["deal", "snake"]],
    ids=["verify", "deal"],
)
def test_colour_is_for_terminals_that_want_it(arguments):
    assert "\x1b[" in on_a_terminal(*arguments)
    assert "\x1b[" in run(*arguments, env={"FORCE_COLOR": "1", "TERM": "xterm"}).out
    assert "\x1b" not in on_a_terminal(*arguments, NO_COLOR="1")
    assert "\x1b" not in run(*arguments).out


def test_a_terminal_that_knows_only_ascii_is_no_error():
    result = spawn(
        *("record", "snake", "--seed", "7", "-o", "Zoë.json", "d1+e1"),
        env={"PYTHONIOENCODING": "ascii"},
    )
    assert (result.status, result.out.split(":")[0]) == (0, r"Zo\xeb.json")
