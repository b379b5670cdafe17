"""What holds for every game and every replay."""

import json
import math
import pickle
from collections import Counter
from fractions import Fraction

import msgpack
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import plurisnake as ps
from tests.support.games import VARIANTS, random_game, random_replay
from tests.support.model import Outcome
from tests.support.model.options import combinations

MAX_INTEGER = 2**53 - 1
seeds = st.integers(0, MAX_INTEGER)
swipes = st.integers(0, 23)


@st.composite
def random_games(draw, name, most_moves):
    options = draw(st.sampled_from(combinations(name)))
    return random_game(name, draw(seeds), draw(st.integers(0, most_moves)), **options)


wipeouts, snakes = random_games("wipeout", 90), random_games("snake", 60)
games = wipeouts | snakes

# Text that the text form might take for something else.
awkward_text = st.text() | st.sampled_from(
    ["", " ada ", "007", "1e3", "null", "true", '"ada"', "[1]", "# ada", "a: b", "a\nscore: 1", "{"]
)
json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats(allow_nan=False, allow_infinity=False)
    | awkward_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(awkward_text, inner, max_size=3),
    max_leaves=8,
)
replays = st.builds(
    lambda variant, *rest, **fields: random_replay(variant[0], *rest, options=variant[1], **fields),
    st.sampled_from(VARIANTS),
    seeds,
    st.integers(0, 40),
    timed=st.booleans(),
    player=st.none() | awkward_text,
    ticket=st.none() | awkward_text,
    meta=st.none() | st.dictionaries(awkward_text, json_values, max_size=3),
)


@given(wipeouts, swipes)
def test_the_opposite_swipe_restores_the_board_at_the_cost_of_two_moves(game, code):
    board, score = game.board, game.score
    game.play_all([code, code ^ 1])
    assert (game.board, game.score) == (board, score - 2)


@given(wipeouts)
def test_gates_keep_their_places_and_colours(game):
    def gates(board):
        return [
            (i, cell[1]) for i, cell in enumerate(board.replace("/", " ").split()) if "[" in cell
        ]

    assert gates(game.board) == gates(game.puzzle.board)
    assert len(gates(game.board)) == 6


@given(wipeouts)
def test_the_score_is_the_rounded_percentage_and_the_moves_left(game):
    assert game.empty == game.board.count("..")
    rounded = round if game.puzzle.rounding == "nearest" else math.floor
    percentage = Fraction(100 * game.empty, 30)
    points = rounded(percentage) * 1000 if game.puzzle.whole_percent else rounded(percentage * 1000)
    assert game.score == points + 100 - len(game.moves)


@given(snakes)
def test_circles_keep_their_counts_and_squares_their_places(game):
    now, start = game.position_bytes(), game.puzzle.start().position_bytes()
    assert Counter(now[49:98]) == dict.fromkeys(range(7), 7)
    assert all(square in (255, was) for square, was in zip(now[:49], start, strict=False))
    assert game.score == now[:49].count(255)


@given(snakes)
def test_energy_adds_up(game):
    earned = sum(len(cells) - 1 for kind, *cells in game.moves if kind == 0)
    spent = sum(kind for kind, *_ in game.moves)
    assert game.energy == game.position_bytes()[-1] == earned - spent


@given(games)
def test_undo_walks_back_through_every_position(game):
    while game.moves:
        game.undo()
        again = game.puzzle.start()
        again.play_all(game.moves)
        assert (game, game.key(), game.score) == (again, again.key(), again.score)


@given(games)
def test_a_state_restores_the_position_through_json(game):
    restored = type(game).from_state(json.loads(json.dumps(game.state())))
    assert (restored.key(), restored.score) == (game.key(), game.score)
    assert restored.position_bytes() == game.position_bytes()


@given(games)
def test_a_pickle_keeps_the_rules(game):
    for value in (game, game.puzzle, game.replay(), type(game).from_state(game.state())):
        assert pickle.loads(pickle.dumps(value)) == value


@given(games)
def test_every_recorded_game_verifies(game):
    recorder = ps.Recorder(game.puzzle.start())
    for move in game.moves:
        recorder.play(move)
    for replay in (game.replay(), recorder.replay()):
        verdict = ps.verify(replay.to_bytes(), expect=game.puzzle)
        assert Outcome.of(verdict) == Outcome("ok", game.score)


@given(games, st.integers(0, MAX_INTEGER) | st.integers(0, 100), st.sampled_from([0, 1, 2**32]))
def test_a_changed_claim_never_verifies(game, claim, nudge):
    claim = game.score + nudge if nudge else claim
    assume(claim != game.score)
    forged = msgpack.packb(msgpack.unpackb(game.replay().to_bytes()) | {"score": claim})
    assert Outcome.of(ps.verify(forged, expect=ps.ANY_PUZZLE)) == Outcome(
        "score_mismatch", game.score
    )


@given(replays)
def test_every_conversion_round_trips(replay):
    data = replay.to_bytes()
    assert ps.Replay.from_bytes(data) == replay
    assert ps.Replay.from_bytes(replay.to_json().encode()).to_bytes() == data
    assert ps.Replay.from_text(replay.to_text()).to_bytes() == data


@given(replays)
def test_plain_libraries_read_what_we_write_and_write_what_we_read(replay):
    fields = msgpack.unpackb(replay.to_bytes())
    assert fields == json.loads(replay.to_json())
    assert (fields["moves"], fields.get("meta") or None) == (replay.moves, replay.meta or None)
    assert msgpack.packb(fields) == replay.to_bytes()
    assert ps.verify(json.dumps(fields, indent=2).encode(), expect=ps.ANY_PUZZLE).ok


@given(st.binary() | st.text().map(lambda text: f"{{{text}".encode()))
def test_any_bytes_get_a_verdict(data):
    assert ps.verify(data, expect=ps.ANY_PUZZLE).code in ("malformed", "too_large")


@given(st.text(), st.sampled_from([ps.Wipeout, ps.Snake]))
def test_any_text_is_a_clear_refusal_as_a_board(text, kind):
    with pytest.raises(ps.ReplayError):
        kind(board=text)
