"""What the viewer draws is what the engine computed."""

import json
from collections import defaultdict
from itertools import pairwise
from math import dist

import pytest
from playwright.sync_api import expect

import plurisnake as ps
from tests.browser.drawn import READ, drawn, figure, position, read, stop_time, true_positions
from tests.browser.games import LONGEST_SLIDE, longest_slides, sample, thousand_swipes
from tests.support.games import GAMES
from tests.support.paths import SAMPLES

SAMPLE_FILES = sorted(SAMPLES.glob("*.msgpack"))

# Presses a key again and again, and reads the board after each. It leaves no time to paint.
WALK = f"""async ([key, count]) => {{
    const [board, readings] = [document.querySelector(".board"), []];
    let onChange;
    new MutationObserver(() => onChange()).observe(board, {{ attributes: true }});
    for (let pressed = 0; pressed < count; pressed++) {{
        await new Promise((resolve) => {{
            onChange = () => board.dataset.shown && resolve();
            document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key, bubbles: true }}));
        }});
        readings.push(({READ})(board));
    }}
    return JSON.stringify(readings);
}}"""


def walk(page, key, count):
    return [position(reading) for reading in json.loads(page.evaluate(WALK, [key, count]))]


def test_there_are_samples_of_both_games():
    assert {ps.load(path).game for path in SAMPLE_FILES} == set(GAMES)


@pytest.mark.parametrize("path", SAMPLE_FILES, ids=lambda path: path.stem)
def test_every_frame_matches_the_engine_before_and_after_seeking(view, path):
    replay = ps.load(path)
    truth = true_positions(replay.puzzle, replay.moves)
    moves = len(replay.moves)
    page = view(replay)
    assert [drawn(page), *walk(page, "ArrowRight", moves)] == truth

    for key, expected in [("Home", truth[0]), ("End", truth[-1]), ("Home", truth[0])]:
        page.keyboard.press(key)
        assert drawn(page) == expected
    assert walk(page, "ArrowRight", moves) == truth[1:]
    expect(figure(page, "Score")).to_contain_text(
        f"{ps.verify(replay, expect=ps.ANY_PUZZLE).score:,}"
    )
    assert walk(page, "ArrowLeft", moves) == truth[-2::-1]
    assert page.problems == []


@pytest.mark.parametrize("game", GAMES)
def test_an_interrupted_animation_leaves_nothing_behind(view, game):
    replay = sample(game)
    truth = true_positions(replay.puzzle, replay.moves)
    page = view(replay, motion=True)
    stop_time(page)
    for key in ["ArrowRight"] * 9 + ["ArrowLeft"] * 3 + ["ArrowRight"]:
        page.keyboard.press(key)
        page.clock.fast_forward(50)
    page.clock.fast_forward(5000)
    assert drawn(page) == truth[7]
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Home")
    page.clock.fast_forward(5000)
    assert drawn(page) == truth[0]


def test_tiles_nearer_their_gate_are_larger(view):
    pieces = read(view(sample("wipeout")).locator(".board"))["pieces"]
    gates = {each["letter"]: divmod(each["cell"], 6) for each in pieces if each["kind"] == "gate"}
    tiles = defaultdict(list)
    for tile in (each for each in pieces if each["kind"] == "tile"):
        distance = dist(divmod(tile["cell"], 6), gates[tile["letter"]])
        tiles[tile["letter"]].append((round(distance, 6), round(tile["width"], 3)))
    assert len(tiles) == 6
    for of_a_colour in tiles.values():
        for (near, larger), (far, smaller) in pairwise(sorted(of_a_colour)):
            assert larger == smaller if near == far else larger > smaller


def test_a_thousand_moves_can_be_sought_and_listed(view):
    replay = thousand_swipes()
    truth = true_positions(replay.puzzle, replay.moves)
    page = view(replay)
    elements = page.locator(".drawing *").count()
    for step in (1000, 1, 613):
        page.get_by_role("slider").fill(str(step))
        assert drawn(page) == truth[step]
        expect(page.locator(".move[aria-current]")).to_be_in_viewport()
    assert page.locator(".move").count() == 1000
    assert page.locator(".drawing *").count() <= elements


def test_the_longest_slides_are_capped_in_time_and_in_what_they_draw(view):
    replay = longest_slides()
    assert [len(move) - 2 for move in replay.moves].count(LONGEST_SLIDE) == 31
    truth = true_positions(replay.puzzle, replay.moves)
    page = view(replay, motion=True)
    elements = page.locator(".drawing *").count()
    page.keyboard.press("End")
    assert drawn(page) == truth[-1]
    page.get_by_role("slider").fill("20")

    stop_time(page)
    page.keyboard.press("ArrowRight")
    page.clock.fast_forward(1000)
    assert page.locator(".board[data-shown]").count() == 0
    assert page.locator(".drawing *").count() < 1.5 * elements
    page.clock.fast_forward(2000)
    assert drawn(page) == truth[21]
    assert len(page.locator(".move[aria-current]").inner_text()) < 40
