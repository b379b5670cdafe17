import pytest

import plurisnake as ps
from plurisnake.screening import Entry, Placing, Trace, solver_habit, sudden_rise, too_soon
from tests.screening.games import PUZZLES, finished_by_solver, obvious, simulated


def week(name, helped):
    games = [obvious(ps.Puzzle(name, seed=day), day, 18) for day in range(5)]
    if helped:
        games = [finished_by_solver(game.puzzle, game.moves) for game in games]
    return [Entry(day, "ada", Trace(game)) for day, game in enumerate(games)]


@pytest.mark.parametrize("name", PUZZLES)
def test_letting_the_solver_finish_adds_up(name):
    *past, today = week(name, helped=True)
    flag = solver_habit(today.trace, past[::-1])
    assert flag.evidence["entries"] == [0, 1, 2, 3]
    assert flag.evidence["points"] == pytest.approx(sum(flag.evidence["points_by_round"]), abs=0.3)
    assert min(flag.evidence["suspect_moves"]) > 12
    assert solver_habit(today.trace, past[:1]) is None


@pytest.mark.parametrize("name", PUZZLES)
def test_an_innocent_game_is_not_flagged_for_the_past_nor_one_game_as_a_habit(name):
    honest, helped = week(name, helped=False), week(name, helped=True)
    assert solver_habit(honest[-1].trace, helped[:-1]) is None
    assert solver_habit(helped[-1].trace, honest[:-1]) is None


def placed(entry, below, players=100, ties=0):
    return Placing(entry, players - below - ties - 1, below, players)


def test_a_rise_from_the_bottom_to_the_top():
    past = [placed(entry, below) for entry, below in enumerate([90, 10, 29, 20, 5])]
    flag = sudden_rise("snake", placed(9, 99), past)
    assert (flag.evidence["rise"], flag.evidence["entries"]) == (0.69, [1, 2, 3, 4])
    assert sudden_rise("snake", placed(9, 94), past) is None
    assert sudden_rise("snake", placed(9, 99), past[:4]) is None
    assert sudden_rise("snake", placed(9, 99), past[2:]) is None


def test_ties_and_small_rounds_show_no_rise():
    low = [placed(entry, 5) for entry in range(4)]
    assert sudden_rise("snake", placed(9, 70, ties=29), low) is None
    assert sudden_rise("snake", placed(9, 99), [*low, placed(5, 5, ties=60)]) is None
    assert sudden_rise("snake", placed(9, 99), [placed(at, 0, 19) for at in range(4)]) is None


def test_only_a_top_score_or_a_clear_can_come_too_soon():
    game, clear = simulated("snake", 1, moves=30), finished_by_solver(PUZZLES["wipeout"])
    assert too_soon(game, placed(1, 99), 12).evidence["seconds_a_move"] == 0.4
    assert too_soon(game, placed(1, 99), 15) is None
    assert too_soon(game, placed(1, 50), 12) is None
    assert too_soon(game, placed(1, 0, players=1), 12) is None
    assert too_soon(clear, placed(1, 0, players=1), 15)
    assert too_soon(simulated("snake", 1, moves=0), placed(1, 99), 0) is None
