"""`verify` and `verify_many`: what they take, and what their messages say."""

import array
import base64
import gc
import gzip
import inspect
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import msgpack
import pytest

import plurisnake as ps
from tests.support.games import STRIPED_BOARD, STRIPED_MOVES, random_replay

MIB = 1 << 20
REPLAY = random_replay("wipeout", 7)
DATA = REPLAY.to_bytes()
FIELDS = msgpack.unpackb(DATA)
MANY = [random_replay("wipeout", seed, moves=5).to_bytes() for seed in range(3000)]


def every_other_byte(data):
    return memoryview(bytes(byte for pair in zip(data, data, strict=True) for byte in pair))[::2]


@pytest.mark.parametrize(
    "wrap",
    [bytearray, memoryview, every_other_byte, lambda data: array.array("b", data)],
    ids=["bytearray", "memoryview", "strided", "signed array"],
)
def test_any_bytes_like_object_is_taken(wrap):
    assert (
        ps.verify(wrap(DATA), expect=ps.ANY_PUZZLE)
        == ps.verify_many([wrap(DATA)], expect=ps.ANY_PUZZLE)[0]
        == ps.verify(DATA, expect=ps.ANY_PUZZLE)
    )
    assert ps.Replay.from_bytes(wrap(DATA)) == REPLAY


def test_a_verdict_does_not_change_with_its_buffer():
    buffer = bytearray(DATA)
    verdict = ps.verify(buffer, expect=ps.ANY_PUZZLE)
    buffer[:] = bytes(len(buffer))
    assert (verdict.replay, verdict.fingerprint) == (REPLAY, REPLAY.fingerprint)


@pytest.mark.parametrize("data", [None, 7, "game.msgpack", FIELDS, [DATA]], ids=type)
def test_what_is_not_bytes_is_a_type_error(data):
    with pytest.raises(TypeError):
        ps.verify(data, expect=ps.ANY_PUZZLE)


@pytest.mark.parametrize("expect", [None, "wipeout", {"game": "wipeout", "seed": 7}, [None]])
def test_a_failed_look_up_does_not_skip_the_check(expect):
    with pytest.raises(TypeError):
        ps.verify(DATA, expect=expect)
    with pytest.raises(TypeError):
        ps.verify_many([DATA], expect=expect)
    with pytest.raises(TypeError):
        ps.verify_file("never opened", expect=expect)


@pytest.mark.parametrize("call", [ps.verify, ps.verify_many, ps.verify_file, ps.read_table])
def test_the_caller_must_say_which_puzzle_it_expects(call):
    with pytest.raises(TypeError, match=r"expect=Puzzle\(.*expect=plurisnake.ANY_PUZZLE"):
        call([])
    assert inspect.signature(call).parameters["expect"].default is inspect.Parameter.empty


def test_any_puzzle_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(ps.ANY_PUZZLE)) is ps.ANY_PUZZLE


def test_an_easy_board_of_ones_own_is_the_wrong_puzzle():
    easy = ps.Replay(ps.Puzzle("snake", board=STRIPED_BOARD), STRIPED_MOVES, score=49)
    assert "not checked" in ps.verify(easy, expect=ps.ANY_PUZZLE).message
    assert "not checked" not in ps.verify(easy, expect=easy.puzzle).message
    verdict = ps.verify(easy, expect=ps.Puzzle("snake", seed=7))
    assert (verdict.code, verdict.score) == ("wrong_puzzle", None)


def test_an_illegal_move_is_named_with_its_cell_and_cause():
    puzzle = ps.Puzzle("snake", board=STRIPED_BOARD)
    verdict = ps.verify(ps.Replay(puzzle, ["a5+b5", "a6+b6", "b5-c5-b6"]), expect=puzzle)
    assert (verdict.move, verdict.rule, verdict.cell) == (3, "not_loose", "b6")
    assert verdict.message == "move 3 (b5-c5-b6): b6 is under the blue snake"


def test_a_mismatch_names_assumed_defaults_and_ignored_keys():
    fields = {key: value for key, value in FIELDS.items() if key != "move_limit"}
    verdict = ps.verify(
        msgpack.packb(fields | {"maxMoves": 50, "score": REPLAY.score - 50}), expect=ps.ANY_PUZZLE
    )
    assert verdict.code == "score_mismatch"
    for word in ("maxMoves", "move_limit", "100", str(REPLAY.score), str(REPLAY.score - 50)):
        assert word in verdict.message


def test_nothing_is_assumed_of_a_replay_that_was_never_written():
    replay, expect = ps.Wipeout(1, move_limit=50).replay(), ps.Puzzle("wipeout", seed=1)
    message = ps.verify(replay, expect=expect).message
    assert "but the expected puzzle has" in message
    assert "assumed" not in message
    assert message == ps.verify(replay.to_bytes(), expect=expect).message


@pytest.mark.parametrize(
    ("data", "hint"),
    [
        (msgpack.packb(list(FIELDS.values())), "to_vec_named"),
        (msgpack.packb(dict(enumerate(FIELDS.values()))), "integer keys"),
        (b"\xd4\x72\x40" + msgpack.packb(list(FIELDS)), "useRecords"),
        (msgpack.packb(msgpack.ExtType(99, b"packed")), "LZ4"),
        (msgpack.packb([msgpack.ExtType(98, b"\x10"), b"packed"]), "LZ4"),
        (base64.b64encode(DATA), "base64"),
        (base64.encodebytes(DATA), "base64"),
        (gzip.compress(DATA), "gzip"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_encoding_is_named(data, hint):
    verdict = ps.verify(data, expect=ps.ANY_PUZZLE)
    assert verdict.code == "malformed"
    assert hint.lower() in verdict.message.lower()


@pytest.mark.parametrize("key", ["game", "format", "board", "moves", "unknown"])
def test_a_message_is_short_and_printable_whatever_the_replay_holds(key):
    hostile = "\x1b[2J\x9b\n\u202e" * 10_000
    change = {"moves": {key: [hostile]}, "unknown": {hostile: 1}}.get(key, {key: hostile})
    message = ps.verify(msgpack.packb(FIELDS | {"score": 1} | change), expect=ps.ANY_PUZZLE).message
    assert message.isprintable()
    assert len(message) < 1000


@pytest.mark.parametrize(("size", "code"), [(MIB, "ok"), (MIB + 1, "too_large")])
def test_a_replay_has_at_most_one_mib(size, code):
    overhead = len(msgpack.packb(FIELDS | {"pad": bytes(100_000)})) - 100_000
    assert (
        ps.verify(
            msgpack.packb(FIELDS | {"pad": bytes(size - overhead)}), expect=ps.ANY_PUZZLE
        ).code
        == code
    )
    assert ps.verify(REPLAY.to_json().encode().ljust(size), expect=ps.ANY_PUZZLE).code == code


@pytest.mark.parametrize("threads", [None, 1, 2, 5])
def test_verify_many_keeps_the_order(threads):
    replays = [*MANY[:1000], b"junk", REPLAY, *MANY[1000:]]
    assert ps.verify_many(iter(replays), expect=ps.ANY_PUZZLE, threads=threads) == [
        ps.verify(r, expect=ps.ANY_PUZZLE) for r in replays
    ]
    assert ps.verify_many([], expect=ps.ANY_PUZZLE, threads=threads) == []


def test_verify_many_expects_one_puzzle_or_one_for_each():
    puzzles = [ps.Puzzle("wipeout", seed=seed) for seed in (0, 9, 2)]
    one = ps.verify_many(MANY[:3], expect=puzzles[0])
    each = ps.verify_many(MANY[:3], expect=puzzles)
    assert [verdict.code for verdict in one] == ["ok", "wrong_puzzle", "wrong_puzzle"]
    assert [verdict.code for verdict in each] == ["ok", "wrong_puzzle", "ok"]
    for count in (2, 4):
        with pytest.raises(ValueError, match="3"):
            ps.verify_many(MANY[:count], expect=puzzles)


def test_verify_many_pairs_each_replay_with_its_puzzle_in_a_long_list():
    right, wrong = (
        ps.verify(MANY[0], expect=ps.ANY_PUZZLE).puzzle,
        ps.verify(MANY[1], expect=ps.ANY_PUZZLE).puzzle,
    )
    puzzles = [wrong if index % 7 == 0 else right for index in range(70_000)]
    verdicts = ps.verify_many([MANY[0]] * len(puzzles), expect=puzzles, threads=2)
    assert [verdict.ok for verdict in verdicts] == [puzzle is right for puzzle in puzzles]


def test_verify_many_gives_the_collector_no_work_and_frees_its_input():
    data = bytes(bytearray(DATA))
    references = sys.getrefcount(data)
    verdicts = ps.verify_many([data] * 1000, expect=ps.ANY_PUZZLE)
    assert not any(map(gc.is_tracked, verdicts))
    del verdicts
    assert sys.getrefcount(data) == references


@pytest.mark.parametrize("threads", [0, -1])
def test_verify_many_needs_a_thread(threads):
    with pytest.raises(ValueError, match="threads"):
        ps.verify_many([DATA], expect=ps.ANY_PUZZLE, threads=threads)


def count_accepted(_=None):
    return sum(map(bool, ps.verify_many(MANY, expect=ps.ANY_PUZZLE, threads=2)))


def test_verify_many_may_be_called_from_many_threads():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(count_accepted, range(8))) == {len(MANY)}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_verify_many_works_after_a_fork():
    assert count_accepted() == len(MANY)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(count_accepted() != len(MANY))
    )
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


def test_importing_and_verifying_load_next_to_nothing():
    script = f"""
import sys
sys.path[:0] = {sys.path!r}
before = set(sys.modules)
import plurisnake
assert plurisnake.verify({DATA!r}, expect=plurisnake.ANY_PUZZLE).ok
print(*sorted(set(sys.modules) - before))
"""
    done = subprocess.run([sys.executable, "-S", "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["plurisnake", "plurisnake._native"], done.stderr


def test_every_public_name_loads_and_no_other():
    assert all(hasattr(ps, name) for name in ps.__all__)
    assert not hasattr(ps, "no_such_name")
