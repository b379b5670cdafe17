import random

import pytest

import plurisnake as ps
from benches.screening import cheats, disguises
from plurisnake.screening import Thresholds, Trace, solver_like
from tests.screening.games import (
    PUZZLES,
    continued,
    finished_by_solver,
    obvious,
    simulated,
    with_moves,
)
from tests.support.games import STRIPED_BOARD, STRIPED_MOVES, each_variant

# No game has so many points, so only the solver's own line and its par can count.
LINE_ALONE = Thresholds({name: {"solver_like": 1000} for name in PUZZLES})
ROUTES = [
    pytest.param(name, way, id=f"{name}-{way.__name__}")
    for name in PUZZLES
    for way in [*cheats.MOSTLY_SOLVED, *cheats.HELD_BACK[name]]
]


@pytest.mark.parametrize(("name", "route"), ROUTES)
def test_the_solvers_work_is_flagged_without_knowing_its_line(name, route):
    own = simulated(name, 1)
    tries = [route(own.puzzle, own.moves, random.Random(seed)) for seed in range(1, 5)]
    # Now and then a padded game gets through.
    flags = [flag for moves in tries if (flag := solver_like(with_moves(own, moves)))]
    assert len(flags) >= 3
    flag = flags[0]
    assert flag.kind == "solver_like"
    assert flag.evidence["points"] >= flag.evidence["threshold"]
    assert flag.evidence["hard_moves"] >= 3


@each_variant
def test_it_holds_under_every_option(name, options):
    puzzle = ps.Puzzle(name, seed=7, **options)
    assert solver_like(finished_by_solver(puzzle))
    assert solver_like(obvious(puzzle, 1, 40)) is None


def test_a_solver_that_was_told_not_to_loop_is_found_too():
    strict = finished_by_solver(ps.Puzzle("snake", seed=7, loops=False))
    assert solver_like(ps.Replay(PUZZLES["snake"], strict.moves))


def test_the_suspect_moves_begin_where_the_solver_took_over():
    opening = simulated("wipeout", 1, moves=20, care=0).moves
    game = finished_by_solver(PUZZLES["wipeout"], opening)
    suspect = solver_like(game).evidence["suspect_moves"]
    assert 18 <= suspect[0] < suspect[0] + 20 < suspect[-1] <= len(game.moves)


@pytest.mark.parametrize("padding", ["3R 3L", "3R aD 2L 2R aU 3L", "cD " * 20])
def test_swipes_that_come_to_nothing_change_no_points(padding):
    game = finished_by_solver(PUZZLES["wipeout"])
    # Whether a line goes round harmlessly depends on what it holds.
    places = ([*game.moves[:at], *padding.split(), *game.moves[at:]] for at in range(20, -1, -1))
    padded = next(it for moves in places if (it := with_moves(game, moves)).score > 100_000)
    assert solver_like(padded).evidence["points"] == solver_like(game).evidence["points"]


@pytest.mark.parametrize("name", PUZZLES)
def test_ordinary_games_are_not_flagged(name):
    solution = Trace(finished_by_solver(PUZZLES[name]))
    games = (simulated(name, seed, moves=60, care=seed / 9) for seed in range(10))
    assert not any(solver_like(game, solution) for game in games)


def test_long_slides_that_sort_nothing_are_no_evidence():
    game = simulated("snake", 1)
    looped = disguises.WAYS["snake"]["loops in slides"](game.puzzle, game.moves, random.Random(1))
    assert sum(map(len, looped)) > sum(map(len, game.moves)) + 10
    assert solver_like(with_moves(game, looped)) is None


def test_shuffling_a_stuck_snake_to_and_fro_is_no_evidence():
    moves = """
        f6+g7+g6 f6-e6-d5-c4-b5-a6-b7 b7-a7-b6-a5-a4-b5-c4-d3-e2-f2-f1 e3+f4+f5+e6+d5
        e3-d2-c1-d1-c2-d3-e4 b5+b6 f1-g2-g1-f2-f3-f4 b6-c5-d5-c6-d7-c7-b7-a6 e3+d4+c5+b4+a5
        a5-b6-c6-b5-a4-a3-a2-a1 b3+b4 g6+f6+e7+d7 b3-c4-c3 g6-f5-e6-d6-c5-b4-b3-b2
        c6+d7+e7+e6+d6 g4+g5+f6 d6-e5 d4+d5 f7+g7 g4-g3 f7-g6-f6-f5 a5+b6+c6 g6+g7 f1+g1
        e1+d2 d2-e2-e3 e1+d2 g6-f7-g7-g6 b7-a7-a6-b7 f1-g2-g1-f1 g6-f7-g7-g6 f1-g2-g1-f1
        g1-g2-f1-g1 g1-g2-f1-g1 g6-f7-g7-g6 g6-f7-g7-g6 g7-f7-g6-g7 f1-g2-g1-f1 b7-a7-a6-b7
        g6-f7-g7-g6 g1-g2-f1-g1 g1-g2-f1-g1 g7-f7-g6-g7 g6-f7-g7-g6
    """
    game = ps.Snake(seed=801)
    game.play_all(moves.split())
    assert solver_like(game.replay()) is None


def test_a_plurisnake_49_alone_is_no_evidence():
    game = ps.Snake(board=STRIPED_BOARD)
    game.play_all(STRIPED_MOVES[::-1])
    assert game.score == 49
    assert solver_like(game.replay(), finished_by_solver(game.puzzle)) is None


def test_a_board_that_is_made_to_be_easy_accuses_nobody():
    rows = [
        [f"[{colour}s]" if column == row else f"{colour}s" for column in range(6)]
        for row, colour in enumerate("roygtb")
    ]
    game = ps.Wipeout(board="/".join(map(" ".join, rows)))
    game.play_all([f"{row}R" for row in range(1, 7) for _ in range(5)])
    assert game.empty == 30
    assert solver_like(game.replay()) is None
    assert solver_like(game.replay(), finished_by_solver(game.puzzle)) is None


@pytest.mark.parametrize("name", PUZZLES)
def test_following_the_solvers_line_is_flagged_in_disguise_too(name):
    solution = finished_by_solver(PUZZLES[name])
    most = continued(solution, len(solution.moves) - 5, 5)
    game = with_moves(most, disguises.reordered(most.puzzle, most.moves, random.Random(1)))
    flag = solver_like(game, Trace(solution), thresholds=LINE_ALONE)
    assert "line" in flag.message
    assert flag.evidence["shared"] >= len(solution.moves) * 2 / 3
    assert (flag.evidence["score"], flag.evidence["par"]) == (game.score, solution.score)


def test_clearing_tile_wipeout_within_par_by_another_line():
    openings = [], ["1L", "aU", "2L", "bU", "3L", "cU"]
    lines = (finished_by_solver(PUZZLES["wipeout"], opening, 0.05) for opening in openings)
    worse, better = sorted(lines, key=lambda replay: replay.score)
    assert worse.score < better.score
    assert "clears the board" in solver_like(better, worse, thresholds=LINE_ALONE).message
    assert solver_like(worse, better, thresholds=LINE_ALONE) is None


def test_matching_a_par_that_is_no_clear_is_no_evidence():
    solution = ps.solve(ps.Puzzle("wipeout", seed=7, move_limit=3), 0.01).replay
    assert solver_like(solution, solution) is None


def test_moves_are_judged_up_to_the_first_illegal_one():
    game = finished_by_solver(PUZZLES["snake"])
    assert solver_like(game.replace(moves=[*game.moves[:2], [1], *game.moves[2:]])) is None


def test_a_solution_for_another_puzzle_is_refused():
    with pytest.raises(ValueError, match="another puzzle"):
        solver_like(simulated("wipeout", 1), simulated("snake", 1))
