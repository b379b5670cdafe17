"""The tutorial and practice, on a static host."""

import re

import pytest
from playwright.sync_api import expect

import plurisnake as ps
from tests.browser.drawn import button, drawn, true_positions
from tests.support.gestures import (
    cells_dragged_over,
    drag,
    end_game,
    play_by_pointer,
    wait_for_moves,
)

# What a person makes of each step's words, and what the step then claims has happened.
TUTORIALS = {
    "wipeout": [
        ("4R", "yellow square matches"),
        ("4L", "a new yellow square"),
        ("aD", "both change shape"),
        ("aD", "teal circle matches"),
    ],
    "snake": [
        ("e1+d1", "breaks 2 yellow"),
        ("e1-e2-e3-d3", "breaks 2 yellow"),
        ("c1+b2+c2", "3 purple circles"),
        ("c1-b1-a2", "breaks 1 purple"),
    ],
}
OTHER_MOVE = {"wipeout": "2L", "snake": "b2+c2"}


def puzzle_of(page, game):
    seed = re.search(r"seed (\d+)", page.get_by_text("Practice: seed").inner_text())[1]
    return ps.Puzzle(game, seed=int(seed))


@pytest.mark.parametrize("game", TUTORIALS)
def test_the_tutorial_comes_first_and_only_once(host, open_page, game):
    page = open_page(f"{host}#practice={game}")
    drag(page, cells_dragged_over(OTHER_MOVE[game]))
    expect(page.locator(".commentary")).to_contain_text("follow the arrow")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Keys")
    page.keyboard.press("Escape")
    for move, outcome in TUTORIALS[game]:
        expect(page.locator(".marks .arrow").first).to_be_attached()
        play_by_pointer(page, move)
        expect(page.locator(".commentary")).to_contain_text(outcome)
    page.locator(".lesson").get_by_role("button", name="Play").click()
    puzzle = puzzle_of(page, game)
    page.reload()
    assert puzzle_of(page, game) == puzzle
    assert drawn(page) == true_positions(puzzle, [])[0]
    assert page.problems == []


def test_practice_has_undo_and_analysis_offline_and_fits_a_phone_on_its_side(host, open_page):
    page = open_page(host, phone=True)
    page.set_viewport_size({"width": 740, "height": 340})
    page.get_by_role("link", name="Practise Tile Wipeout").click()
    button(page, "Skip the tutorial").click()
    puzzle = puzzle_of(page, "wipeout")
    page.context.set_offline(True)
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    expect(button(page, "Undo")).to_be_disabled()
    for move in ("3R", "cU", "1L"):
        play_by_pointer(page, move, touch=True)
    button(page, "Undo").click()
    end_game(page)
    button(page, "Undo").click()
    wait_for_moves(page, 1)
    play_by_pointer(page, "fD", touch=True)
    end_game(page)
    button(page, "Watch and review").click()
    expect(page.locator(".verdict")).to_contain_text("Verified")
    page.keyboard.press("End")
    assert drawn(page) == true_positions(puzzle, ["3R", "fD"])[-1]
    button(page, "Back to play").click()
    button(page, "Same board again").click()
    wait_for_moves(page, 0)
    assert puzzle_of(page, "wipeout") == puzzle
