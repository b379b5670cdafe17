"""The moves that the viewer marks as shared."""

import plurisnake as ps
from plurisnake.render.shared_moves import shared_moves
from tests.support.games import STRIPED_BOARD, random_replay


def shared(puzzle, first, second):
    return shared_moves(*(list(ps.Replay(puzzle, moves).frames()) for moves in (first, second)))


def test_reordered_and_padded_swipes_are_shared():
    puzzle = ps.Puzzle("wipeout", seed=7)
    copy = ["2R", "cU", "cD", "1L", "aD"]
    assert shared(puzzle, ["1L", "2R", "aD"], copy) == [(1, 4), (2, 1), (3, 5)]


def test_independent_games_share_hardly_a_swipe():
    puzzle = ps.Puzzle("wipeout", seed=7)
    first, second = (random_replay("wipeout", seed, moves=60).moves for seed in (1, 2))
    assert len(set(first) & set(second)) > 15
    assert len(shared(puzzle, first, second)) <= 2


def test_a_reversed_link_and_a_slide_with_a_loop_are_shared():
    puzzle = ps.Puzzle("snake", board=STRIPED_BOARD)
    plain = ["a1+b1", "b1-c1-d1", "a7+b7"]
    disguised = ["b1+a1", "b1-b2-a2-a1-b1-c1-d1", "a6+b6"]
    assert shared(puzzle, plain, disguised) == [(1, 1), (2, 2)]
