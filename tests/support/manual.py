"""Reads the manual's pages, and follows one as its reader would.

A page's blocks run in order, in one folder and one namespace: `pycon` as doctests, `python` as
scripts, and `console` in a shell whose variables Python sees too. `...` stands for any text. A
command must succeed unless the next one is `echo $?`, and one that ends in `&` is a server.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
import textwrap
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from tests.leaderboard.servers import Process, wait_for
from tests.support import cli
from tests.support.paths import REPLAYS, ROOT

PAGES = [
    *sorted(ROOT.glob("*.md")),
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(REPLAYS.rglob("*.md")),
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^( *)```(?P<language>\w*)\n(?P<text>.*?)^\1```$", re.MULTILINE | re.DOTALL)
# A command goes on after a backslash, and in lines that start with "> ".
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n(?:>(?: .*)?\n)*)", re.MULTILINE)
NEEDS_A_SHELL = re.compile(r"[$|<>;*]")
PRINT_VARIABLES = "status=$?; printf '\\0'; env -0; exit $status"
ADDRESS = "127.0.0.1:8000"


class Block(NamedTuple):
    language: str
    text: str
    line: int


def blocks(page):
    content = page.read_text(encoding="utf-8")
    for found in BLOCK.finditer(content):
        line = content.count("\n", 0, found.start()) + 1
        yield Block(found["language"], textwrap.dedent(found["text"]), line)


def example(page, language, containing, url=f"http://{ADDRESS}"):
    """A page's one example that has these words, on the leaderboard at `url`."""
    found = blocks(ROOT / "docs" / page)
    (text,) = (it.text for it in found if it.language == language and containing in it.text)
    return text.replace(f"http://{ADDRESS}", url)


def starts_a_server(page):
    return any(it.language == "console" and " &\n" in it.text for it in blocks(page))


def run_doctest(test):
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=FLAGS)
    runner.run(test, out=report.append, clear_globs=False)
    assert not report, "".join(report)


def follow(page):
    """Runs a page's examples in the current folder."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = cli.environment(PATH=path, COLUMNS="100")
    with ExitStack() as stack:
        stack.enter_context(mock.patch.dict(os.environ, variables, clear=True))
        shell, namespace = _Shell(stack), {"__name__": "__main__"}
        for language, text, line in blocks(page):
            if language == "console":
                shell.run_block(text, f"{page.name}:{line}")
            elif language == "python":
                exec(compile("\n" * line + shell.on_real_ports(text), page, "exec"), namespace)
            elif language == "pycon":
                parser, text = doctest.DocTestParser(), shell.on_real_ports(text)
                test = parser.get_doctest(text, {}, page.name, str(page), line)
                test.globs = namespace
                run_doctest(test)


class _Shell:
    def __init__(self, stack):
        self._stack = stack
        self._ports = {}
        self._status = 0

    def on_real_ports(self, text):
        return re.sub(r"(?<=127\.0\.0\.1:)\d+", lambda it: self._ports.get(it[0], it[0]), text)

    def run_block(self, text, place):
        _, *parts = COMMAND.split(text)
        commands = [re.sub(r"(?m)^> ?", "", command) for command in parts[::2]]
        assert commands, f"{place}: a console block holds no command"
        for command, shown, following in zip(
            commands, parts[1::2], [*commands[1:], ""], strict=True
        ):
            self._status, printed = self._run(self.on_real_ports(command))
            problem = f"{place}: $ {command}exited with {self._status}, and printed:\n{printed}"
            shown = self.on_real_ports(shown)
            assert doctest.OutputChecker().check_output(shown, printed, FLAGS), problem
            assert self._status == 0 or following == "echo $?\n", problem

    def _run(self, command):
        if command.endswith(" &\n"):
            return 0, self._serve(shlex.split(command)[2:-1])
        if command.startswith("plurisnake ") and not NEEDS_A_SHELL.search(command):
            # In this process, which saves a second of imports.
            result = cli.run(*shlex.split(command.replace("\\\n", " "))[1:])
            return result.status, result.out + result.err
        script = f"set -a -o pipefail; (exit {self._status})\n{command}{PRINT_VARIABLES}"
        done = subprocess.run(
            ["bash", "-c", script],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        printed, *variables, _ = done.stdout.split("\0")
        os.environ.update(each.split("=", 1) for each in variables)
        return done.returncode, printed

    def _serve(self, arguments):
        port = "8000"
        if "--port" in arguments:
            port = arguments.pop(arguments.index("--port") + 1)
            arguments.remove("--port")
        server = Process(Path.cwd(), *arguments)
        self._stack.callback(server.kill)
        self._ports[port] = str(server.wait().port)
        wait_for(lambda: "Serving on" in server.log)
        return server.log
