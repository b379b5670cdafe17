"""The Python interface of `Wipeout` and `Snake`."""

import copy
import pickle

import numpy as np
import pytest

import plurisnake as ps
from tests.support.games import GAMES, STRIPED_BOARD, STRIPED_MOVES, random_game

each_kind = pytest.mark.parametrize("kind", [ps.Wipeout, ps.Snake])


@pytest.fixture(params=GAMES)
def game(request):
    return random_game(request.param, seed=7, moves=9)


@each_kind
def test_without_a_seed_or_board_the_seed_is_fresh(kind):
    first, second = kind(), kind()
    assert first.puzzle.seed != second.puzzle.seed
    assert kind(seed=first.puzzle.seed).board == first.board


@each_kind
def test_a_board_gives_the_puzzle_of_its_seed(kind):
    dealt = kind(seed=7)
    typed = kind(board=dealt.board.upper().replace("/", "\r\n"))
    assert (typed.board, typed.puzzle, typed.puzzle.seed) == (dealt.board, dealt.puzzle, None)
    assert kind(seed=7, board=dealt.board).puzzle.seed == 7


@each_kind
@pytest.mark.parametrize("seed", [-1, 2**53, 2**64, 10**40, -(10**40)])
def test_a_seed_out_of_range_is_named(kind, seed):
    with pytest.raises(ValueError, match="seed"):
        kind(seed=seed)


@each_kind
@pytest.mark.parametrize("seed", ["7", 7.5, True, [7]])
def test_a_seed_of_another_type_is_refused(kind, seed):
    with pytest.raises((TypeError, ValueError)):
        kind(seed=seed)


@pytest.mark.parametrize("limit", [0, -1, 1001, 2**16 + 1, 2**70])
def test_a_move_limit_out_of_range_is_named(limit):
    with pytest.raises(ValueError, match="move_limit"):
        ps.Wipeout(seed=7, move_limit=limit)


@each_kind
def test_a_board_must_be_its_seeds_and_a_start_board(kind):
    played = random_game(kind(seed=7).puzzle.game, seed=7)
    for arguments in ({"seed": 8, "board": kind(seed=7).board}, {"board": played.board}):
        with pytest.raises(ps.ReplayError) as raised:
            kind(**arguments)
        assert raised.value.code == "bad_board"


@pytest.mark.parametrize("move", ["cD", "CD", "cd", 17, np.int64(17), np.uint8(17)])
def test_a_swipe_is_its_text_or_its_code(move):
    game = ps.Wipeout(seed=7)
    game.play(move)
    assert (game.moves, game.moves_left) == ([17], 99)


@pytest.mark.parametrize(
    "move", ["d1+e1", "D1+E1", [0, 3, 4], (0, 3, 4), b"\x00\x03\x04", np.array([0, 3, 4])]
)
def test_a_link_is_its_text_or_its_codes(move):
    game = ps.Snake(seed=7)
    game.play(move)
    assert (game.moves, game.energy) == ([[0, 3, 4]], 1)


def test_link_and_slide_take_names_or_indices():
    named, indexed = ps.Snake(seed=7), ps.Snake(seed=7)
    named.link("d1", "e1")
    named.slide("e1", "f1", "f2")
    indexed.link(3, 4)
    indexed.slide(4, 5, 12)
    assert named == indexed
    assert named.moves == [[0, 3, 4], [1, 4, 5, 12]]
    assert [sorted(snake) for snake in named.snakes] == [["f1", "f2"]]


@pytest.mark.parametrize(
    "move",
    [
        *(24, -1, 256, 2**70, True, 1.5, None, Ellipsis, "", "7L", "3U", "gU", "a1", "\ud800"),
        *("a1+h1", "a1+b1-c1", [], [2, 3, 4], [0, 3, 49], [0, 3, -1], [0, 3, 260], [0, 3, None]),
    ],
    ids=ascii,
)
def test_what_is_no_move_is_malformed_and_not_illegal(game, move):
    before = game.copy()
    with pytest.raises((TypeError, ValueError)) as raised:
        game.play(move)
    assert not isinstance(raised.value, ps.IllegalMove)
    assert game == before


def test_play_all_plays_all_or_none():
    snake, wipeout = ps.Snake(seed=7), ps.Wipeout(seed=7, move_limit=2)
    with pytest.raises(ps.IllegalMove, match=r"move 3 \(f2-f3\)") as raised:
        snake.play_all(["d1+e1", "e1-f1-f2", "f2-f3"])
    assert (raised.value.rule, raised.value.move) == ("no_energy", 3)
    with pytest.raises(ps.IllegalMove):
        wipeout.play_all([0, 1, 2])
    with pytest.raises(ValueError, match="9X"):
        wipeout.play_all(["3R", "9X"])
    with pytest.raises(ZeroDivisionError):
        wipeout.play_all(1 // divisor for divisor in (1, 0))
    assert (snake, wipeout) == (ps.Snake(seed=7), ps.Wipeout(seed=7, move_limit=2))


def test_play_all_takes_a_generator_that_reads_the_game():
    game = ps.Wipeout(seed=7)
    game.play_all(game.legal_moves()[0] for _ in range(3))
    assert game.moves == [0, 0, 0]


def test_a_slide_that_fails_at_its_last_step_changes_nothing():
    game = ps.Snake(seed=7)
    game.play("d1+e1")
    before = game.copy()
    with pytest.raises(ps.IllegalMove, match="f4") as raised:
        game.play("e1-f1-f2-f4")
    assert (raised.value.rule, raised.value.cell) == ("not_adjacent", "f4")
    assert (game, game.position_bytes()) == (before, before.position_bytes())


def test_a_slide_has_at_most_4096_steps():
    game = ps.Snake(seed=7)
    game.play("d1+e1")
    circling = ["e2", "d2", "d1", "e1"] * 1024
    with pytest.raises(ps.IllegalMove) as raised:
        game.slide("e1", *circling, "e2")
    assert raised.value.rule == "too_long"
    game.slide("e1", *circling)
    assert ps.verify(game.replay().to_bytes(), expect=ps.ANY_PUZZLE).ok


def test_wipeout_is_over_when_its_moves_run_out():
    game = ps.Wipeout(seed=7, move_limit=1)
    assert (game.over, game.legal_moves()) == (False, [*range(24)])
    game.play(0)
    assert (game.over, game.legal_moves(), game.moves_left) == (True, [], 0)


def test_snake_is_over_at_49():
    game = ps.Snake(board=STRIPED_BOARD)
    game.play_all(STRIPED_MOVES)
    assert (game.over, game.score, game.energy, game.links()) == (True, 49, 42, [])
    with pytest.raises(ps.IllegalMove) as raised:
        game.play([0])
    assert raised.value.rule == "game_over"


def test_steps_and_route_ignore_energy():
    game = ps.Snake(seed=7)
    game.play_all(["d1+e1", "e1-f1-f2"])
    assert game.energy == 0
    assert sorted(game.steps("f2")) == ["e1", "e2", "e3", "f3", "g1", "g2", "g3"]
    assert ps.move_text(game.route("f2", "a7")) == "f2-e3-d4-c5-b6-a7"


def test_undo_at_the_start_is_an_error_that_changes_nothing(game):
    start = game.puzzle.start()
    with pytest.raises((IndexError, ValueError), match="undo"):
        start.undo()
    assert start == game.puzzle.start()


@pytest.mark.parametrize(
    "duplicate",
    [lambda g: g.copy(), copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))],
    ids=["copy()", "copy", "deepcopy", "pickle"],
)
def test_a_duplicate_is_equal_and_independent(game, duplicate):
    twin = duplicate(game)
    assert (twin, twin.replay().to_bytes()) == (game, game.replay().to_bytes())
    twin.undo()
    assert twin != game
    assert len(game.moves) == len(twin.moves) + 1 == 9


def test_the_list_of_moves_is_a_copy(game):
    game.moves.clear()
    assert len(game.moves) == 9


def test_the_key_tells_positions_and_not_paths():
    def key_after(kind, *moves):
        game = kind(seed=7)
        game.play_all(moves)
        return game.key()

    assert key_after(ps.Wipeout, "1L", "2L") == key_after(ps.Wipeout, "2L", "1L")
    assert key_after(ps.Snake, "d1+e1") == key_after(ps.Snake, "e1+d1")
    assert len({key_after(ps.Wipeout, code) for code in range(24)}) == 24


def test_a_game_from_a_state_plays_on_but_has_no_replay(game):
    last = game.moves[-1]
    earlier = game.copy()
    earlier.undo()
    restored = type(game).from_state(earlier.state())
    restored.play(last)
    assert (restored.position_bytes(), restored.score) == (game.position_bytes(), game.score)
    assert pickle.loads(pickle.dumps(restored)) == restored
    with pytest.raises(ValueError, match="replay"):
        restored.replay()
    restored.undo()
    assert restored.key() == earlier.key()


@pytest.mark.parametrize("junk", [None, -1, 10**30, "x", [], [["a1"]], [["a1", "g7"]], {}, 1.5])
def test_a_damaged_state_is_refused_or_gives_a_playable_game(game, junk):
    refused = 0
    for key in game.state():
        try:
            restored = type(game).from_state(game.state() | {key: junk})
        except (TypeError, ValueError):
            refused += 1
        else:
            assert type(game).from_state(restored.state()).key() == restored.key()
    assert refused


def test_an_error_in_a_states_iterator_is_not_taken_for_its_end():
    state = ps.Snake(seed=7).state()
    with pytest.raises(ZeroDivisionError):
        ps.Snake.from_state(state | {"snakes": (1 / 0 for _ in "x")})


def test_the_state_of_the_other_game_is_refused():
    with pytest.raises(ValueError):
        ps.Wipeout.from_state(ps.Snake(seed=7).state())
    with pytest.raises(ValueError):
        ps.Snake.from_state({})


def test_a_game_shows_itself(game):
    assert type(game).__name__ in repr(game)
    assert str(game.score) in repr(game)
    assert len(str(game).splitlines()) >= 6
    assert str(game) != str(game.puzzle.start())
