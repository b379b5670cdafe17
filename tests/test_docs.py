"""The examples in the README, the manual and the docstrings run, and print what they show.

A page's blocks run in order, in one namespace and one scratch folder that holds `replays/`:
`pycon` as doctests, `python` as scripts, and `console` in a shell. There, `...` stands for any
text, and a command must succeed unless the next one is `echo $?`.
"""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import plurisnake
from tests.support.cli import environment
from tests.support.paths import REPLAYS, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(REPLAYS.rglob("*.md"))]
MODULES = [module.name for module in pkgutil.walk_packages(plurisnake.__path__, "plurisnake.")]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^( *)```(?P<language>\w*)\n(?P<text>.*?)^\1```$", re.MULTILINE | re.DOTALL)
# A command goes on after a backslash, and in lines that start with "> ".
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n(?:>(?: .*)?\n)*)", re.MULTILINE)
# Ends each command's output with its status, and leaves `$?` as it was.
MARK_STATUS = "status=$?; printf '\\0%d\\0' $status; (exit $status)\n"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(REPLAYS, tmp_path / "replays")
    monkeypatch.chdir(tmp_path)


def run_doctest(test):
    report = []
    doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(
        test, out=report.append, clear_globs=False
    )
    assert not report, "".join(report)


def run_console(text, place):
    _, *parts = COMMAND.split(text)
    commands = [re.sub(r"(?m)^> ?", "", command) for command in parts[::2]]
    assert commands, f"{place}: a console block holds no command"
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", "".join(command + MARK_STATUS for command in commands)],
        env=environment(PATH=path, COLUMNS="100"),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    results = done.stdout.split("\0")[:-1]
    for command, following, shown, printed, status in zip(
        commands, [*commands[1:], ""], parts[1::2], results[::2], results[1::2], strict=True
    ):
        problem = f"{place}: $ {command}exited with {status}, and printed:\n{printed}"
        assert doctest.OutputChecker().check_output(shown, printed, FLAGS), problem
        assert status == "0" or following == "echo $?\n", problem


@each_page
def test_a_pages_examples_run(page, scratch):
    content = page.read_text(encoding="utf-8")
    namespace = {"__name__": "__main__"}
    for block in BLOCK.finditer(content):
        text = textwrap.dedent(block["text"])
        line = content.count("\n", 0, block.start()) + 1
        match block["language"]:
            case "python":
                exec(compile("\n" * line + text, str(page), "exec"), namespace)
            case "pycon":
                test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), line)
                test.globs = namespace
                run_doctest(test)
            case "console":
                run_console(text, f"{page.name}:{line}")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_a_pages_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), f"there is no {file}"
        assert not anchor or anchor in anchors(target), f"{target.name} has no heading {anchor}"


def test_the_readmes_table_lists_every_page():
    table = (ROOT / "README.md").read_text(encoding="utf-8").partition("## The manual")[2]
    assert set(re.findall(r"\(docs/(.*?)\)", table)) == {p.name for p in ROOT.glob("docs/*.md")}


def test_the_docstrings_examples_run(scratch):
    examples = 0
    for name in ("plurisnake", *MODULES):
        # Alembic's own script runs a migration when it is imported.
        if name.endswith("migrations.env"):
            continue
        module = importlib.import_module(name)
        for test in doctest.DocTestFinder().find(module, extraglobs={"ps": plurisnake}):
            run_doctest(test)
            examples += len(test.examples)
    assert examples
