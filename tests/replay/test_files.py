"""Loading and saving."""

import gzip
import io
import json
import os
import stat
import threading

import pytest

import plurisnake as ps
from plurisnake.replay.atomic import whole_file, write_whole
from plurisnake.replay.files import save_all
from plurisnake.replay.folders import find_files
from tests.support.games import random_replay

REPLAY = random_replay("snake", 7, timed=True, player="Zoë")
OTHER = random_replay("wipeout", 7)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.msgpack"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("game.msgpack", REPLAY.to_bytes()),
        ("game", REPLAY.to_bytes()),
        ("game.JSON", REPLAY.to_json().encode() + b"\n"),
        ("game.txt", REPLAY.to_text().encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_name_picks_the_form(tmp_path, name, content):
    plain, packed = tmp_path / name, tmp_path / f"{name}.gz"
    REPLAY.save(plain)
    REPLAY.save(str(packed))
    assert plain.read_bytes() == gzip.decompress(packed.read_bytes()) == content
    assert ps.load(plain) == ps.load(packed) == REPLAY


def test_a_gzip_holds_neither_name_nor_date(tmp_path):
    REPLAY.save(tmp_path / "game.gz")
    assert (tmp_path / "game.gz").read_bytes()[3:8] == bytes(5)


def test_many_replays_in_json_are_an_array_or_lines(tmp_path):
    fields = [json.loads(replay.to_json()) for replay in (REPLAY, OTHER)]
    save_all([REPLAY, OTHER], tmp_path / "both.json")
    save_all([REPLAY, OTHER], tmp_path / "both.jsonl")
    assert json.loads((tmp_path / "both.json").read_bytes()) == fields
    assert [*map(json.loads, (tmp_path / "both.jsonl").read_bytes().splitlines())] == fields


def test_load_never_picks_one_of_many_by_itself(path):
    save_all([REPLAY, OTHER], path)
    with pytest.raises(ps.ReplayError, match="more than one"):
        ps.load(path)
    assert [ps.load(path, index=index) for index in (0, 1)] == [REPLAY, OTHER]
    with pytest.raises(ps.ReplayError, match="no replay at index 2"):
        ps.load(path, index=2)
    with pytest.raises(ValueError, match="from 0"):
        ps.load(path, index=-1)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "malformed"),
        (REPLAY.to_bytes() + b"\x00", "malformed"),
        (gzip.compress(REPLAY.to_bytes())[:-1], "malformed"),
        (b"game: chess\nseed: 1\n", "unsupported"),
        (b"game: snake\nboard: rr\n", "bad_board"),
    ],
    ids=["empty", "a byte too many", "gzip cut short", "another game", "bad board"],
)
def test_what_does_not_load_names_the_file_and_has_a_code(path, content, code):
    path.write_bytes(content)
    with pytest.raises(ps.ReplayError, match=path.name) as raised:
        ps.load(path)
    assert raised.value.code == code


def test_a_false_claim_loads(path):
    REPLAY.replace(score=49).save(path)
    assert ps.load(path).score == 49


def test_iter_replays_gives_what_comes_before_a_fault_and_then_its_place():
    data = REPLAY.to_bytes()
    replays = ps.iter_replays(io.BytesIO(data + b"\x80" + data))
    assert next(replays) == REPLAY
    with pytest.raises(ps.ReplayError, match=f"index 1, offset {len(data)}"):
        next(replays)


def test_a_wrong_source_is_named(path):
    with pytest.raises(FileNotFoundError):
        ps.load(path)
    with pytest.raises(TypeError, match="from_bytes"):
        ps.load(REPLAY.to_bytes())
    with pytest.raises(TypeError, match="binary mode"):
        ps.load(io.StringIO(REPLAY.to_text()))


def test_a_callers_file_is_left_open():
    file = io.BytesIO(gzip.compress(REPLAY.to_bytes()))
    assert ps.load(file) == REPLAY
    assert not file.closed


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt, OSError])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(path, error):
    path.write_bytes(b"old")
    with pytest.raises(error), whole_file(path) as file:
        file.write(b"new")
        file.flush()
        assert path.read_bytes() == b"old"
        raise error
    assert [(left, left.read_bytes()) for left in path.parent.iterdir()] == [(path, b"old")]


def test_an_error_names_the_file_that_was_asked_for(tmp_path):
    for target in (f"{tmp_path}/missing/game.msgpack", f"{tmp_path}/missing/", str(tmp_path)):
        with pytest.raises(OSError) as raised:
            REPLAY.save(target)
        assert raised.value.filename == target
    assert not any(tmp_path.iterdir())


def test_permissions_are_the_old_files_or_the_usual_ones(path):
    usual = path.with_name("usual")
    usual.touch()
    write_whole(path, b"new")
    assert path.stat().st_mode == usual.stat().st_mode
    path.chmod(0o600)
    write_whole(path, b"newer")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_link_is_written_through(path):
    link = path.with_name("latest")
    link.symlink_to(path.name)
    write_whole(link, b"new")
    assert (link.is_symlink(), path.read_bytes()) == (True, b"new")


def test_a_named_pipe_is_written_and_not_replaced(path):
    os.mkfifo(path)
    writer = threading.Thread(target=REPLAY.save, args=[path])
    writer.start()
    assert ps.load(path) == REPLAY
    writer.join()
    assert path.is_fifo()


def test_a_folder_gives_its_files_in_order_whatever_their_names(tmp_path):
    wanted = ["a.json", "b", "z.msgpack.gz", "day/1.txt"]
    litter = [".DS_Store", "._b", ".git/HEAD", "README.md", "b.GIF", "Thumbs.db", "__MACOSX/b"]
    for name in wanted + litter:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "day" / "circle").symlink_to(tmp_path)
    assert list(find_files(tmp_path, pytest.fail)) == [str(tmp_path / name) for name in wanted]
    assert list(find_files(tmp_path / "README.md", pytest.fail)) == [str(tmp_path / "README.md")]
