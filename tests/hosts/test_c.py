"""The C interface, through its header and a real compiler."""

import json
import re

import pytest

import plurisnake as ps
from tests.hosts import cases
from tests.hosts.tools import DRIVERS, FFI, library_folder, run

# The sanitizer also sees what the library allocates, and fails a program that leaks it.
FLAGS = ("-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsanitize=address")
HEADER = FFI / "include" / "plurisnake.h"


@pytest.fixture
def build(tmp_path):
    def compiled(source, linking="shared"):
        folder, program = library_folder(), tmp_path / source.stem
        library = {
            "static": (folder / "libplurisnake.a", "-lm"),
            "shared": (f"-L{folder}", "-lplurisnake", f"-Wl,-rpath,{folder}"),
        }
        run("cc", *FLAGS, f"-I{HEADER.parent}", source, *library[linking], "-o", program)
        return program

    return compiled


def test_c_answers_as_python_does(build):
    cases.check(run(build(DRIVERS / "answer.c"), input=cases.questions()))


@pytest.mark.parametrize("linking", ["static", "shared"])
def test_the_example_saves_a_replay_that_verifies(build, linking, tmp_path):
    printed = run(build(FFI / "examples" / "play.c", linking), tmp_path / "mine.msgpack")
    verdict = ps.verify(
        (tmp_path / "mine.msgpack").read_bytes(), expect=ps.Puzzle("wipeout", seed=7)
    )
    assert verdict.ok and json.loads(printed) == verdict.to_dict()
    assert (verdict.replay.player, verdict.replay.times) == ("ada", [1500, 3000])


def test_misuse_gets_an_error_and_changes_nothing(build):
    *errors, bad_text, bad_time, illegal, bad_keys, moves = run(
        build(DRIVERS / "misuse.c")
    ).splitlines()
    null, empty = "1 the pointer to the {} is null".format, "1 the replay is empty"
    no_puzzle = (
        "1 expect is null: pass the puzzle that you expect, or PLURISNAKE_ANY_PUZZLE to accept "
        "whatever puzzle a replay's author chose"
    )
    assert errors == [
        *(null("game"), null("puzzle"), *[null("game")] * 6, *[null("bytes")] * 3),
        *[no_puzzle] * 2,
        *(empty, empty, null("form"), empty, empty, empty, null("move")),
    ]
    assert bad_text.startswith("1 ") and "is not a move" in bad_text
    assert bad_time == "1 the time must be finite, not NaN"
    assert illegal.startswith("2 ") and json.loads(illegal[2:])["rule"] == "not_adjacent"
    assert bad_keys.startswith("1 the keys must be in a JSON object")
    assert moves == "0 []"


def test_the_header_declares_all_that_the_library_exports():
    symbols = run("nm", "--dynamic", "--defined-only", library_folder() / "libplurisnake.so")
    declared = re.findall(r"(plurisnake_\w+)\(", HEADER.read_text())
    assert sorted(re.findall(r" T (\w+)", symbols)) == sorted(declared)
