"""`WipeoutBatch` and `SnakeBatch`, held to the plain model and the documented observations."""

import copy
import random

import numpy as np
import pytest

import plurisnake as ps
from tests.support import model
from tests.support.games import each_reading_of
from tests.support.model.snake import LINK, SLIDE

LIFT, STOP = 49, 50
each_kind = pytest.mark.parametrize("kind", [ps.WipeoutBatch, ps.SnakeBatch])


def wipeout_observation(plain):
    cells = [
        12 if byte == 255 else byte + 13 * (cell in plain.gates)
        for cell, byte in enumerate(plain.position_bytes())
    ]
    return [*cells, plain.moves_left]


@pytest.mark.parametrize("games", [1, 3, 64, 67])
@each_reading_of("wipeout")
def test_a_wipeout_batch_plays_as_the_model(games, options):
    chance = np.random.default_rng(games)
    seeds = chance.integers(2**53, size=games)
    batch = ps.WipeoutBatch(seeds, move_limit=30, **options)
    plains = [model.Wipeout.deal(int(seed), move_limit=30, **options) for seed in seeds]
    for _ in range(32):
        codes = chance.integers(24, size=games)
        batch.step(codes)
        for plain, code in zip(plains, codes, strict=True):
            if not plain.over:
                plain.play(int(code))
        assert batch.observations.tolist() == [*map(wipeout_observation, plains)]
        assert batch.scores.tolist() == [plain.score for plain in plains]
        assert batch.done.tolist() == [plain.over for plain in plains]
    assert [
        ps.verify(batch.replay(i), expect=ps.ANY_PUZZLE).score for i in range(games)
    ] == batch.scores.tolist()


class Finger:
    """Touches on the model: a cell is allowed when it begins or continues a legal move."""

    def __init__(self, plain):
        self.plain, self.touched = plain, []

    def after(self, cells):
        """The game after the move of these cells, or None if that is illegal."""
        trial = copy.copy(self.plain)
        trial.squares, trial.snakes = list(trial.squares), list(trial.snakes)
        try:
            trial.play([SLIDE if trial.snake_at(cells[0]) else LINK, *cells])
        except model.Illegal:
            return None
        return trial

    def allowed(self):
        if self.touched:
            cells = [self.after([*self.touched, cell]) for cell in range(49)]
        else:
            neighbours = model.snake.NEIGHBOURS
            cells = [any(self.after([a, b]) for b in neighbours[a]) for a in range(49)]
        return [*map(bool, cells), bool(self.touched), True]

    def touch(self, code):
        if code == LIFT:
            self.plain, self.touched = self.after(self.touched) or self.plain, []
        else:
            self.touched.append(code)

    def observation(self):
        shown = copy.copy(self.plain)
        gesture, held = int(bool(self.touched)), self.touched[::-1]
        covered = []
        if self.touched and shown.snake_at(self.touched[0]):
            covered = [*shown.snake_at(self.touched[0]), *self.touched]
            gesture, moved = 2, self.after(self.touched) or shown
            held, shown.snakes = moved.led_by(self.touched[-1])
            shown.circles = moved.circles
        *position, energy = shown.position_bytes()
        return [
            *(min(square, 7) for square in position[:49]),
            *position[49:],
            *(held.index(cell) + 1 if cell in held else 0 for cell in range(49)),
            *(energy, gesture, max(len(self.touched) - 1, 0)),
            *(int(cell in covered) for cell in range(0 if shown.loops else 49)),
        ]


@each_reading_of("snake")
def test_a_snake_batch_takes_touches_as_the_model(options):
    chance, seeds = random.Random(str(options)), range(3)
    batch = ps.SnakeBatch(seeds, **options)
    fingers = [Finger(model.Snake.deal(seed, **options)) for seed in seeds]
    for _ in range(200):
        masks = [finger.allowed() for finger in fingers]
        assert batch.action_masks.tolist() == masks
        codes = []
        for finger, mask in zip(fingers, masks, strict=True):
            code = chance.choice([chance.randrange(STOP), *np.flatnonzero(mask[:STOP]).tolist()])
            codes.append(code)
            if mask[code]:
                finger.touch(code)
        batch.step(codes)
        assert batch.observations.tolist() == [finger.observation() for finger in fingers]
    scores = [finger.plain.score for finger in fingers]
    assert (
        [ps.verify(batch.replay(i), expect=ps.ANY_PUZZLE).score for i in seeds]
        == batch.scores.tolist()
        == scores
    )
    assert sum(scores) > 6


def test_stop_drops_an_unfinished_move_and_ends_the_game():
    batch = ps.SnakeBatch([7, 7])
    for codes in ([3, 3], [4, 4], [STOP, LIFT], [LIFT, 4]):
        batch.step(codes)
    assert (batch.done.tolist(), batch.scores.tolist()) == ([True, False], [0, 2])
    assert batch.replay(0).moves == []


def test_a_finger_cannot_slide_further_than_the_rules_allow():
    batch = ps.SnakeBatch([7])
    for code in (3, 4, LIFT, 4, *[11, 10, 3, 4] * 1024, 11, LIFT):
        batch.step([code])
    assert [len(move) for move in batch.replay(0).moves] == [3, 4098]
    assert ps.verify(batch.replay(0).to_bytes(), expect=ps.ANY_PUZZLE).ok


@each_kind
def test_reset_restarts_the_masked_games(kind):
    batch = kind([7, 7, 7])
    batch.step([3, 3, 3])
    moved = batch.observations[0].tolist()
    batch.reset(np.array([True, False, False]))
    batch.reset([False, False, True], seeds=[1, 2, 3])
    fresh = kind([7, 3]).observations.tolist()
    assert batch.observations.tolist() == [fresh[0], moved, fresh[1]]
    assert batch.seeds.tolist() == [7, 7, 3]


@each_kind
def test_take_copies_games_into_a_batch_of_their_own(kind):
    batch = kind([7, 8, 9])
    batch.step([3, 3, 3])
    before = batch.observations
    taken = batch.take([2, 0, 0, -1])
    assert (taken.observations == before[[2, 0, 0, 2]]).all()
    taken.step([4, 4, 10, 4])
    assert (batch.observations == before).all()
    assert (taken.observations[1] != taken.observations[2]).any()


@each_kind
@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", "i4", "u8", ">i8"])
def test_codes_may_be_any_integers_in_any_layout(kind, dtype):
    batch, twin = kind([7, 7]), kind([7, 7])
    batch.step(np.array([4, 0, 3, 0], dtype=dtype)[::2][::-1])
    twin.step([3, 4])
    assert (batch.observations == twin.observations).all()


@each_kind
@pytest.mark.parametrize(
    ("method", "arguments", "error"),
    [
        ("step", [[3]], ValueError),
        ("step", [[[3, 3]]], ValueError),
        ("step", [3], ValueError),
        ("step", [[3, 51]], ValueError),
        ("step", [[3, -1]], ValueError),
        ("step", [[3, 256 + 3]], ValueError),
        ("step", [np.array([3, 2**64 - 1], dtype="u8")], ValueError),
        ("step", [[3.0, 3.0]], TypeError),
        ("step", [[True, False]], TypeError),
        ("step", [["3R", "3R"]], TypeError),
        ("reset", [[True]], ValueError),
        ("reset", [[1, 0]], TypeError),
        ("reset", [[True, True], [1, 2**53]], ValueError),
        ("reset", [[True, True], [1, 2, 3]], ValueError),
        ("take", [[0, 2]], IndexError),
        ("take", [[0.0]], TypeError),
        ("replay", [2], IndexError),
    ],
    ids=str,
)
def test_a_wrong_array_is_an_error_that_changes_no_game(kind, method, arguments, error):
    batch = kind([7, 7])
    batch.step([4, 4])
    before = batch.observations
    with pytest.raises(error):
        getattr(batch, method)(*arguments)
    assert (batch.observations == before).all()


@each_kind
@pytest.mark.parametrize("seeds", [(seed for seed in [7]), {7}, {7: 7}.keys()])
def test_integers_that_are_in_no_sequence_are_not_blamed_on_their_dtype(kind, seeds):
    with pytest.raises(TypeError, match=f"in a list or an array, not .* {type(seeds).__name__}"):
        kind(seeds)


@each_kind
def test_a_batch_may_be_empty_and_its_arrays_are_copies(kind):
    batch = kind([7])
    batch.observations[:] = 0
    assert batch.observations.any()
    empty = batch.take([])
    empty.step([])
    assert (len(empty), empty.observations.shape[0]) == (0, 0)
