"""Each stated limit gives a quick, clear refusal, under caps on memory, stack and time."""

import gzip
import resource
import sys

import pytest

from tests.support.cli import spawn
from tests.support.games import random_replay

MIB = 1 << 20
CAPS = {
    resource.RLIMIT_DATA: 256 * MIB,
    resource.RLIMIT_STACK: MIB // 2,
    resource.RLIMIT_CPU: 10,  # seconds
}
GOOD = random_replay("wipeout", 7).to_bytes()
GOOD_JSON = random_replay("wipeout", 7).to_json().encode()
TEXT = b"game: snake\nseed: 7\n"
FOUR_BILLION = b"\xff\xff\xff\xff"


def capped(script):
    """A command that runs `script` in a Python that was started under the caps."""
    launcher = f"""
import os, resource, sys
for kind, cap in {CAPS!r}.items():
    resource.setrlimit(kind, (cap, cap))
os.execv(sys.executable, [sys.executable, "-c", {script!r}, *sys.argv[1:]])
"""
    return sys.executable, "-c", launcher


PLURISNAKE = capped("from plurisnake.cli import main; main()")
VERIFY = capped(
    "import sys, plurisnake as ps\n"
    "for path in sys.argv[1:]: print(ps.verify(open(path, 'rb').read(), expect=ps.ANY_PUZZLE).code)"
)


def with_unknown_key(value):
    """The good replay, with one more pair."""
    return bytes([GOOD[0] + 1]) + GOOD[1:] + b"\xa1x" + value


def gzip_bomb(head, filler):
    """A few megabytes that unpack to `head`, and then 4 GiB of `filler`."""
    return gzip.compress(head) + gzip.compress(filler * (8 * MIB // len(filler))) * 512


HOSTILE_REPLAYS = {
    "10,000 nested arrays": (with_unknown_key(b"\x91" * 10_000 + b"\xc0"), "too_large"),
    "10,000 nested maps": (with_unknown_key(b"\x81\xc0" * 10_000 + b"\xc0"), "too_large"),
    "a million nested arrays": (b"\x91" * 1_000_000 + b"\xc0", "too_large"),
    "24,000 nested dc ff ff": (b"\xdc\xff\xff" * 24_000, "too_large"),
    "the same under a key": (with_unknown_key(b"\xdc\xff\xff" * 24_000), "too_large"),
    "a declared 4 GB string": (with_unknown_key(b"\xdb" + FOUR_BILLION), "malformed"),
    "a declared 4 GB bin": (with_unknown_key(b"\xc6" + FOUR_BILLION), "malformed"),
    "a declared 4 GB ext": (with_unknown_key(b"\xc9" + FOUR_BILLION + b"\x01"), "malformed"),
    "4 billion declared moves": (b"\x81\xa5moves\xdd" + FOUR_BILLION, "malformed"),
    "4 billion declared keys": (b"\xdf" + FOUR_BILLION, "malformed"),
    "24,000 nested JSON arrays": (b'{"x":' + b"[" * 24_000 + b"]" * 24_000 + b"}", "too_large"),
    "24,000 nested JSON objects": (b'{"x":' * 24_000 + b"1" + b"}" * 24_000, "too_large"),
    "24,000 open JSON arrays": (b"[" * 24_000, "too_large"),
    "a million digits": (b'{"seed":' + b"9" * 1_000_000 + b"}", "malformed"),
    "a byte over 1 MiB": (with_unknown_key(b"\xc6\x00\x10\x00\x00" + bytes(MIB)), "too_large"),
}
HOSTILE_FILES = HOSTILE_REPLAYS | {
    "nested JSON in text": (TEXT + b"meta: " + b'{"x":' * 24_000, "too_large"),
    "a slide of 300,000 steps": (TEXT + b"a1" + b"-b1" * 300_000, "too_large"),
    "2 MiB of text": (TEXT + b"a1+b1\n" * (MIB // 3), "too_large"),
}
BOMBS = {
    "zeros": (b"", b"\x00"),
    "spaces": (b"", b" "),
    "spaces after a replay": (GOOD, b"\n"),
    "one string": (b"\xdb" + FOUR_BILLION, b"x"),
    "one array": (b"\xdd" + FOUR_BILLION, b"\x01"),
    "nesting": (b"", b"\x91"),
    "one JSON string": (b'{"player":"', b"x"),
    "JSON nesting": (b"", b"["),
    "spaces in a JSON array": (b"[" + GOOD_JSON + b",", b" "),
    "empty JSON objects": (b"[", b"{},"),
    "commas": (b"[", b","),
    "empty JSON arrays": (b"", b"[]"),
    "byte order marks": (GOOD_JSON, b"\xef\xbb\xbf"),
    "comments": (TEXT, b"#\n"),
    "UTF-16": (b"\xff\xfe", b" \x00"),
}


def written(folder, contents):
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    return [folder / name for name in contents]


def test_the_caps_bite():
    result = spawn(command=capped("try: bytearray(300 << 20)\nexcept MemoryError: print('capped')"))
    assert result.out == "capped\n"


def test_verify_refuses_hostile_bytes(tmp_path):
    paths = written(tmp_path, {name: data for name, (data, _) in HOSTILE_REPLAYS.items()})
    codes = dict(zip(HOSTILE_REPLAYS, spawn(*paths, command=VERIFY).out.split(), strict=True))
    assert codes == {name: code for name, (_, code) in HOSTILE_REPLAYS.items()}


def test_the_command_refuses_hostile_files(tmp_path):
    written(tmp_path, {name: data for name, (data, _) in HOSTILE_FILES.items()})
    result = spawn(
        "verify", "--any-puzzle", "--json", *HOSTILE_FILES, cwd=tmp_path, command=PLURISNAKE
    )
    assert result.status == 1
    for row, (name, (_, code)) in zip(result.rows, HOSTILE_FILES.items(), strict=True):
        # In a file, a value that declares more than the limit may be refused for that alone.
        assert (row["source"], row["code"]) in ((name, code), (name, "too_large"))
        assert 0 < len(row["message"]) < 300


def test_the_command_refuses_gzip_bombs(tmp_path):
    written(tmp_path, {name: gzip_bomb(*parts) for name, parts in BOMBS.items()})
    result = spawn("verify", "--any-puzzle", "--json", *BOMBS, cwd=tmp_path, command=PLURISNAKE)
    last_codes = {row["source"]: row["code"] for row in result.rows}
    assert (result.status, list(last_codes)) == (1, list(BOMBS))
    assert set(last_codes.values()) == {"too_large", "malformed"}


@pytest.mark.parametrize(
    "arguments",
    [["show"], ["export", "out.svg"], ["solve"], ["convert", "out.txt"]],
    ids=lambda arguments: arguments[0],
)
def test_a_command_for_one_replay_does_not_read_through_millions(tmp_path, arguments):
    written(tmp_path, {"bomb": gzip_bomb(b"", GOOD)})
    result = spawn(arguments[0], "bomb", *arguments[1:], cwd=tmp_path, command=PLURISNAKE)
    assert (result.status, "one replay" in result.err) == (2, True), result.err


def test_an_endless_file_is_refused():
    result = spawn("verify", "--any-puzzle", "/dev/zero", "--json", command=PLURISNAKE)
    assert (result.status, result.rows[-1]["code"]) == (1, "malformed")


def test_a_file_larger_than_the_memory_is_streamed(tmp_path):
    padded = with_unknown_key(b"\xc5\xff\xff" + bytes(0xFFFF))
    written(tmp_path, {"large": gzip.compress(padded * 100) * 80})
    assert len(padded) * 8000 > CAPS[resource.RLIMIT_DATA]
    result = spawn("verify", "--any-puzzle", "-q", tmp_path / "large", command=PLURISNAKE)
    assert (result.status, result.err) == (0, "8,000 replays: 8,000 ok, 0 rejected\n")


def test_a_flood_of_tiny_values_stays_within_the_memory(tmp_path):
    written(tmp_path, {"flood": (GOOD + bytes(999)) * 2000})
    script = "import sys, plurisnake as ps; print(ps.load(sys.argv[1], index=1000).score)"
    assert spawn(tmp_path / "flood", command=capped(script)).out.strip().isdigit()


def test_the_costliest_replays_within_the_limits_are_judged(tmp_path):
    many_keys = b"".join(b"\xa5%05x\xc0" % number for number in range(140_000))
    pairs = (140_000 + (GOOD[0] & 0x0F)).to_bytes(4, "big")
    paths = written(
        tmp_path,
        {
            "keys": b"\xdf" + pairs + GOOD[1:] + many_keys,
            "values": with_unknown_key(b"\xdd\x00\x0f\x00\x00" + b"\x80" * 0x0F0000),
            "JSON": GOOD_JSON[:-1] + b"".join(b',"%x_":0' % n for n in range(90_000)) + b"}",
        },
    )
    assert spawn(*paths, command=VERIFY).out.split() == ["ok"] * 3
    for path in paths:
        assert spawn("convert", path, f"{path}.out.msgpack", command=PLURISNAKE).status == 0


ENDLESS_AND_HUGE = {
    "ps.Wipeout(7).play_all(cycle([0, 5]))": "IllegalMove",
    "ps.Snake(7).play_all(repeat([0, 3, 4]))": "IllegalMove",
    "ps.Snake(7).play(chain([1], cycle([3, 4])))": "IllegalMove",
    "ps.Snake(7).play_all(chain([1], cycle([3, 4])) for _ in count())": "IllegalMove",
    "ps.Replay(PUZZLE, repeat(0))": "ReplayError",
    "ps.Replay(PUZZLE, [0], times=count())": "ReplayError",
    "ps.Snake.from_state(ps.Snake(7).state() | {'snakes': repeat(repeat('a1'))})": "ReplayError",
    "ps.verify_many(repeat(b''), expect=ps.ANY_PUZZLE)": "MemoryError",
    "ps.verify_many([b''], expect=repeat(PUZZLE))": "ValueError",
    "ps.WipeoutBatch(range(10**12))": "MemoryError",
    "ps.SnakeBatch(numpy.zeros(3 * 10**6, int))": "MemoryError",
    "ps.SnakeBatch([7]).take(numpy.zeros(3 * 10**6, int))": "MemoryError",
}


def test_endless_iterators_and_huge_batches_raise():
    script = f"""
from itertools import chain, count, cycle, repeat
import numpy, plurisnake as ps
PUZZLE = ps.Puzzle("wipeout", seed=7)
for call in {list(ENDLESS_AND_HUGE)}:
    try:
        eval(call)
    except Exception as error:
        print(type(error).__name__)
"""
    result = spawn(command=capped(script), env={"OPENBLAS_NUM_THREADS": "1"})
    assert result.out.split() == list(ENDLESS_AND_HUGE.values()), result.err
