"""Zip and tar archives are read like folders."""

import gzip
import io
import os
import random
import struct
import tarfile
import tracemalloc
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import plurisnake as ps
from plurisnake.replay.parts import read_parts
from tests.support.cli import run, spawn
from tests.support.games import GAMES, random_replay
from tests.support.packing import PACKERS, tarred, zipped

MIB = 1 << 20
REPLAYS = [random_replay(GAMES[seed % 2], seed) for seed in range(5)]
GOOD = REPLAYS[0].to_bytes()
FILES = {
    "games/a.msgpack": GOOD + REPLAYS[1].to_bytes(),
    "games/b.json.gz": gzip.compress(REPLAYS[2].to_json().encode()),
    "games/c.txt": REPLAYS[3].to_text().encode("utf-16"),
    f"games/{'ü' * 60}/Zoë 李.json": REPLAYS[4].to_json().encode(),
    "games/README.md": b"# Games",
    "games/.DS_Store": b"\0\0\0\1Bud1",
    "__MACOSX/games/._a.msgpack": b"\0\5\x16\7",
}
# It does not shrink, and so makes an archive of more than one chunk.
BALLAST = {"games/ballast.png": random.Random(0).randbytes(MIB)}


class Pipe:
    def __init__(self, data):
        self.read = io.BytesIO(data).read


def verdicts(data):
    return list(ps.verify_file(io.BytesIO(data), expect=ps.ANY_PUZZLE))


def codes(data):
    return [verdict.code for verdict in verdicts(data)]


@pytest.mark.parametrize("kind", PACKERS)
def test_an_archive_gives_what_its_folder_does(kind, tmp_path):
    files = FILES | {"games/ÿ-empty": b"", "games/ÿ-junk": b"junk"}
    for name, data in files.items():
        (tmp_path / "folder" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "folder" / name).write_bytes(data)
    (tmp_path / "packed").write_bytes(PACKERS[kind](files))
    for command in (["verify", "--any-puzzle"], ["infer-rules"]):
        folder, packed = (run(*command, path, cwd=tmp_path) for path in ("folder", "packed"))
        assert (packed.status, folder.status) == (2, 2)
        lines = (packed.out + packed.err).replace("packed/", "folder/").splitlines()
        assert sorted(lines) == sorted((folder.out + folder.err).splitlines())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["folder", "packed"]


@pytest.mark.parametrize("kind", ["zip", "tar", "tar.gz"])
@pytest.mark.parametrize("extra", [{}, BALLAST], ids=["small", "large"])
def test_an_archive_is_read_from_a_path_a_file_or_a_pipe(kind, extra, tmp_path):
    data = PACKERS[kind](extra | FILES)
    (tmp_path / "games").write_bytes(data)
    further_on = io.BytesIO(b"skip" + data)
    further_on.seek(4)
    for source in (tmp_path / "games", further_on, Pipe(data)):
        assert list(ps.iter_replays(source)) == REPLAYS


@pytest.mark.parametrize("name", [" a", "[ 1 ] a", '{"a"}', "\ta", "ﻻ", " " + "a" * 99])
def test_a_tar_may_open_as_text_does(name):
    data = tarred({name: GOOD}, format=tarfile.GNU_FORMAT)
    for source in (io.BytesIO(data), Pipe(data)):
        assert list(ps.iter_replays(source)) == REPLAYS[:1]


@pytest.mark.parametrize("data", [GOOD, b'{"game": "snake"}\n'], ids=["msgpack", "JSON"])
def test_a_replay_in_a_pipe_is_not_kept_waiting_for_a_tars_header(data):
    reading, writing = os.pipe()
    os.write(writing, data)
    with ThreadPoolExecutor() as pool, open(reading, "rb") as pipe, open(writing, "wb"):
        first = pool.submit(lambda: next(next(read_parts(pipe, "-")).chunks))
        assert first.result(timeout=10) == data


def test_an_archive_may_come_on_standard_input():
    result = spawn("verify", "--any-puzzle", "-", stdin=tarred({"./a": GOOD}, "gz"))
    assert (result.status, result.out.startswith("-/a[0]: ok")) == (0, True)


def test_a_folder_from_finder_names_its_members():
    result = run("verify", "--any-puzzle", "brought/mac.zip", "--json", cwd=Path(__file__).parent)
    assert [(row["source"], row["score"]) for row in result.rows] == [
        ("brought/mac.zip/games/a.msgpack", 3431),
        ("brought/mac.zip/games/b.msgpack", 3431),
    ]


def test_a_member_can_be_named_as_it_is_printed(tmp_path):
    path = tmp_path / "all.zip"
    path.write_bytes(zipped(FILES))
    assert ps.load(path / "games/c.txt") == ps.load(path, index=3) == REPLAYS[3]
    assert ps.load(path / "games/a.msgpack", index=1) == REPLAYS[1]
    assert list(ps.iter_replays(path / "games")) == REPLAYS
    assert run("show", path / "games/c.txt").status == 0
    with pytest.raises(ps.ReplayError, match="more than one"):
        ps.load(path)
    with pytest.raises(FileNotFoundError, match=r"the archive has no such file.*games/c"):
        ps.load(path / "games/c")
    with pytest.raises(FileNotFoundError, match=r"No such file.*none/c"):
        ps.load(tmp_path / "none/c.txt")
    (tmp_path / "plain").write_bytes(GOOD)
    with pytest.raises(NotADirectoryError):
        ps.load(tmp_path / "plain/c.txt")


def test_names_are_only_ever_shown(tmp_path):
    data = zipped({"../up": GOOD, "/root": GOOD, "dir\\win": GOOD, "\x1b[2J": GOOD, "Zoxx": GOOD})
    (tmp_path / "a.zip").write_bytes(data.replace(b"Zoxx", "Zoë".encode()))
    lines = run("verify", "--any-puzzle", "a.zip", cwd=tmp_path).out.splitlines()
    names = {line.partition("[0]")[0].removeprefix("a.zip/") for line in lines}
    assert names == {"../up", "root", "dir/win", r"\x1b[2J", "Zoë"}


def test_links_in_a_tar_are_not_followed(tmp_path):
    (tmp_path / "outside").write_bytes(GOOD)
    link = tarfile.TarInfo("link")
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "outside")
    assert codes(link.tobuf() + tarred({"a": GOOD})) == ["ok"]


def test_an_archive_without_replays_is_reported(tmp_path):
    (tmp_path / "good").write_bytes(GOOD)
    (tmp_path / "none.zip").write_bytes(zipped({}))
    result = run("verify", "--any-puzzle", ".", cwd=tmp_path)
    assert (result.status, "none.zip: there is no replay" in result.err) == (2, True)


def test_a_replay_that_carries_a_zip_is_a_replay():
    carrier = REPLAYS[1].replace(meta={"z": zipped({"a": GOOD})})
    assert ps.load(io.BytesIO(carrier.to_bytes())) == carrier


def test_a_member_that_cannot_be_read_does_not_stop_the_rest():
    locked = bytearray(zipped({"a": GOOD, "b": GOOD}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    for data, cause in [
        (bytes(locked), "password"),
        (zipped({"a": zipped({"c": GOOD}), "b": GOOD}), "inside an archive"),
        (zipped({"a": GOOD, "b": GOOD}, zipfile.ZIP_STORED).replace(b"seed", b"sead", 1), "CRC"),
    ]:
        first, second = verdicts(data)
        assert (first.code, second.code, cause in first.message) == ("malformed", "ok", True)


@pytest.mark.parametrize("kind", PACKERS)
def test_damage_never_raises_and_never_loses_a_replay_in_silence(kind):
    whole, chance = PACKERS[kind]({"a": GOOD, "b": GOOD, "c": GOOD}), random.Random(0)
    used = len(whole.rstrip(b"\0"))
    for _ in range(60):
        place = chance.randrange(1, used)
        changed = bytearray(whole)
        changed[place] ^= chance.randrange(1, 256)
        for data in (whole[:place], bytes(changed)):
            found = verdicts(data)
            assert not all(found) or len(found) == 3, place


def test_a_tar_that_ends_between_two_files_is_reported():
    assert codes(tarred({"a": GOOD, "b": GOOD})[:1024]) == ["ok", "malformed"]


def test_half_a_download_of_a_zip_is_said_to_be_cut_short():
    whole = zipped(FILES)
    [verdict] = verdicts(whole[: len(whole) // 2])
    assert "the zip is cut short" in verdict.message


def claiming(size, data):
    """The zip, with its last file said to unpack to `size` bytes."""
    at = data.rindex(b"PK\1\2") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


def tar_header(size, kind):
    entry = tarfile.TarInfo("big")
    entry.size, entry.type = size, kind
    return entry.tobuf()


@pytest.mark.parametrize(
    "data",
    [
        claiming(129 * MIB, zipped({"a": GOOD, "b": GOOD})),
        gzip.compress(tarred({"a": GOOD})[:1024] + tar_header(1 << 32, tarfile.REGTYPE)),
        gzip.compress(tar_header(2 * MIB, tarfile.XHDTYPE) + bytes(2 * MIB)),
    ],
    ids=["zip", "tar", "header"],
)
def test_too_much_is_refused_by_what_the_archive_says_before_any_file_is_read(data):
    assert codes(data) == ["too_large"]


def test_the_limit_counts_gzipped_members_and_grows_with_the_archive(monkeypatch):
    monkeypatch.setattr("plurisnake.replay.archives.ALWAYS_ALLOWED", MIB)
    padded = REPLAYS[0].replace(meta={"pad": bytes(MIB // 2)}).to_bytes()
    files = {str(number): gzip.compress(padded) for number in range(4)}
    assert codes(zipped(files)) == ["ok", "too_large"]
    assert codes(zipped(files | BALLAST)) == ["ok"] * 4


def test_a_zip_that_understates_a_size_is_not_unpacked_whole():
    data = claiming(100, zipped({"a": bytes(16 * MIB)}, zipfile.ZIP_DEFLATED))
    tracemalloc.start()
    try:
        assert codes(data) == ["malformed"]
        assert tracemalloc.get_traced_memory()[1] < 8 * MIB
    finally:
        tracemalloc.stop()


def test_a_pipe_holds_only_so_much(monkeypatch):
    monkeypatch.setattr("plurisnake.replay.parts.LARGEST_PIPED", MIB)
    (verdict,) = ps.verify_file(Pipe(zipped(FILES | BALLAST)), expect=ps.ANY_PUZZLE)
    assert (verdict.code, "pipe" in verdict.message) == ("too_large", True)
