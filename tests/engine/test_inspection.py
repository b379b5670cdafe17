"""Looking at games and replays: cells, legality, frames, earlier positions and score curves."""

import copy
import json
import pickle
import random

import numpy as np
import pytest

import plurisnake as ps
from plurisnake._native import play_json
from tests.support import model
from tests.support.games import GAMES, STRIPED_BOARD, STRIPED_MOVES, each_variant, random_replay
from tests.support.model.play import legal_move, risky_move
from tests.support.paths import REPLAYS

SEEDS = 6
ATTEMPTS = 60


def cells_of(plain):
    if isinstance(plain, model.Wipeout):
        return [
            piece and (piece[0], ("square", "circle")[piece[1]], cell in plain.gates)
            for cell, piece in enumerate(plain.cells)
        ]
    linked = [plain.snake_at(cell) is not None for cell in range(49)]
    return list(zip(plain.squares, plain.circles, linked, strict=True))


def attempt(plain, chance):
    if isinstance(plain, model.Wipeout):
        return chance.randrange(24)
    return (chance.random() < 0.5 and legal_move(plain, chance)) or risky_move(plain, chance)


def played_beside_the_model(name, options):
    """Each game with the model's position at the start and after each move."""
    chance = random.Random(f"{name}{options}")
    for _ in range(SEEDS):
        seed = chance.randrange(2**53)
        if name == "wipeout":
            options = options | {"move_limit": chance.randrange(1, ATTEMPTS)}
        game = ps.Puzzle(name, seed=seed, **options).start()
        history = [getattr(model, name.title()).deal(seed, **options)]
        for _ in range(ATTEMPTS):
            plain = copy.deepcopy(history[-1])
            move = attempt(plain, chance)
            try:
                plain.play(move)
            except model.Illegal:
                assert not game.is_legal(move)
            else:
                assert game.is_legal(move)
                assert game.is_legal(ps.move_text(move))
                game.play(move)
                history.append(plain)
        assert 1 < len(history) <= ATTEMPTS, "some attempts are legal, and some are not"
        yield game, history


@each_variant
def test_every_call_agrees_with_the_model(name, options):
    for game, history in played_beside_the_model(name, options):
        replay = game.replay()
        assert replay.scores() == [plain.score for plain in history]
        for n, (plain, frame) in enumerate(zip(history, replay.frames(), strict=True)):
            then, cells = replay.game_at(n), cells_of(plain)
            assert list(then) == [then[cell] for cell in range(len(cells))] == cells
            assert then.frame == frame
            assert (frame["number"], frame["board"]) == (n, plain.board)
            assert (frame["score"], frame["over"]) == (plain.score, plain.over)
            then.play_all(replay.moves[n:])
            assert then == game


def test_a_cell_has_a_name_and_named_attributes():
    wipeout, snake = ps.Wipeout(seed=7), ps.Snake(seed=7)
    wipeout.play("4R")
    snake.play("d1+e1")
    assert wipeout["b1"] == ps.WipeoutCell(colour=0, shape="circle", gate=True)
    assert wipeout["C1"] == wipeout[np.int64(2)] == (5, "circle", False)
    assert wipeout["d4"] is None
    assert snake["d1"] == ps.SnakeCell(square=None, circle=2, linked=True)
    assert pickle.loads(pickle.dumps(snake["g7"])) == snake[48]


@pytest.mark.parametrize(
    ("cell", "error", "message"),
    [
        ("g1", KeyError, "'g1' is not a cell from a1 to f6"),
        ("\ud800", KeyError, "is not a cell"),
        (36, IndexError, "from 0 to 35, not 36"),
        (-1, IndexError, "from 0 to 35, not -1"),
        (2**64, IndexError, "from 0 to 35"),
        ((0, 1), TypeError, "a name such as 'd1' or an index, not tuple"),
        (True, TypeError, "not bool"),
    ],
    ids=ascii,
)
def test_what_is_no_cell_is_refused(cell, error, message):
    with pytest.raises(error, match=message):
        ps.Wipeout(seed=7)[cell]


def test_what_is_no_move_is_not_legal_and_a_wrong_type_is_an_error():
    wipeout, snake = ps.Wipeout(seed=7), ps.Snake(seed=7)
    assert not any(map(wipeout.is_legal, ["", "7R", "d1+e1", 24, -1]))
    assert not any(map(snake.is_legal, ["", "3R", "d1+h1", [], [2, 3, 4], [0, 3, 49]]))
    for game in (wipeout, snake):
        with pytest.raises(TypeError):
            game.is_legal(None)


def test_no_move_is_legal_on_a_cleared_board():
    game = ps.Snake(board=STRIPED_BOARD)
    game.play_all([*STRIPED_MOVES[:-1], "a7+b7+c7+d7+e7+f7", "f7-g7"])
    assert game.score == 49
    assert not game.is_legal("b7-a7")


def test_game_at_counts_from_either_end():
    replay = random_replay("wipeout", 7, moves=5)
    assert replay.game_at(-1) == replay.game_at(5)
    assert replay.game_at(-6) == replay.game_at(0) == replay.puzzle.start()
    for n in (6, -7, 2**70):
        with pytest.raises(IndexError, match="the replay has 5"):
            replay.game_at(n)


def test_a_replay_can_be_studied_up_to_its_illegal_move():
    replay = ps.load(REPLAYS / "rejected" / "illegal_move.msgpack")
    assert replay.scores() == [frame["score"] for frame in replay.frames()]
    assert len(replay.scores()) == 10
    assert not replay.game_at(9).is_legal(replay.moves[9])
    with pytest.raises(ps.IllegalMove) as raised:
        replay.game_at(10)
    assert (raised.value.move, raised.value.rule) == (10, "not_loose")


@pytest.mark.parametrize("name", GAMES)
def test_frames_are_those_that_other_hosts_get_and_share_nothing(name):
    def spoil(value):
        if isinstance(value, dict | list):
            for item in value.values() if isinstance(value, dict) else value:
                spoil(item)
            value.clear()

    replay = random_replay(name, 3)
    as_json = json.loads(play_json(replay.puzzle, replay.moves))["frames"]
    for frame, wanted in zip(replay.frames(), as_json, strict=True):
        assert json.dumps(frame) == json.dumps(wanted)
        spoil(frame)
