"""Moments in the middle of a move, on a clock that the test moves."""

import pytest

import plurisnake as ps
from tests.browser.drawn import drawn, read, stop_time, true_positions
from tests.browser.games import sample
from tests.support.games import GAMES, STRIPED_BOARD

TICK_MS = 48


def film(page):
    """The pieces at each tick of the next move's animation."""
    stop_time(page)
    page.keyboard.press("ArrowRight")
    shots = []
    while not page.locator(".board[data-shown]").count():
        shots.append(read(page.locator(".board"))["pieces"])
        page.clock.run_for(TICK_MS)
    return shots


def of_kind(kind, shot):
    return [piece for piece in shot if piece["kind"] == kind]


def test_only_the_swiped_line_moves_and_one_tile_shows_at_both_edges(view):
    shots = film(view(ps.Replay(ps.Puzzle("wipeout", seed=7), ["3R"]), motion=True))
    travelling = [[tile for tile in of_kind("tile", shot) if tile["cell"] < 0] for shot in shots]
    assert max(map(len, travelling)) == 6
    assert max(len(of_kind("tile", shot)) for shot in shots) == 31
    assert all(gate["cell"] >= 0 for shot in shots for gate in of_kind("gate", shot))


def test_squares_break_only_when_the_snake_has_stopped(view):
    game = ps.Snake(board=STRIPED_BOARD)
    game.play_all(["a1+b1", "b1-c1-d1-e1-f1"])
    page = view(game.replay(), motion=True)
    page.get_by_role("slider").fill("1")
    shots = film(page)

    def whole_squares(shot):
        return {square["cell"] for square in of_kind("square", shot) if square["width"] > 0.99}

    crawling = [shot for shot in shots if any(each["cell"] < 0 for each in of_kind("circle", shot))]
    assert len(crawling) > 10
    assert all(whole_squares(shot) == set(range(2, 49)) for shot in crawling)
    assert all(len(of_kind("circle", shot)) == 49 for shot in shots)
    assert whole_squares(shots[-1]) == set(range(2, 49)) - {4, 5}


def test_a_step_onto_the_tail_moves_the_snake_and_no_other_circle(view):
    puzzle = ps.Puzzle("snake", board=STRIPED_BOARD, tail_blocks=False)
    moves = ["a1+b1+c1", "c1-b2", "b2-b1"]
    page = view(ps.Replay(puzzle, moves), motion=True)
    page.get_by_role("slider").fill("2")
    circles = [of_kind("circle", shot) for shot in film(page)]
    assert {len(shot) for shot in circles} == {49}
    assert max(sum(each["cell"] < 0 for each in shot) for shot in circles) == 3
    assert drawn(page) == true_positions(puzzle, moves)[-1]


@pytest.mark.parametrize("game", GAMES)
def test_with_reduced_motion_a_move_shows_at_once(view, game):
    replay = sample(game)
    page = view(replay, motion=False)
    assert film(page) == []
    assert drawn(page) == true_positions(replay.puzzle, replay.moves[:1])[1]
