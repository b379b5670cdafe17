"""No command replaces a file that holds a replay or a database, unless it is forced to."""

import gzip
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

import plurisnake as ps
from plurisnake.replay.overwriting import check_overwrite
from tests.support.cli import run
from tests.support.paths import REJECTED, SAMPLES

GOOD = SAMPLES / "wipeout.msgpack"
WRITERS = {
    "record": ("record", "wipeout", "--seed", 7, "3R", "-o", "kept"),
    "convert": ("convert", GOOD, "kept.msgpack"),
    "solve": ("solve", "wipeout", "--seed", 7, "--move-limit", 2, "--effort", 0.01, "-o", "kept"),
    "review": ("solve", "kept", "--effort", 0.01, "-o", "kept"),
    "export": ("export", GOOD, "kept.svg"),
}


def database():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("create table scores (id)")
        return connection.serialize()


@pytest.mark.parametrize("call", WRITERS.values(), ids=WRITERS)
def test_a_command_replaces_a_replay_only_by_force(call):
    target, old = Path(call[-1]), ps.Replay(ps.Puzzle("wipeout", seed=1, move_limit=2)).to_bytes()
    target.write_bytes(old)
    refused = run(*call)
    assert (refused.status, refused.out, target.read_bytes()) == (2, "", old)
    assert f"{target}: it holds a replay" in refused.err and "--force" in refused.err
    assert run(*call, "--force").status == 0
    assert target.read_bytes() != old


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzip"])
def test_a_database_is_not_replaced(pack):
    Path("kept").write_bytes(pack(database()))
    result = run(*WRITERS["record"])
    assert (result.status, "holds a database" in result.err) == (2, True)


@pytest.mark.parametrize(
    "content",
    [
        *(path.read_bytes() for path in sorted(SAMPLES.iterdir())),
        *(path.read_bytes() for path in sorted(REJECTED.iterdir())),
        GOOD.read_bytes()[:-5],
        b'{"note": 1}\n' + (SAMPLES / "snake.json").read_bytes(),
        b"# a slip\ngame: wipeout\nseed: 7\n3R 9X\n",
    ],
    ids=lambda content: str(len(content)),
)
def test_every_kind_of_replay_is_guarded(content):
    Path("kept").write_bytes(content)
    with pytest.raises(FileExistsError):
        check_overwrite("kept", force=False)


def test_an_archive_of_replays_is_guarded():
    with zipfile.ZipFile("kept", "w") as archive:
        archive.writestr("a-note.txt", "hello")
        archive.write(GOOD, "game")
    with pytest.raises(FileExistsError):
        check_overwrite("kept", force=False)
    result = run("play", "--resume", "kept", "--no-browser")
    assert (result.status, "is an archive" in result.err) == (2, True)


def test_pictures_pages_and_tables_are_overwritten():
    for name in ("game.svg", "game.png", "game.html"):
        assert [run("export", GOOD, name).status for _ in range(2)] == [0, 0]
    rows = run("verify", "--any-puzzle", "--json", SAMPLES, REJECTED).rows
    for table in ("", "game,score\nsnake,49\n", "\n".join(map(json.dumps, rows))):
        Path("kept").write_text(table)
        assert run(*WRITERS["record"]).status == 0


def test_save_overwrites_as_a_librarys_does():
    ps.load(GOOD).save("kept")
    ps.load(SAMPLES / "snake.json").save("kept")
    assert ps.load("kept").game == "snake"


@pytest.mark.parametrize("name", ["x.gif", "x.PNG", "x.svg", "x.html", "x.jpg", "x.htm.gz"])
def test_a_replay_is_not_saved_under_the_name_of_a_picture_or_a_page(name):
    with pytest.raises(ValueError, match="export"):
        ps.load(GOOD).save(name)
    for call in (WRITERS["record"][:-1], WRITERS["solve"][:-1], ("play", "snake", "-o")):
        result = run(*call, name)
        assert (result.status, result.out, "export" in result.err) == (2, "", True)
    assert not list(Path().iterdir())
