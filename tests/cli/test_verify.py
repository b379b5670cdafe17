"""`plurisnake verify`."""

import gzip
import os
import sys
from pathlib import Path

import msgpack
import pytest

import plurisnake as ps
from tests.support.cli import run, spawn
from tests.support.games import random_replay
from tests.support.paths import REJECTED, SAMPLES, vectors

GOOD = SAMPLES / "wipeout.msgpack"
FORGED = REJECTED / "score_mismatch.msgpack"
FIELDS = ("index", "offset", "ok", "code", "score", "move", "rule", "message")


def test_a_good_replay_is_one_line_that_says_the_puzzle_was_not_checked():
    result = run("verify", "--any-puzzle", GOOD)
    (line,) = result.out.splitlines()
    assert (result.status, result.err) == (0, "")
    for part in (str(GOOD), "ok", str(ps.load(GOOD).score), "not checked"):
        assert part in line


def test_a_rejection_gives_its_reason_and_status_1():
    result = run("verify", "--any-puzzle", GOOD, FORGED)
    assert result.status == 1
    assert (
        ps.verify(FORGED.read_bytes(), expect=ps.ANY_PUZZLE).message in result.out.splitlines()[1]
    )
    assert result.err == "2 replays: 1 ok, 1 rejected\n"


def test_quiet_prints_only_rejections():
    assert run("verify", "--any-puzzle", "-q", GOOD).out == ""
    assert [
        row["source"] for row in run("verify", "--any-puzzle", "-q", "--json", GOOD, FORGED).rows
    ] == [str(FORGED)]


def test_json_rows_are_the_verdicts():
    whole_values = [
        bytes.fromhex(vector["msgpack"])
        for vector in vectors("verdicts")
        if vector["code"] not in ("malformed", "too_large") and "JSON" not in vector["name"]
    ]
    Path("all").write_bytes(b"".join(whole_values) + b"\x80")
    result = run("verify", "--any-puzzle", "all", "--json")
    assert (result.status, result.err, len(result.rows)) == (1, "", len(whole_values) + 1)
    for row, verdict in zip(result.rows, ps.verify_file("all", expect=ps.ANY_PUZZLE), strict=True):
        wanted = {"source": "all"} | {field: getattr(verdict, field) for field in FIELDS}
        assert {field: row[field] for field in wanted} == wanted


@pytest.mark.parametrize("name", ["wipeout.msgpack", "wipeout.json", "wipeout.txt"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzip"])
def test_standard_input_takes_every_form(name, pack):
    (row,) = run(
        "verify", "--any-puzzle", "-", "--json", stdin=pack((SAMPLES / name).read_bytes())
    ).rows
    assert (row["source"], row["code"]) == ("-", "ok")


def test_a_folder_is_searched_at_every_depth():
    os.makedirs("entries/late")
    names = ["entries/a.json", "entries/b.txt.gz", "entries/late/c"]
    for seed, name in enumerate(names):
        random_replay("snake", seed).save(name)
    Path("entries/.DS_Store").write_bytes(bytes(8))
    result = run("verify", "--any-puzzle", "entries", "--json")
    assert (result.status, [row["source"] for row in result.rows]) == (0, names)


def test_a_file_that_cannot_be_opened_does_not_stop_the_others():
    result = run("verify", "--any-puzzle", "missing", FORGED, GOOD, "--json")
    assert (result.status, len(result.rows)) == (2, 2)
    assert result.err == "plurisnake: missing: No such file or directory\n"


@pytest.mark.parametrize("path", ["empty.msgpack", "folder", "-"])
def test_finding_no_replay_is_an_error(path):
    Path("empty.msgpack").touch()
    os.mkdir("folder")
    result = run("verify", "--any-puzzle", path)
    assert (result.status, result.out) == (2, "")
    assert result.err == f"plurisnake: {path}: there is no replay\n"


@pytest.mark.parametrize(
    ("expectation", "code"),
    [
        (["--expect", SAMPLES / "wipeout.txt"], "ok"),
        (["--expect", FORGED], "ok"),
        (["--game", "WIPEOUT", "--seed", 7], "ok"),
        (["--game", "wipeout", "--board", ps.Puzzle("wipeout", seed=7).board], "ok"),
        (["--game", "wipeout", "--seed", 0], "wrong_puzzle"),
        (["--game", "wipeout", "--seed", 7, "--move-limit", 99], "wrong_puzzle"),
        (["--game", "snake", "--seed", 7, "--crossing"], "wrong_puzzle"),
        (["--expect", SAMPLES / "snake.msgpack"], "wrong_puzzle"),
    ],
)
def test_the_expected_puzzle_is_checked(expectation, code):
    result = run("verify", GOOD, "--json", *expectation)
    assert (result.status, result.rows[0]["code"]) == (int(code != "ok"), code)
    assert "not checked" not in result.out


@pytest.mark.parametrize(
    ("expectation", "named"),
    [
        ([], "--game GAME --seed N or with --expect FILE; or pass --any-puzzle"),
        (["--any-puzzle", "--game", "wipeout", "--seed", 0], "not both"),
        (["--any-puzzle", "--expect", GOOD], "not both"),
        (["--seed", 0], "--game"),
        (["--move-limit", 50], "--game"),
        (["--crossing"], "--game"),
        (["--game", "wipeout"], "--seed"),
        (["--game", ""], "no game"),
        (["--game", "wipeout", "--seed", 7, "--crossing"], "--crossing"),
        (["--game", "snake", "--seed", 7, "--move-limit", 5], "--move-limit"),
        (["--game", "snake", "--board", "rr"], "board"),
        (["--game", "snake", "--board", ""], "board"),
        (["--expect", GOOD, "--seed", 7], "not both"),
        (["--expect", ""], "No such file"),
        (["--expect", REJECTED / "malformed.msgpack"], "--expect"),
        (["--expect", SAMPLES / "many.msgpack.gz"], "more than one"),
        (["--expect", "-", "-"], "standard input"),
    ],
)
def test_a_check_that_was_asked_for_is_never_dropped(expectation, named):
    result = run("verify", GOOD, *expectation)
    assert (result.status, result.out) == (2, "")
    assert named in result.err


@pytest.mark.parametrize("command", ["verify", "show", "audit"])
@pytest.mark.parametrize(
    ("key", "named"), [("loops: false", "rules: 2"), ("crosing: true", '"crosing"')]
)
def test_an_expected_puzzle_with_an_ignored_key_is_refused(command, key, named):
    Path("daily.txt").write_text(f"game: snake\nseed: 7\n{key}\nmoves: d1+e1\n")
    assert run("verify", "daily.txt", "--game", "snake", "--seed", 7).status == 0
    result = run(command, SAMPLES / "snake.msgpack", "--expect", "daily.txt")
    assert (result.status, result.out) == (2, "")
    assert named in result.err


def test_an_audit_of_files_needs_an_expected_puzzle():
    result = run("audit", GOOD)
    assert (result.status, result.out) == (2, "")
    assert "--game" in result.err and "--any-puzzle" in result.err


def test_no_name_or_replay_can_steer_the_terminal():
    hostile = "\x1b[2J\x9b\r\u202e\n"
    Path(hostile).write_bytes(msgpack.packb(msgpack.unpackb(FORGED.read_bytes()) | {hostile: 1}))
    result = run("verify", "--any-puzzle", hostile, f"missing{hostile}")
    assert all(text.removesuffix("\n").isprintable() for text in (result.out, result.err))
    as_json = run("verify", "--any-puzzle", hostile, "--json")
    assert as_json.rows[0]["source"] == hostile
    assert as_json.out.removesuffix("\n").isprintable()


def test_a_name_that_is_not_utf8_is_spelt_out():
    Path(os.fsdecode(b"caf\xe9")).write_bytes(GOOD.read_bytes())
    assert run("verify", "--any-puzzle", ".", "--json").rows[0]["source"] == r"./caf\udce9"


def test_verify_loads_nothing_heavy():
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    command = (sys.executable, "-c", f"{report}; from plurisnake.cli import main; main()")
    loaded = spawn("verify", "--any-puzzle", "-q", GOOD, command=command).out.split()
    assert "plurisnake._native" in loaded
    assert not {"rich", "PIL", "numpy", "textual", "plurisnake.render"} & set(loaded)
