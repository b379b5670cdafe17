import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import plurisnake as ps
from benches.screening import disguises, players
from plurisnake import screening
from plurisnake.screening import Entry, Trace, overlap
from tests.screening.games import PUZZLES, continued, simulated, swipes, with_moves

DISGUISES = [
    pytest.param(name, way, id=f"{name}-{title}")
    for name in PUZZLES
    for title, way in (disguises.TUNED_ON[name] | disguises.HELD_OUT[name]).items()
]


def entries(*games):
    return [Entry(id, player, Trace(replay)) for id, (player, replay) in enumerate(games, 1)]


def source_of_last(*games):
    *earlier, last = entries(*games)
    flag = screening.copy(last, earlier)
    return flag and flag.evidence["earlier"]


@pytest.mark.parametrize(("name", "disguise"), DISGUISES)
def test_a_disguised_copy_is_found_through_the_index(name, disguise):
    index, chance = screening.CopyIndex(), random.Random(1)
    originals = [simulated(name, seed) for seed in range(10)]
    assert [index.add(id, id, replay) for id, replay in enumerate(originals)] == [None] * 10
    changed = 0
    for id, original in enumerate(originals):
        moves = disguise(original.puzzle, original.moves, chance)
        changed += moves != original.moves
        flag = index.add(100 + id, "copier", with_moves(original, moves))
        assert flag.kind == "copy"
        assert flag.evidence["earlier"] == id
    assert changed or disguise is disguises.as_it_is


@pytest.mark.parametrize(
    "spelling",
    [
        "3R 1L cU 5L",
        "3R 1L aD aU cU 5L",
        "3R aD 2L 2R aU 1L cU 5L",
        "6R 3R 1L 6L cU 5L",
        "1L 3R 3R 3R 3R 3R 3R cU 5L",
        "1L 3L 3L 3L 3L cU 5L",
    ],
)
def test_swipes_that_do_the_same_are_the_same(spelling):
    assert overlap(swipes(spelling), swipes("1L 3R cU 5L"))[:3] == (4, 4, 4)


SWIPES = st.lists(st.integers(0, 23), max_size=20)


@given(SWIPES, SWIPES, SWIPES)
def test_any_detour_that_is_taken_back_changes_nothing(before, detour, after):
    back = [swipe ^ 1 for swipe in reversed(detour)]
    plain, padded = (
        Trace(ps.Replay(PUZZLES["wipeout"], moves))
        for moves in (before + after, before + detour + back + after)
    )
    assert overlap(padded, plain)[:3] == (len(plain),) * 3
    assert padded.keys == plain.keys


def test_the_same_swipes_in_another_position_are_not_shared():
    original = simulated("wipeout", 1, care=0)
    shifted = with_moves(original, [1, 3, 5, 7, 9, 11, 13, 15, 17, 19, *original.moves])
    assert overlap(shifted, original).shared <= 2


def test_a_loop_in_a_slide_and_a_reversed_link_cost_nothing():
    plain, looped = ps.Snake(seed=7), ps.Snake(seed=7)
    plain.play_all(["d1+e1", "e1-f1-f2-f3-f4"])
    looped.play_all(["e1+d1", "e1-f1-g1-g2-f2-f1-g2-f2-f3-f4"])
    assert plain.board != looped.board
    assert overlap(looped.replay(), plain.replay())[:3] == (2, 2, 2)


def test_how_much_of_tile_wipeout_must_be_shared():
    # No line twice running, and rows and columns in turn: nothing here cancels.
    moves = [(5 * turn) % 12 + 12 * (turn % 2) for turn in range(60)]
    whole = with_moves(swipes(""), moves)
    assert len(Trace(whole)) == 60

    def is_copy(kept, more):
        common = overlap(continued(whole, kept, more, seed=3), whole)
        assert abs(common.shared - kept) <= 1
        return common.is_copy

    assert [is_copy(kept, 50) for kept in (28, 32)] == [False, True]
    assert [is_copy(kept, 0) for kept in (15, 16)] == [False, True]


@pytest.mark.parametrize("name", PUZZLES)
def test_the_same_short_game_is_a_copy_only_from_eight_moves(name):
    games = (simulated(name, 2, moves=moves, care=1) for moves in (0, 7, 8))
    assert [overlap(game, game).is_copy for game in games] == [False, False, True]


def test_the_same_links_in_another_order_are_no_copy():
    game = ps.Snake(seed=7)
    while links := game.links():
        game.play(links[0])
    common = overlap(with_moves(game.replay(), game.moves[::-1]), game.replay())
    assert common.shared == len(game.moves) >= 8
    assert not common.is_copy


def crowd(player, count):
    """Independent games on a board that offers few good moves."""
    games = [ps.Snake(seed=201) for _ in range(count)]
    for seed, game in enumerate(games):
        player(game, random.Random(seed), opening=None)
    return [game.replay() for game in games]


@pytest.mark.parametrize("player", [players.greedy, players.methodical, players.hasty])
def test_players_of_obvious_moves_share_most_of_them_and_are_seldom_copiers(player):
    pairs = itertools.combinations(map(Trace, crowd(player, 150)), 2)
    overlaps = [overlap(later, earlier) for earlier, later in pairs]
    assert max(common.overlap for common in overlaps) > 0.8
    assert sum(common.is_copy for common in overlaps) < len(overlaps) / 1000


def test_more_obvious_moves_must_be_shared_when_they_are_reordered():
    def verdicts(game, kept):
        part = continued(game, kept, 0)
        shuffled = disguises.reordered(part.puzzle, part.moves, random.Random(1))
        return overlap(part, game).is_copy, overlap(with_moves(part, shuffled), game).is_copy

    for game in crowd(players.greedy, 5):
        assert verdicts(game, 12) == (True, False)
        assert verdicts(game, len(game.moves)) == (True, True)


def test_a_game_that_links_first_can_still_be_copied():
    for game in crowd(players.methodical, 5):
        assert overlap(continued(game, len(game.moves) * 4 // 5, 5), game).is_copy


def test_games_on_different_puzzles_share_nothing():
    game = simulated("wipeout", 1)
    other = ps.Replay(ps.Puzzle("wipeout", seed=7, move_limit=99), game.moves)
    assert overlap(other, game).shared == 0
    assert overlap(simulated("snake", 1), game).shared == 0
    assert not set(Trace(other).keys) & set(Trace(game).keys)


def test_a_board_given_as_text_is_the_same_puzzle():
    game = simulated("snake", 1)
    typed = ps.Replay(ps.Puzzle("snake", board=game.puzzle.board), game.moves)
    assert Trace(typed).keys == Trace(game).keys


def test_moves_are_traced_up_to_the_first_illegal_one():
    game = simulated("snake", 1, moves=12)
    cheat = game.replace(moves=[*game.moves, [0, 5], [1], *game.moves])
    assert overlap(cheat, game) == (12, 12, 12, True)


def test_the_longest_game():
    chance = random.Random(1)
    moves = [chance.randrange(24) for _ in range(1000)]
    game = ps.Replay(ps.Puzzle("wipeout", seed=7, move_limit=1000), moves)
    assert overlap(game, game).overlap == 1


def test_a_flag_names_the_closest_source_and_the_overlap():
    original = simulated("wipeout", 1)
    *earlier, last = entries(("a", continued(original, 30, 10)), ("b", original), ("c", original))
    moves = len(last.trace)
    assert screening.copy(last, earlier).evidence == {
        "earlier": 2,
        "shared": moves,
        "moves": moves,
        "earlier_moves": moves,
        "overlap": 1.0,
    }


def test_the_earliest_of_equals_is_the_source_and_later_entries_are_none():
    game = simulated("snake", 1)
    first, second, third = entries(("a", game), ("b", game), ("c", game))
    assert screening.copy(third, [second, third, first]).evidence["earlier"] == 1
    assert screening.copy(first, [first, second, third]) is None


def test_a_players_own_entries_are_exempt():
    game = simulated("wipeout", 1)
    assert source_of_last(("ada", game), ("ada", game)) is None
    assert source_of_last((None, game), (None, game)) == 1


def test_being_copied_does_not_make_ones_next_attempt_a_copy():
    game = simulated("wipeout", 1)
    assert source_of_last(("ada", game), ("bob", game), ("ada", continued(game, 35, 10))) is None
    assert source_of_last(("ada", game), ("bob", game), ("bob", game)) == 1


def test_taking_back_a_copiers_own_work_is_a_copy():
    game = simulated("wipeout", 1)
    improved = continued(game, 40, 40)
    assert source_of_last(("ada", game), ("bob", improved), ("ada", improved)) == 2


def test_nearest_need_not_be_a_copy():
    game = simulated("wipeout", 1)
    *earlier, last = entries(
        ("a", continued(game, 5, 40)), ("b", continued(game, 12, 40)), ("c", game), ("c", game)
    )
    id, common = screening.nearest(last, earlier)
    assert (id, common.is_copy) == (2, False)
    assert screening.nearest(last, []) is None
