import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import plurisnake as ps
from benches.screening import disguises
from plurisnake import screening
from plurisnake.screening import Entry, Trace, overlap
from tests.screening.games import PUZZLES, continued, obvious, simulated, swipes, with_moves

DISGUISES = [
    pytest.param(name, way, id=f"{name}-{title}")
    for name in PUZZLES
    for title, way in disguises.WAYS[name].items()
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
    assert [is_copy(kept, 0) for kept in (9, 15)] == [False, True]


@pytest.mark.parametrize("name", PUZZLES)
def test_the_same_few_obvious_moves_are_no_copy_but_a_whole_game_of_them_is(name):
    games = (obvious(PUZZLES[name], 2, moves) for moves in (0, 8, 10, 40))
    assert [overlap(game, game).is_copy for game in games] == [False, False, False, True]


def test_the_same_links_in_another_order_are_no_copy():
    game = ps.Snake(seed=7)
    while links := game.links():
        game.play(links[0])
    common = overlap(with_moves(game.replay(), game.moves[::-1]), game.replay())
    assert common.shared == len(game.moves) >= 8
    assert not common.is_copy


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
    assert overlap(cheat, game) == overlap(game, game)


def test_the_longest_game():
    chance = random.Random(1)
    moves = [chance.randrange(24) for _ in range(1000)]
    game = ps.Replay(ps.Puzzle("wipeout", seed=7, move_limit=1000), moves)
    assert overlap(game, game).overlap == 1


def test_a_flag_names_the_closest_source_and_the_overlap():
    original = simulated("wipeout", 1)
    *earlier, last = entries(("a", continued(original, 30, 10)), ("b", original), ("c", original))
    moves, evidence = len(last.trace), screening.copy(last, earlier).evidence
    assert evidence.pop("bits") >= evidence.pop("threshold")
    assert set(evidence.pop("suspect_moves")) <= set(range(1, len(original.moves) + 1))
    assert evidence == {
        "entry": 3,
        "player": "c",
        "earlier": 2,
        "earlier_player": "b",
        "shared": moves,
        "moves": moves,
        "earlier_moves": moves,
        "overlap": 1.0,
    }


def test_the_suspect_moves_are_the_shared_ones():
    *earlier, last = entries(("a", game := simulated("snake", 1)), ("b", continued(game, 25, 3)))
    assert screening.copy(last, earlier).evidence["suspect_moves"] == list(range(1, 26))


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
