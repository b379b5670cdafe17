"""The moves that the terminal's viewer marks as shared are those that screening counts."""

import random

import pytest

import plurisnake as ps
from plurisnake import screening
from plurisnake.render.story import shared
from plurisnake.tui.viewer import Viewer
from tests.render.stories import story_of, striped
from tests.screening.games import simulated, swipes, with_moves
from tests.screening.test_copies import DISGUISES


def marked(first, second):
    pairs = shared(ps.verify(first, expect=ps.ANY_PUZZLE), ps.verify(second, expect=ps.ANY_PUZZLE))
    panels = Viewer([story_of(first), story_of(second)])._panels
    assert [panel.shared for panel in panels] == [{pair[i] for pair in pairs} for i in (0, 1)]
    return pairs


@pytest.mark.parametrize(("name", "disguise"), DISGUISES)
def test_a_disguised_copy_has_as_many_marks_as_its_flag_counts(name, disguise):
    original = simulated(name, 1)
    copy = with_moves(original, disguise(original.puzzle, original.moves, random.Random(1)))
    common = screening.overlap(copy, original)
    assert common.is_copy
    assert len(marked(copy, original)) == common.shared
    assert len(marked(original, copy)) == screening.overlap(original, copy).shared


def test_reordered_and_padded_swipes_are_paired_by_their_own_numbers():
    assert marked(swipes("1L 2R aD"), swipes("2R cU cD 1L aD")) == [(1, 4), (2, 1), (3, 5)]


def test_no_move_past_a_fault_is_marked():
    moves = ["a1+b1", "a3+b3", "a5+b5"]
    assert marked(striped(*moves), striped(*moves, times=[5, 4, 6])) == [(1, 1), (2, 2)]
    assert marked(striped(*moves), striped("a1+b1", "a3+g3", "a5+b5")) == [(1, 1)]


def test_games_on_different_puzzles_share_nothing():
    assert marked(*(ps.Replay(ps.Puzzle("wipeout", seed=7, rules=n), ["4R"]) for n in (1, 2))) == []
