"""`plurisnake deal`, `record` and `convert`."""

import os
from pathlib import Path

import pytest

import plurisnake as ps
from tests.support.cli import run
from tests.support.games import GAMES
from tests.support.paths import REJECTED, SAMPLES

MANY = SAMPLES / "many.msgpack.gz"
RECORD = ("record", "wipeout", "--seed", 7, "-o", "out")


@pytest.mark.parametrize("game", GAMES)
def test_deal_prints_a_board_that_record_takes(game):
    dealt = run("deal", game.upper(), "--seed", 0)
    assert (dealt.status, dealt.out) == (0, ps.Puzzle(game, seed=0).board + "\n")
    assert run("record", game, "--board", f"\ufeff{dealt.out}", "-o", "out").status == 0
    assert ps.load("out").puzzle == ps.Puzzle(game, seed=0)


def test_deal_names_a_fresh_seed():
    first, second = run("deal", "snake"), run("deal", "snake")
    assert first.out != second.out
    assert run("deal", "snake", "--seed", first.err.removeprefix("seed:").strip()).out == first.out


def test_record_writes_what_the_library_would():
    game = ps.Snake(seed=7, crossing=True)
    game.play_all(["d1+e1", "e1-f1-f2"])
    result = run(
        *("record", "snake", "--seed", 7, "--crossing", "--player", "Zoë", "--ticket", "t"),
        *("-o", "out.msgpack", "d1+e1", "E1-F1-F2"),
    )
    assert (result.status, result.out) == (0, f"out.msgpack: 2 moves, score {game.score}\n")
    assert Path("out.msgpack").read_bytes() == game.replay(player="Zoë", ticket="t").to_bytes()


def test_record_adds_checks_when_asked():
    run(*RECORD, "--checks", "--move-limit", 5, "3R", "cU")
    replay = ps.load("out")
    assert (
        len(replay.checks),
        replay.puzzle.move_limit,
        ps.verify(replay, expect=ps.ANY_PUZZLE).ok,
    ) == (2, 5, True)


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["3R,cU", "3L"], ""),
        (["5", "16", "4"], ""),
        (["-"], "3R cU 3L"),
        ([], "# opening\r\n3r; CU # good\r\n\r\n3L\r\n"),
        ([], "3R\rcU\r3L".encode("utf-8-sig")),
        ([], "3R\r\ncU\r\n3L\r\n".encode("utf-16")),
    ],
)
def test_record_takes_moves_as_they_are_typed(arguments, stdin):
    assert run(*RECORD, *arguments, stdin=stdin).status == 0
    assert ps.load("out").moves == [5, 16, 4]


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "named"),
    [
        (["--move-limit", 1, "3R", "cU"], "", 1, "move 2 (cU)"),
        (["3R", "9X"], "", 2, "9X"),
        ([], "", 2, "no moves"),
        (["-"], "\ufeff# nothing yet\r\n", 2, "no moves"),
        ([], "seed: 8\n3R", 2, "seed"),
        ([], "player: eve\n3R", 2, "player"),
        ([], b"3R \xff", 2, "UTF-8"),
        ([], b"3R " * 400_000, 2, "1 MiB"),
        (["--board", "rs", "3R"], "", 2, "board"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_failed_record_leaves_the_old_file(arguments, stdin, status, named):
    Path("out").write_text("old")
    result = run(*RECORD, *arguments, stdin=stdin)
    assert (result.status, result.out, Path("out").read_text()) == (status, "", "old")
    assert named in result.err


def test_record_writes_to_standard_output():
    written = run(*RECORD[:-1], "-", "--to", "msgpack", "3R").raw
    assert ps.Replay.from_bytes(written).moves == [5]


@pytest.mark.parametrize(
    "source",
    [SAMPLES / "wipeout.msgpack", SAMPLES / "snake.msgpack", REJECTED / "illegal_move.msgpack"],
    ids=lambda path: path.stem,
)
def test_a_chain_of_conversions_gives_the_same_bytes(source):
    previous = source
    for name in ("a.json", "b.TXT", "c.jsonl.gz", "d.txt.gz", "e.msgpack", "e.msgpack"):
        assert run("convert", previous, name, "--force").status == 0
        previous = name
    assert Path(previous).read_bytes() == source.read_bytes()


@pytest.mark.parametrize("name", ["out.json", "out.jsonl", "out.msgpack", "out.json.gz"])
def test_convert_keeps_every_replay_of_many(name):
    assert run("convert", MANY, name).status == 0
    assert list(ps.iter_replays(name)) == list(ps.iter_replays(MANY))


def test_convert_picks_one_of_many_through_pipes():
    result = run("convert", "-", "-", "--index", 3, "--to", "TXT", stdin=MANY.read_bytes())
    assert result.out == ps.load(MANY, index=3).to_text()


@pytest.mark.parametrize(
    ("source", "target", "status", "named"),
    [
        (MANY, "out.txt", 2, "one replay"),
        (MANY, "out.xml", 2, ".msgpack"),
        (MANY, "missing/out.json", 2, "missing/out.json"),
        ("missing", "out.json", 2, "missing"),
        ("empty", "out.json", 2, "no replay"),
        ("binary", "out.json", 2, "meta"),
        ("damaged", "out.json", 1, "index 2"),
        (REJECTED / "unsupported.msgpack", "out.json", 1, "unsupported.msgpack"),
    ],
)
def test_a_failed_conversion_writes_nothing(source, target, status, named):
    good = ps.load(SAMPLES / "snake.msgpack")
    Path("empty").touch()
    good.replace(meta={"photo": b"\x89PNG"}).save("binary")
    Path("damaged").write_bytes(good.to_bytes() * 2 + b"\xc1")
    result = run("convert", source, target)
    assert (result.status, named in result.err) == (status, True), result.err
    assert sorted(os.listdir()) == ["binary", "damaged", "empty"]
