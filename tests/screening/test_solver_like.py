import random

import pytest

import plurisnake as ps
from benches.screening import disguises
from plurisnake.screening import Trace, solver_like
from tests.screening.games import PUZZLES, continued, simulated, with_moves


def solved(name, effort=0.3, opening=()):
    game = PUZZLES[name].start()
    game.play_all(opening)
    solution = ps.solve(game, effort, threads=1)
    assert solution.cleared
    return solution.replay


@pytest.mark.parametrize("name", PUZZLES)
def test_following_the_solvers_line_is_flagged_in_disguise_too(name):
    solution = solved(name)
    most = continued(solution, len(solution.moves) - 5, 5)
    game = with_moves(most, disguises.reordered(most.puzzle, most.moves, random.Random(1)))
    flag = solver_like(game, Trace(solution))
    assert flag.kind == "solver_like"
    assert "line" in flag.message
    assert flag.evidence["shared"] >= len(solution.moves) * 0.7
    assert (flag.evidence["score"], flag.evidence["par"]) == (game.score, solution.score)


@pytest.mark.parametrize("name", PUZZLES)
def test_an_ordinary_game_is_not(name):
    assert solver_like(simulated(name, 1), solved(name)) is None


def test_clearing_tile_wipeout_within_par_by_another_line():
    lines = solved("wipeout"), solved("wipeout", opening=["1L", "aU", "2L", "bU", "3L", "cU"])
    worse, better = sorted(lines, key=lambda replay: replay.score)
    assert worse.score < better.score
    assert "clears the board" in solver_like(better, worse).message
    assert solver_like(worse, better) is None


def test_matching_a_par_that_is_no_clear_is_no_evidence():
    solution = ps.solve(ps.Puzzle("wipeout", seed=7, move_limit=3), 0.01).replay
    assert solver_like(solution, solution) is None


def test_a_plurisnake_49_alone_is_no_evidence():
    game = solved("snake", opening=simulated("snake", 5, moves=5, care=0).moves)
    assert game.score == 49
    assert solver_like(game, solved("snake")) is None


def test_a_solution_for_another_puzzle_is_refused():
    with pytest.raises(ValueError, match="another puzzle"):
        solver_like(simulated("wipeout", 1), simulated("snake", 1))
