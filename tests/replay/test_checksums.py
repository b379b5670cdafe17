"""Picking one replay by its index never gives one that damage has changed."""

import gzip
import io
import random
import tarfile
import zipfile
from contextlib import suppress

import pytest

import plurisnake as ps
from tests.support.games import random_replay

GAMES = [random_replay("wipeout", seed, 20) for seed in range(6)]
FILES = {
    name: b"".join(game.to_bytes() for game in games)
    for name, games in {"a": GAMES[:3], "b": GAMES[3:]}.items()
}


def zipped():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in FILES.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def tarred():
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        for name, data in FILES.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return gzip.compress(buffer.getvalue(), mtime=0)


PACKED = {
    "gzip": gzip.compress(b"".join(FILES.values()), mtime=0),
    "zip": zipped(),
    "tgz": tarred(),
}


@pytest.mark.parametrize("kind", PACKED)
def test_no_changed_bit_loads_another_game(kind):
    data, chance = PACKED[kind], random.Random(0)
    assert ps.load(io.BytesIO(data), index=4.0) == GAMES[4]
    # A zip's list of names has no checksum.
    for at in range(data.index(b"PK\1\2") if kind == "zip" else len(data)):
        damaged = bytearray(data)
        damaged[at] ^= 1 << chance.randrange(8)
        for index in (1, 4):
            with suppress(ps.ReplayError):
                assert ps.load(io.BytesIO(damaged), index=index) == GAMES[index]


@pytest.mark.parametrize(("kind", "within"), [("gzip", ""), ("tgz", ""), ("tgz", "/a")])
def test_a_wrong_checksum_is_named(tmp_path, kind, within):
    data = PACKED[kind]
    (tmp_path / "games").write_bytes(data[:-8] + bytes(4) + data[-4:])
    with pytest.raises(ps.ReplayError, match="CRC"):
        ps.load(f"{tmp_path}/games{within}", index=0)
    *_, last = ps.verify_file(f"{tmp_path}/games{within}", expect=ps.ANY_PUZZLE)
    assert "CRC" in last.message
