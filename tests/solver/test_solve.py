import json
import math
import pickle
from statistics import mean

import pytest

import plurisnake as ps
from plurisnake import solver
from tests.support import model
from tests.support.games import STRIPED_BOARD, STRIPED_MOVES, each_variant, random_game
from tests.support.paths import SAMPLES

QUICK = 0.02


def best_of_all(game):
    """The best score over every line of Tile Wipeout."""
    best = game.score
    for move in game.legal_moves():
        game.play(move)
        best = max(best, best_of_all(game))
        game.undo()
    return best


def test_the_replay_verifies_and_the_game_is_untouched(name):
    game = random_game(name, 3, moves=2)
    before = game.copy()
    solution = ps.solve(game, 0.1)
    assert game == before
    verdict = ps.verify(solution.replay.to_bytes(), expect=game.puzzle)
    assert (verdict.code, verdict.score) == ("ok", solution.score)
    assert solution.replay.moves == game.moves + solution.moves
    assert solution.cleared


@each_variant
def test_the_model_accepts_solutions_hints_and_better_lines(name, options):
    game = random_game(name, 3, moves=6, **options)
    solution = ps.solve(game, QUICK)
    assert model.judge(solution.replay.to_bytes()) == model.Outcome("ok", solution.score)
    assert solution.score > game.score
    assert solution.cleared == (solution.score == 49 or solution.score >= 100_000)
    advice = solver.hint(ps.Puzzle(name, seed=3, **options), QUICK)
    lines = [(advice.line, advice.score)]
    for mistake in solver.review(game.replay(), QUICK).mistakes:
        lines.append(([*game.moves[: mistake.move - 1], *mistake.line], mistake.score))
    for moves, score in lines:
        assert model.judge(ps.Replay(game.puzzle, moves).to_bytes()) == model.Outcome("ok", score)


def test_a_stuck_board_is_not_cleared():
    game = random_game("snake", 7, moves=500)
    solution = ps.solve(game, QUICK)
    assert (game.over, solution.moves, solution.cleared) == (True, [], False)


def test_a_puzzle_stands_for_its_start(name):
    puzzle = ps.Puzzle(name, seed=4)
    assert ps.solve(puzzle, QUICK) == ps.solve(puzzle.start(), QUICK)


def test_a_game_from_a_state_has_moves_but_no_replay(name):
    played = random_game(name, 5, moves=3)
    game = type(played).from_state(played.state())
    solution = ps.solve(game, QUICK)
    assert solution.replay is None
    assert solution.moves == ps.solve(played, QUICK).moves
    game.play_all(solution.moves)
    assert game.score == solution.score > played.score


@pytest.mark.parametrize(
    ("game", "effort"),
    [(ps.Wipeout(seed=6), 0.3), (random_game("snake", 6, moves=22), 0.15)],
    ids=["wipeout", "snake"],
)
def test_threads_do_not_change_the_answer(game, effort):
    one, *others = (ps.solve(game, effort, threads=threads) for threads in (1, 2, 5))
    assert one.moves
    assert others == [one, one]


def test_this_machine_finds_the_solved_samples(name):
    """They were written by `plurisnake solve GAME --seed 7`. Write them again after a change."""
    sample = ps.load(SAMPLES / f"{name}-solved.msgpack")
    solution = solver.par(ps.Puzzle(name, seed=7))
    assert (solution.moves, solution.score) == (sample.moves, sample.score)
    assert solution.cleared


def test_par_is_the_default_solution_and_keeps_the_callers_way_of_naming_the_puzzle():
    by_seed = ps.Puzzle("snake", seed=8)
    by_board = ps.Puzzle("snake", board=by_seed.board)
    solution = ps.solve(by_seed)
    assert solver.par(by_seed) == solution
    solver.par(by_seed).moves.clear()
    assert solver.par(by_board).moves == solution.moves
    assert solver.par(by_board).replay.puzzle.seed is None


def test_a_tenth_of_the_default_effort_clears_tile_wipeout_in_few_moves():
    solutions = [ps.solve(ps.Wipeout(seed=seed), 0.1) for seed in range(1, 11)]
    assert all(solution.cleared and not solution.optimal for solution in solutions)
    assert mean(len(solution.moves) for solution in solutions) <= 42


@pytest.mark.parametrize("crossing", [False, True])
def test_plurisnake_is_cleared_in_few_moves(crossing):
    solutions = [ps.solve(ps.Snake(seed=seed, crossing=crossing), 0.3) for seed in range(1, 6)]
    assert all(solution.score == 49 and solution.optimal for solution in solutions)
    assert mean(len(solution.moves) for solution in solutions) <= 26


def test_most_of_a_jammed_game_of_plurisnake_is_salvaged():
    games = [random_game("snake", seed, moves=20) for seed in range(12)]
    assert mean(game.score for game in games) < 10
    assert mean(ps.solve(game, 0.1).score for game in games) > 40


@pytest.mark.parametrize("limit", [1, 2, 3, 4])
@pytest.mark.parametrize("seed", range(3))
def test_short_puzzles_match_exhaustive_search(seed, limit):
    game = ps.Wipeout(seed=seed, move_limit=limit)
    solution = ps.solve(game)
    assert (solution.score, solution.optimal) == (best_of_all(game), True)


def test_with_too_few_moves_it_beats_the_start_of_a_full_clear():
    game = ps.Wipeout(seed=9, move_limit=25)
    solution = ps.solve(game, 0.1)
    game.play_all(ps.solve(ps.Wipeout(seed=9), 0.1).moves[:25])
    assert not solution.cleared
    assert ps.verify(solution.replay, expect=ps.ANY_PUZZLE).score == solution.score > game.score


def test_the_last_moves_of_a_clear_are_proved_optimal():
    game = ps.Wipeout(seed=10)
    line = ps.solve(game, QUICK).moves
    game.play_all(line[:-5])
    solution = ps.solve(game, QUICK)
    assert solution.cleared and solution.optimal
    assert len(solution.moves) <= 5


def finished_games():
    cleared = ps.Wipeout(seed=11)
    cleared.play_all(ps.solve(cleared, QUICK).moves)
    striped = ps.Snake(board=STRIPED_BOARD)
    striped.play_all(STRIPED_MOVES)
    colours = "roygtbp"
    unlinkable = "/".join(
        " ".join(colours[row] + colours[(2 * row + column) % 7] for column in range(7))
        for row in range(7)
    )
    return [
        cleared,
        striped,
        random_game("wipeout", 1, 5, move_limit=5),
        ps.Snake(board=unlinkable),
    ]


def test_where_nothing_can_be_gained_the_line_is_empty():
    for game in finished_games():
        solution = ps.solve(game, 1e9)
        assert (solution.moves, solution.score, solution.optimal) == ([], game.score, True)
        assert solver.hint(game) is None


def test_the_least_effort_still_gives_a_game(name):
    game = ps.Puzzle(name, seed=12).start()
    assert ps.solve(game, 5e-324).score > game.score


def test_a_solution_is_a_value():
    solution = ps.solve(ps.Wipeout(seed=1, move_limit=1))
    copy = pickle.loads(pickle.dumps(solution))
    assert isinstance(copy, ps.Solution)
    assert {copy} == {solution}
    assert repr(solution) == "<Solution: score 3333 in 1 move, optimal at effort 1>"
    assert "best found" in repr(ps.solve(ps.Wipeout(seed=1), QUICK))


@pytest.mark.parametrize(
    ("arguments", "error", "named"),
    [
        *[({"effort": bad}, ValueError, "effort") for bad in (0, -1, math.nan, math.inf)],
        *[({"effort": bad}, TypeError, "effort") for bad in ("1", None, True)],
        ({"threads": 0}, ValueError, "threads"),
        ({"progress": True}, TypeError, "progress"),
        ({"game": "wipeout"}, TypeError, "a Wipeout, a Snake or a Puzzle, not str"),
    ],
)
def test_a_wrong_argument_is_named(arguments, error, named):
    with pytest.raises(error, match=named):
        ps.solve(**{"game": ps.Wipeout(seed=1)} | arguments)


def test_hints_lead_to_the_score_that_the_first_one_promised(name):
    game = random_game(name, 13, moves=4)
    first = solver.hint(game, QUICK)
    assert json.loads(json.dumps(first.to_dict()))["text"] == ps.move_text(first.move)
    for expected in first.line:
        advice = solver.hint(game, QUICK)
        assert (advice.text, advice.score) == (expected, first.score)
        advice.line.clear()
        game.play(advice.move)
    assert game.score == first.score


def test_hints_clear_plurisnake_with_short_slides():
    hints = [solver.hint(ps.Snake(seed=seed)) for seed in range(1, 11)]
    assert mean(advice.score for advice in hints) >= 48
    assert max(move.count("-") for advice in hints for move in advice.line) == 6


def test_long_slides_are_advised_only_where_they_gain_much():
    """On jammed boards, where a hint gives up at most one square to keep its slides short."""
    games = [random_game("snake", seed, moves=20) for seed in range(10)]
    hints = [solver.hint(game, QUICK) for game in games]
    for game, advice in zip(games, hints, strict=True):
        assert advice.score >= ps.solve(game, QUICK).score - 1
    is_short = {max(move.count("-") for move in advice.line) <= 6 for advice in hints}
    assert is_short == {True, False}


def test_a_player_who_leaves_the_line_gets_a_new_one():
    game = ps.Wipeout(seed=14)
    advised = solver.hint(game, QUICK).move
    game.play((advised + 2) % 24)
    advice = solver.hint(game, QUICK)
    game.play_all(advice.line)
    assert (game.score, game.empty) == (advice.score, 30)
