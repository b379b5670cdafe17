"""The Python interface of puzzles, replays and verdicts."""

import copy
import json
import pickle
import zlib

import msgpack
import pytest

import plurisnake as ps
from tests.support.games import GAMES, random_game, random_replay
from tests.support.model.encoders import pack
from tests.support.model.wire import Ext, Map, Str

PUZZLE = ps.Puzzle("wipeout", seed=7)


@pytest.fixture(params=GAMES)
def replay(request):
    return random_replay(request.param, 7, timed=True, player="ada", ticket="t", meta={"v": [1]})


def packed(replay, **changes):
    return msgpack.packb(msgpack.unpackb(replay.to_bytes()) | changes)


def test_a_puzzle_is_its_game_board_and_option():
    same = [PUZZLE, ps.Puzzle("wipeout", board=PUZZLE.board), ps.Wipeout(seed=7).puzzle]
    others = [
        ps.Puzzle("wipeout", seed=8),
        ps.Puzzle("wipeout", seed=7, move_limit=99),
        ps.Puzzle("snake", seed=7),
        ps.Puzzle("snake", seed=7, crossing=True),
    ]
    assert len(set(same)) == len({puzzle.id for puzzle in same}) == 1
    assert len({*same, *others}) == len({puzzle.id for puzzle in same + others}) == 5
    assert PUZZLE != "wipeout"


def test_a_puzzle_is_restored_from_its_keys(replay):
    keys = replay.puzzle.to_dict()
    assert ps.Puzzle(**keys) == replay.puzzle
    assert keys.items() <= msgpack.unpackb(replay.to_bytes()).items()


@pytest.mark.parametrize(
    ("keys", "code", "named"),
    [
        ({"game": "chess", "seed": 1}, "unsupported", "chess"),
        ({"game": "snake", "seed": 1, "rules": 3}, "unsupported", "rules"),
        ({"game": "snake"}, "malformed", "^the puzzle has no seed or board$"),
        ({"game": "snake", "board": "x" * 2**20}, "too_large", "^the puzzle is over 1 MiB$"),
        ({"game": "snake", "seed": -1}, "malformed", "seed"),
        ({"game": "snake", "board": "rr"}, "bad_board", "board"),
    ],
)
def test_a_bad_puzzle_is_refused_as_a_replay_would_be(keys, code, named):
    with pytest.raises(ps.ReplayError, match=named) as raised:
        ps.Puzzle(**keys)
    assert raised.value.code == code
    assert "replay" not in str(raised.value)


def test_a_replay_holds_what_it_was_given(replay):
    game = random_game(replay.game, 7)
    assert (replay.puzzle, replay.moves, replay.score) == (game.puzzle, game.moves, game.score)
    assert (replay.player, replay.ticket, replay.meta) == ("ada", "t", {"v": [1]})
    assert len(replay.times) == len(replay.checks) == len(replay.moves)


def test_a_replay_cannot_be_changed(replay):
    data = replay.to_bytes()
    with pytest.raises(AttributeError):
        replay.score = 1
    replay.moves.clear()
    replay.meta.clear()
    assert replay.replace(player="bo").player == "bo"
    assert replay.to_bytes() == data


@pytest.mark.parametrize(
    "fields",
    [
        {"times": [1, 2]},
        {"times": [-1]},
        {"checks": [2**32]},
        {"score": -1},
        {"meta": {"when": object()}},
        {"meta": {"big": 2**64}},
        {"meta": {"pad": "x" * 2**20}},
        {"player": "\ud800"},
    ],
    ids=lambda fields: ascii(fields)[:30],
)
def test_no_replay_is_written_that_could_not_be_read(fields):
    with pytest.raises((TypeError, ValueError)):
        ps.Replay(PUZZLE, ["3R"], **fields).to_bytes()


def test_meta_that_holds_itself_is_refused():
    meta = {}
    meta["again"] = meta
    with pytest.raises(ValueError, match="meta"):
        ps.Replay(PUZZLE, meta=meta)


def test_the_meta_of_any_accepted_replay_can_be_read():
    odd_values = [Ext(b"\xff\x00"), Ext(b"\xfe\x00"), Str(b"\xff"), Map([([1], 2), ({}, 3)])]
    fields = msgpack.unpackb(ps.Replay(PUZZLE).to_bytes()) | {"meta": {"odd": odd_values}}
    assert len(ps.verify(pack(fields), expect=ps.ANY_PUZZLE).replay.meta["odd"]) == len(odd_values)


def test_the_writer_orders_known_keys_and_keeps_unknown_ones_after_them():
    loose = {"zebra": 1, "Moves": ["3r"], "apple": [2], "seed": 7.0, "GAME": "Wipeout"}
    data = msgpack.packb(loose | {"version": 1, "score": None, "format": "plurisnake-replay"})
    assert list(msgpack.unpackb(ps.Replay.from_bytes(data).to_bytes()).items()) == [
        *[("format", "plurisnake-replay"), ("version", 1), ("game", "wipeout"), ("rules", 1)],
        *[("seed", 7), ("move_limit", 100), ("moves", [5]), ("zebra", 1), ("apple", [2])],
    ]


def test_the_writer_shortens_meta_and_unknown_values_too():
    wide_one, wide_array = b"\xd3" + (1).to_bytes(8, "big"), b"\xdd\x00\x00\x00\x01"
    wide = {b"\xa4wide": wide_array + wide_one}
    data = packed(ps.Replay(PUZZLE), meta={"a": "wide"}, other="wide")
    for placeholder, spelling in wide.items():
        data = data.replace(placeholder, spelling)
    assert ps.Replay.from_bytes(data).to_bytes() == packed(
        ps.Replay(PUZZLE), meta={"a": [1]}, other=[1]
    )


@pytest.mark.parametrize("value", [b"\x00", float("nan"), msgpack.ExtType(5, b"x"), {1: 2}])
@pytest.mark.parametrize("key", ["meta", "extra"])
def test_a_form_that_cannot_hold_a_value_names_its_key(key, value):
    replay = ps.Replay.from_bytes(packed(ps.Replay(PUZZLE), **{key: {"inner": value}}))
    for write in (replay.to_json, replay.to_text):
        with pytest.raises(ValueError, match=key):
            write()


def test_a_form_in_which_the_replay_would_be_too_large_is_refused():
    replay = ps.Replay(PUZZLE, meta={"flags": [False] * 300_000})
    assert ps.verify(replay.to_bytes(), expect=ps.ANY_PUZZLE).ok
    for write in (replay.to_json, replay.to_text):
        with pytest.raises(ValueError, match="MiB"):
            write()


def test_frames_follow_the_game_and_are_lazy(replay):
    frames = replay.frames()
    game = replay.puzzle.start()
    assert next(frames)["board"] == game.board
    for frame, move in zip(frames, replay.moves, strict=True):
        game.play(move)
        assert (frame["board"], frame["score"]) == (game.board, game.score)
        assert (frame["move"], frame["check"]) == (
            ps.move_text(move),
            zlib.crc32(game.position_bytes()),
        )


def test_frames_end_before_an_illegal_move():
    replay = ps.Replay(ps.Puzzle("snake", seed=7), ["d1+e1", "a1+g7", "e1-f1"])
    assert [frame["number"] for frame in replay.frames()] == [0, 1]


def test_a_nearer_tile_is_larger_and_equal_distances_are_equal():
    for seed in range(20):
        cells = list(random_replay("wipeout", seed).frames())[-1]["cells"]
        for gate, centre in ((i, cell) for i, cell in enumerate(cells) if cell and cell["gate"]):
            sizes = {
                ((i // 6 - gate // 6) ** 2 + (i % 6 - gate % 6) ** 2, cell["size"])
                for i, cell in enumerate(cells)
                if cell and cell["colour"] == centre["colour"]
            }
            nearest_first = [size for _, size in sorted(sizes)]
            assert len(dict(sizes)) == len(sizes)
            assert nearest_first == sorted(set(nearest_first), reverse=True)


def test_the_fingerprint_covers_puzzle_and_moves_alone(replay):
    typed = ps.Puzzle(replay.game, board=replay.puzzle.board)
    bare = ps.Replay(typed, map(ps.move_text, replay.moves))
    assert (
        ps.verify(bare, expect=ps.ANY_PUZZLE).fingerprint
        == ps.verify(replay, expect=ps.ANY_PUZZLE).fingerprint
        == replay.fingerprint
    )
    assert ps.Replay(typed, replay.moves[:-1]).fingerprint != replay.fingerprint
    assert ps.Replay(ps.Puzzle(replay.game, seed=8), replay.moves).fingerprint != replay.fingerprint


def test_the_fingerprint_tells_where_one_move_ends():
    puzzle = ps.Puzzle("snake", seed=7)
    one, two = ps.Replay(puzzle, [[0, 3, 0, 4]]), ps.Replay(puzzle, [[0, 3], [0, 4]])
    assert one.fingerprint != two.fingerprint


def test_values_pickle_compare_and_show_themselves(replay):
    rejected = ps.verify(replay.replace(score=1), expect=ps.ANY_PUZZLE)
    for value in (
        replay.puzzle,
        replay,
        ps.verify(replay, expect=ps.ANY_PUZZLE),
        rejected,
        ps.verify(b"junk", expect=ps.ANY_PUZZLE),
    ):
        for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
            assert (twin, repr(twin)) == (value, repr(value))
        assert type(value).__name__ in repr(value)
        assert "0x" not in repr(value).partition("message")[0]
    assert rejected != ps.verify(replay, expect=ps.ANY_PUZZLE)
    assert len({replay, pickle.loads(pickle.dumps(replay)), replay.replace(player="bo")}) == 2


def test_errors_are_value_errors_that_pickle_with_their_fields():
    with pytest.raises(ValueError) as illegal:
        ps.Snake(seed=7).play("a1+g7")
    with pytest.raises(ValueError) as unreadable:
        ps.Replay.from_bytes(b"")
    first, second = pickle.loads(pickle.dumps([illegal.value, unreadable.value]))
    assert (type(first), first.rule, first.cell) == (ps.IllegalMove, "not_adjacent", "g7")
    assert (type(second), second.code) == (ps.ReplayError, "malformed")
    assert str(first) == str(illegal.value)


def test_a_verdict_is_plain_data_too(replay):
    verdict = ps.verify(replay, expect=ps.ANY_PUZZLE)
    fields = json.loads(json.dumps(verdict.to_dict()))
    for name in ("ok", "code", "score", "move", "rule", "cell", "message", "fingerprint"):
        assert fields[name] == getattr(verdict, name)
    assert ps.Puzzle(**fields["puzzle"]) == verdict.puzzle


def test_a_wipeout_verdict_gives_the_parts_of_its_score():
    game = random_game("wipeout", 7)
    verdict = ps.verify(game.replay(), expect=ps.ANY_PUZZLE)
    assert (verdict.empty, verdict.moves_left) == (game.empty, game.moves_left)
    assert ps.verify(random_replay("snake", 7), expect=ps.ANY_PUZZLE).empty is None
