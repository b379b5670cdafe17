"""`verify_many` plays the games on one puzzle together, and must give each its own verdict."""

import random

import pytest

import plurisnake as ps
from tests.support.games import each_reading_of, random_replay
from tests.support.paths import SAMPLES


def assert_as_alone(replays, expect):
    data = [replay.to_bytes() for replay in replays]
    verdicts = ps.verify_many(data, expect=expect, threads=1)
    assert verdicts == [ps.verify(replay, expect=expect) for replay in data]
    return verdicts


@each_reading_of("wipeout")
@pytest.mark.parametrize("limit", [1, 32, 33, 100, 1000])
def test_games_of_every_length_earn_their_own_scores(options, limit):
    chance = random.Random(f"{options}{limit}")
    puzzle = ps.Puzzle("wipeout", seed=chance.randrange(2**53), move_limit=limit, **options)
    # They claim nothing, so a wrong score would not be hidden by a second verification.
    lengths = [chance.choice((limit, limit + 1, chance.randint(0, limit))) for _ in range(330)]
    replays = [ps.Replay(puzzle, chance.choices(range(24), k=length)) for length in lengths]
    assert {verdict.code for verdict in assert_as_alone(replays, puzzle)} == {"ok", "illegal_move"}


def test_every_count_of_empty_cells_is_seen():
    solved = ps.load(SAMPLES / "wipeout-solved.msgpack")
    openings = [solved.moves[:length] for length in range(len(solved.moves) + 1)]
    replays = [ps.Replay(solved.puzzle, moves) for moves in openings * 6]
    assert {verdict.empty for verdict in assert_as_alone(replays, solved.puzzle)} == {*range(31)}


@pytest.mark.parametrize("name", ["wipeout", "snake"])
@pytest.mark.parametrize("is_expected", [True, False])
def test_no_forgery_passes_among_good_replays(name, is_expected):
    good = random_replay(name, 7)
    count = len(good.moves)
    odd = [
        good.replace(score=good.score + 1),
        good.replace(checks=[7] * count),
        good.replace(times=range(count, 0, -1)),
        good.replace(moves=good.moves * 4),
        # Its moves and its claim would be right on the others' puzzle.
        ps.Replay(ps.Puzzle(name, seed=8), good.moves, score=good.score),
    ]
    expect = good.puzzle if is_expected else ps.ANY_PUZZLE
    for replays in ([good] * 100 + odd, odd[::-1] + [good] * 100):
        assert sum(verdict.ok for verdict in assert_as_alone(replays, expect)) == 100


@pytest.mark.parametrize("name", ["wipeout", "snake"])
def test_replays_that_open_like_the_first_are_still_read_and_expected_one_by_one(name):
    good = random_replay(name, 7)
    data, puzzle, other = good.to_bytes(), good.puzzle, ps.Puzzle(name, seed=8)
    oversize = good.replace(player="x").to_bytes()[:-2] + b"\xdb\0\x10\0\0" + b"x" * 2**20
    damaged = [data[:-1], data + b"\0", data.replace(b"score", b"moves"), oversize]
    for first in (data, good.replace(player="x").to_bytes()):
        jobs = [(first, puzzle), (first, other), (first, ps.ANY_PUZZLE)]
        jobs += [(bad, puzzle) for bad in damaged]
        verdicts = ps.verify_many([job[0] for job in jobs], expect=[job[1] for job in jobs])
        assert verdicts == [ps.verify(replay, expect=expect) for replay, expect in jobs]
        assert [verdict.code for verdict in verdicts] == [
            *("ok", "wrong_puzzle", "ok"),
            *("malformed", "malformed", "malformed", "too_large"),
        ]
