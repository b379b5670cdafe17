"""Every line of the conformance vectors, through Python."""

import json
import zlib

import msgpack
import pytest

import plurisnake as ps
from tests.support.model import Outcome
from tests.support.paths import vectors

each_deal = pytest.mark.parametrize("vector", vectors("deals"), ids=lambda vector: vector["seed"])
each_game = pytest.mark.parametrize("vector", vectors("games"))
each_verdict = pytest.mark.parametrize(
    "vector", vectors("verdicts") + vectors("verdicts-rules-2"), ids=lambda v: v["name"]
)
LOADING_CODES = ("too_large", "malformed", "unsupported", "bad_board")


@each_deal
def test_a_seed_deals_its_boards(vector):
    assert ps.Wipeout(seed=vector["seed"]).board == vector["wipeout"]
    assert ps.Snake(seed=vector["seed"]).board == vector["snake"]


@each_deal
def test_swipes_reach_so_many_positions(vector):
    games = [ps.Wipeout(seed=vector["seed"])]
    counts = []
    for depth in range(1, 5):
        reached = {}
        for game in games:
            for code in game.legal_moves():
                game.play(code)
                reached[game.position_bytes()] = game.copy() if depth < 4 else None
                game.undo()
        games = reached.values()
        counts.append(len(reached))
    assert counts == vector["wipeout_positions"]


@each_deal
def test_so_many_links_are_legal_at_the_start(vector):
    assert len(ps.Snake(seed=vector["seed"]).links()) == vector["snake_links"]


@each_game
def test_a_game_passes_through_its_positions(vector):
    fields = vector["replay"]
    game = ps.Replay.from_bytes(bytes.fromhex(vector["msgpack"])).puzzle.start()
    for text, check in zip(vector["move_text"].split(), fields.get("checks", []), strict=True):
        game.play(text)
        assert zlib.crc32(game.position_bytes()) == check
    assert game.moves == fields["moves"]
    assert " ".join(map(ps.move_text, game.moves)) == vector["move_text"]
    assert game.board == vector["final_board"]
    assert game.position_bytes().hex() == vector["final_bytes"]
    assert game.score == fields["score"]


@each_game
def test_a_game_is_written_canonically(vector):
    canonical = bytes.fromhex(vector["msgpack"])
    backwards = dict(reversed(vector["replay"].items()))
    for data in (canonical, msgpack.packb(backwards), json.dumps(backwards).encode()):
        assert Outcome.of(ps.verify(data, expect=ps.ANY_PUZZLE)) == Outcome(
            "ok", vector["replay"]["score"]
        )
        assert ps.Replay.from_bytes(data).to_bytes() == canonical


@each_verdict
def test_bytes_get_their_verdict(vector):
    data = bytes.fromhex(vector["msgpack"])
    wanted = Outcome(*(vector[field] for field in Outcome._fields))
    verdict = ps.verify(data, expect=ps.ANY_PUZZLE)
    assert Outcome.of(verdict) == wanted
    assert verdict.ok is bool(verdict) is (wanted.code == "ok")
    assert verdict.message.isprintable()
    assert ps.verify_many([data], expect=ps.ANY_PUZZLE) == [verdict]


@each_verdict
def test_bytes_load_unless_they_are_no_replay(vector):
    data = bytes.fromhex(vector["msgpack"])
    if vector["code"] in LOADING_CODES:
        with pytest.raises(ps.ReplayError) as raised:
            ps.Replay.from_bytes(data)
        assert raised.value.code == vector["code"]
    else:
        replay = ps.Replay.from_bytes(data)
        wanted = Outcome.of(ps.verify(data, expect=ps.ANY_PUZZLE))
        assert (
            Outcome.of(ps.verify(replay, expect=ps.ANY_PUZZLE))
            == Outcome.of(ps.verify(replay.to_bytes(), expect=ps.ANY_PUZZLE))
            == wanted
        )
