"""Files of many replays, gzipped or not, whole or damaged."""

import gzip
import io
import json
import pickle
import random

import msgpack
import pytest

import plurisnake as ps
from tests.support.games import GAMES, random_replay

MIB = 1 << 20
REPLAYS = [random_replay(GAMES[seed % 2], seed, player='Zoë "}{[\\') for seed in range(4)]
PACKED = [replay.to_bytes() for replay in REPLAYS]
LINES = [replay.to_json() for replay in REPLAYS]
GOOD = PACKED[0]
FILES = {
    "msgpack": b"".join(PACKED),
    "msgpack and white space": b"".join(PACKED) + b" \t\r\n",
    "JSON lines": "\n".join(LINES).encode(),
    "JSON lines from Windows": "\r\n\r\n".join([*LINES, ""]).encode("utf-8-sig"),
    "JSON lines in UTF-16": "\r\n".join(LINES).encode("utf-16"),
    "JSON array": f"[{','.join(LINES)}]".encode(),
    "JSON array, indented": json.dumps([*map(json.loads, LINES)], indent=2).encode(),
    "JSON array in UTF-16": f"\ufeff [{' , '.join(LINES)}]\n".encode("utf-16-be"),
    "gzip": gzip.compress(b"".join(PACKED)),
    "gzip of JSON": gzip.compress("\n".join(LINES).encode()),
    "gzip members": b"".join(map(gzip.compress, [b"", GOOD[:9], GOOD[9:], *PACKED[1:]])),
    "gzip padded with zeros": gzip.compress(b"".join(PACKED)) + bytes(512),
}


def verdicts(data):
    return list(ps.verify_file(io.BytesIO(data), expect=ps.ANY_PUZZLE))


def codes(data):
    return [verdict.code for verdict in verdicts(data)]


class Trickle(io.RawIOBase):
    """A pipe that delivers a few bytes at a time."""

    def __init__(self, data, step):
        self.data, self.step = io.BytesIO(data), step

    def read(self, size):
        return self.data.read(min(size, self.step))


@pytest.mark.parametrize("name", FILES)
def test_every_layout_gives_the_same_replays(name, tmp_path):
    path = tmp_path / "named.txt"
    path.write_bytes(FILES[name])
    assert list(ps.iter_replays(path)) == REPLAYS
    assert [(v.index, v.ok) for v in ps.verify_file(str(path), expect=ps.ANY_PUZZLE)] == [
        (i, True) for i in range(4)
    ]


@pytest.mark.parametrize("step", [1, 2, 7])
@pytest.mark.parametrize("name", FILES)
def test_where_the_pieces_part_does_not_matter(name, step):
    assert list(ps.verify_file(Trickle(FILES[name], step), expect=ps.ANY_PUZZLE)) == verdicts(
        FILES[name]
    )


@pytest.mark.parametrize("name", [name for name in FILES if name.startswith("JSON")])
def test_an_offset_in_json_is_the_byte_at_which_the_replay_starts(name):
    data = FILES[name]
    assert all(data[verdict.offset :].lstrip(b"\0")[:1] == b"{" for verdict in verdicts(data))
    assert len({verdict.offset for verdict in verdicts(data)}) == 4


def test_a_file_larger_than_a_chunk_is_read_whole():
    count = 3 * MIB // len(GOOD)
    for data in (GOOD * count, gzip.compress(GOOD * count, 1)):
        found = verdicts(data)
        assert all(found)
        assert [verdict.offset for verdict in found] == [i * len(GOOD) for i in range(count)]


@pytest.mark.parametrize(
    "data", [b"", b" \r\n", b"[]", b"\xef\xbb\xbf", gzip.compress(b"", mtime=0)]
)
def test_an_empty_file_has_no_verdict(data):
    assert verdicts(data) == []


def test_an_invalid_value_does_not_stop_the_rest():
    too_deep = b"\x91" * 40 + b"\x00"
    data = GOOD + msgpack.packb({"a": 1}) + b"\x07" + too_deep + b"\n" + GOOD
    assert codes(data) == ["ok", "malformed", "malformed", "too_large", "malformed", "ok"]


def test_an_invalid_first_value_does_not_stop_the_rest():
    for first in (msgpack.packb([1, 2]), msgpack.packb("text"), b"\xc0", b"\x07"):
        assert codes(first + GOOD) == ["malformed", "ok"]


def test_an_invalid_json_value_does_not_stop_the_rest():
    for data in (f'{LINES[0]}\n{{"a": 1}}\n7\n{LINES[1]}', f'[{LINES[0]},{{}},"x",{LINES[1]}]'):
        assert codes(data.encode()) == ["ok", "malformed", "malformed", "ok"]


@pytest.mark.parametrize("damage", [b"\xc1" + GOOD, GOOD[:-1], b"\x81\xa1a\xc1" + GOOD])
def test_reading_stops_where_the_end_of_a_value_cannot_be_found(damage):
    _, last = verdicts(GOOD + damage)
    assert (last.code, last.index, last.offset) == ("malformed", 1, len(GOOD))


def test_a_replay_inside_another_is_never_hunted_for():
    outer = REPLAYS[1].replace(meta={"inner": GOOD, "z": 1}).to_bytes()
    assert codes(outer) == ["ok"]
    assert codes(outer[:-1]) == codes(b"\xc1" + outer) == ["malformed"]


@pytest.mark.parametrize(
    "obstacle", [msgpack.packb({"pad": bytes(MIB)}), b" " * (MIB + 1)], ids=["value", "white space"]
)
def test_reading_stops_at_what_is_over_one_mib(obstacle):
    _, last = verdicts(GOOD + obstacle + GOOD)
    assert (last.code, last.offset) == ("too_large", len(GOOD))


def test_reading_stops_after_1000_malformed_values_in_a_row():
    assert codes((GOOD + bytes(999)) * 2 + GOOD).count("ok") == 3
    found = verdicts(GOOD + bytes(5000) + GOOD)
    assert [verdict.code for verdict in found] == ["ok"] + ["malformed"] * 1001
    assert found[-1].offset == len(GOOD) + 1000


def test_a_json_array_that_is_cut_short_is_reported():
    whole = FILES["JSON array"]
    assert codes(whole[:-1]) == ["ok"] * 4 + ["malformed"]
    assert codes(whole[:-5]) == ["ok"] * 3 + ["malformed"]
    assert codes(whole + b" junk") == ["ok"] * 4 + ["malformed"]


def test_a_gzip_cut_anywhere_keeps_what_came_before_and_says_so():
    whole = FILES["gzip"]
    for length in range(2, len(whole)):
        *before, last = verdicts(whole[:length])
        assert [verdict.replay for verdict in before] == REPLAYS[: len(before)]
        assert (last.code, "gzip" in last.message) == ("malformed", True)
    assert len(before) == 4


@pytest.mark.parametrize(
    "data",
    [FILES["gzip"][:-8] + bytes(8), FILES["gzip"] + b"junk"],
    ids=["wrong checksum", "bytes after it"],
)
def test_damage_at_the_end_of_a_gzip_is_reported(data):
    assert codes(data) == ["ok"] * 4 + ["malformed"]


def test_no_changed_byte_of_a_gzip_passes_unnoticed():
    whole, chance = FILES["gzip"], random.Random(0)
    header_bytes = 10
    for place in range(header_bytes, len(whole)):
        damaged = bytearray(whole)
        damaged[place] ^= chance.randrange(1, 256)
        found = verdicts(bytes(damaged))
        assert not all(found) or [verdict.replay for verdict in found] == REPLAYS


def test_a_verdict_from_a_file_pickles_with_its_place():
    verdict = verdicts(FILES["msgpack"])[1]
    twin = pickle.loads(pickle.dumps(verdict))
    assert (twin, twin.index, twin.offset) == (verdict, 1, len(GOOD))


def test_verify_file_checks_the_puzzle():
    found = ps.verify_file(io.BytesIO(FILES["msgpack"]), expect=REPLAYS[2].puzzle)
    assert [verdict.ok for verdict in found] == [False, False, True, False]
