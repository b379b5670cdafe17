"""The manual's examples run and print what they show, and every link to or from it resolves."""

import doctest
import importlib
import pkgutil
import re
import shlex
import sys

import pytest
import typer

import plurisnake as ps
from plurisnake.cli.app import build
from tests.support import manual
from tests.support.cli import spawn
from tests.support.paths import REPLAYS, ROOT

MODULES = [module.name for module in pkgutil.walk_packages(ps.__path__, "plurisnake.")]
EXAMPLES = ROOT / "examples"
SOURCE_FOLDERS = ("benches", "deploy", "examples", "fuzz/targets", "python", "rust", "tools")


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@each([page for page in manual.PAGES if not manual.starts_a_server(page)])
def test_a_pages_examples_run(page, scratch):
    """The manual's own run in an empty folder, since its reader may have no clone."""
    if page.is_relative_to(REPLAYS):
        (scratch / "replays").symlink_to(REPLAYS)
    manual.follow(page)


def test_the_docstrings_examples_run(scratch):
    (scratch / "replays").symlink_to(REPLAYS)
    examples = 0
    for name in ("plurisnake", *MODULES):
        # Alembic's own script runs a migration when it is imported.
        if name.endswith("migrations.env"):
            continue
        module = importlib.import_module(name)
        for test in doctest.DocTestFinder().find(module, extraglobs={"ps": ps}):
            manual.run_doctest(test)
            examples += len(test.examples)
    assert examples


def test_the_commands_that_cannot_be_run_here_are_well_formed():
    blocks = (it for page in manual.PAGES for it in manual.blocks(page) if it.language == "sh")
    script = "".join(block.text for block in blocks).replace("\\\n", " ")
    calls = re.findall(r"(?m)(?:^|/bin/|HOST |exec \S+ )plurisnake (.*)", script)
    assert len(calls) > 10
    root = typer.main.get_command(build())
    for call in calls:
        command, words = root, shlex.split(call, comments=True)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        command.make_context("plurisnake", words)


def run_example(name, *arguments):
    # NumPy's threads would spin against the other tests.
    one_thread = {"OMP_NUM_THREADS": "1"}
    done = spawn(*arguments, command=(sys.executable, EXAMPLES / name), env=one_thread)
    assert done.status == 0, done.err
    return done.out


def test_the_example_search_nearly_clears_its_board():
    score, _, *moves = run_example("snake_search.py").split()
    puzzle = ps.Puzzle("snake", seed=1)
    assert ps.verify(ps.Replay(puzzle, moves), expect=puzzle).score == int(score) >= 44


def test_the_example_policy_learns(scratch):
    printed = run_example("train_policy.py", "25")
    first, *_, last = map(float, re.findall(r"mean (\S+),", printed))
    assert last > first + 2
    assert ps.verify(ps.load("learnt.msgpack"), expect=ps.Puzzle("snake", seed=7)).score > first


def prose(page):
    return manual.BLOCK.sub("", page.read_text(encoding="utf-8"))


def check_link(target, anchor):
    assert target.exists(), f"there is no {target}"
    if anchor:
        headings = re.findall(r"(?m)^#+ (.*)", prose(target))
        anchors = {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}
        assert anchor in anchors, f"{target.name} has no heading {anchor}"


@each(manual.PAGES)
def test_a_pages_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page)):
        check_link(page.parent / file if file else page, anchor)


def test_the_sources_name_only_pages_that_exist():
    files = [ROOT / "Dockerfile", ROOT / "Makefile"]
    files += [path for name in SOURCE_FOLDERS for path in (ROOT / name).rglob("*.*")]
    texts = (it.read_bytes() for it in files if it.is_file() and it.suffix not in (".pyc", ".so"))
    links = {link for text in texts for link in re.findall(rb"(docs/[\w-]+\.md)#?([\w-]*)", text)}
    assert links
    for file, anchor in links:
        check_link(ROOT / file.decode(), anchor.decode())


def test_the_diagram_names_real_files():
    package = ROOT / "python" / "plurisnake"
    names = re.findall(r"\w+/\w+\.py", manual.example("architecture.md", "mermaid", "flowchart"))
    assert names
    for name in names:
        assert (package / "leaderboard" / name).exists() or (package / name).exists(), name


def test_the_readmes_table_lists_every_page():
    table = (ROOT / "README.md").read_text(encoding="utf-8").partition("## The manual")[2]
    assert set(re.findall(r"\(docs/(.*?)\)", table)) == {p.name for p in ROOT.glob("docs/*.md")}
