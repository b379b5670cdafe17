import json
from itertools import pairwise

import pytest

import plurisnake as ps
from plurisnake.solver import review
from tests.support.games import random_replay

QUICK = 0.05


def score_of(puzzle, moves):
    game = puzzle.start()
    game.play_all(moves)
    return game.score


def idle_slides(game):
    """The slides of one step that destroy nothing."""
    for snake in game.snakes:
        for cell in game.steps(snake[0]):
            trial = game.copy()
            trial.slide(snake[0], cell)
            if trial.score == game.score:
                yield trial.moves[-1]


def test_every_line_of_a_review_scores_what_it_says(name):
    replay = random_replay(name, 1)
    found = review(replay, QUICK, limit=100)
    assert found.score == replay.score
    assert found.par == score_of(replay.puzzle, found.par_line)
    assert found.par == ps.solve(replay.puzzle, QUICK).score <= found.outlook[0]
    assert len(found.outlook) == len(replay.moves) + 1
    assert sum(mistake.cost for mistake in found.mistakes) == found.outlook[0] - found.score > 0

    outlook = [*found.outlook, found.score]
    texts = [*map(ps.move_text, replay.moves), None]
    for mistake in found.mistakes:
        before = mistake.move - 1
        assert mistake.played == texts[before]
        assert mistake.line[:1] != [mistake.played]
        assert mistake.score == score_of(replay.puzzle, replay.moves[:before] + mistake.line)
        assert (mistake.score, mistake.cost) == (
            outlook[before],
            mistake.score - outlook[before + 1],
        )
    assert all(a.cost >= b.cost > 0 for a, b in pairwise(found.mistakes))
    assert json.loads(json.dumps(found.to_dict()))["mistakes"][0]["cost"] == found.mistakes[0].cost


def test_a_swipe_that_can_be_taken_back_costs_at_most_two():
    found = review(random_replay("wipeout", 2, moves=20), QUICK)
    assert {before - after for before, after in pairwise(found.outlook)} <= {0, 1, 2}


def test_it_finds_a_detour_in_a_strong_game():
    puzzle = ps.Puzzle("wipeout", seed=3)
    line = ps.solve(puzzle, 0.5).moves
    at = len(line) - 6
    lines_in_use = {move // 2 for move in line[at:]}
    detour = next(move for move in range(24) if move // 2 not in lines_in_use)
    moves = [*line[:at], detour, detour ^ 1, *line[at:]]
    (mistake,) = review(ps.Replay(puzzle, moves), QUICK).mistakes
    assert (mistake.move, mistake.cost) == (at + 1, 2)


def test_it_finds_where_a_won_game_of_plurisnake_was_thrown_away():
    game = ps.Snake(seed=7)
    earlier = ps.solve(game, 0.2).moves[:-4]
    game.play_all(earlier)
    while game.energy or game.links():
        game.play(next(idle_slides(game)) if game.energy else game.links()[0])
    found = review(game.replay(), 0.2)
    assert found.outlook[len(earlier)] == 49 > found.outlook[-1]
    assert all(mistake.move > len(earlier) for mistake in found.mistakes)
    assert found.mistakes[0].score > found.score


def test_a_perfect_game_has_no_mistakes():
    found = review(ps.solve(ps.Snake(seed=4), 0.2).replay, QUICK)
    assert (found.mistakes, set(found.outlook)) == ([], {49})


def test_playing_on_after_a_clear_is_a_mistake_whose_better_line_is_to_stop():
    puzzle = ps.Puzzle("wipeout", seed=5)
    line = ps.solve(puzzle, 0.2).moves
    found = review(ps.Replay(puzzle, [*line, 0, 1]), 0.01)
    (mistake,) = found.mistakes
    assert (mistake.move, mistake.cost, mistake.line) == (len(line) + 1, 2, [])
    assert (mistake.reason, mistake.cells) == ("The board is already clear.", [])


def test_a_replay_without_moves_stopped_too_soon(name):
    found = review(ps.Replay(ps.Puzzle(name, seed=6)), QUICK)
    (mistake,) = found.mistakes
    assert (mistake.move, mistake.played) == (1, None)
    assert mistake.score >= found.par


def test_a_better_line_has_short_slides_where_they_score_as_much():
    found = review(ps.Replay(ps.Puzzle("snake", seed=6)), 0.5)
    assert found.mistakes[0].score == 49
    assert max(move.count("-") for move in found.mistakes[0].line) <= 6
    assert max(move.count("-") for move in found.par_line) > 6


def test_it_stops_before_an_illegal_move():
    replay = ps.Replay(ps.Puzzle("snake", seed=7), ["d1+e1", "a1-a2", "e1-f1"], score=49)
    found = review(replay, QUICK)
    assert (len(found.outlook), found.score) == (2, score_of(replay.puzzle, ["d1+e1"]))
    assert (found.mistakes[0].move, found.mistakes[0].played) == (2, None)


def test_threads_do_not_change_it(name):
    replay = random_replay(name, 8, moves=12)
    assert review(replay, QUICK, threads=1) == review(replay, QUICK, threads=3)


def test_wrong_arguments_are_named():
    with pytest.raises(TypeError, match="a Replay, not Wipeout"):
        review(ps.Wipeout(seed=1))
    with pytest.raises(ValueError, match="limit"):
        review(random_replay("wipeout", 1), limit=-1)
