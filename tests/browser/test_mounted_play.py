"""The play component as a leaderboard mounts it: plain modules on a host that knows no game."""

import pytest
from playwright.sync_api import expect

import plurisnake as ps
from tests.browser.drawn import button, drawn, position, read, true_positions
from tests.browser.games import sample, texts
from tests.support.games import GAMES, STRIPED_BOARD, random_game
from tests.support.gestures import centres, end_game, hold, play_by_pointer, wait_for_moves

WIPEOUT = ps.Puzzle("wipeout", seed=7)
STRIPES = ps.Puzzle("snake", board=STRIPED_BOARD)

MOUNT = """async (options) => {
    const { mountPlay } = await import("./play/play.js");
    window.told = [];
    const onMove = ({ moves }) => told.push(moves.length);
    const onEnd = ({ replay }) => (window.ended = [...replay]);
    const root = document.querySelector("main");
    window.handle = await mountPlay(root, { storageKey: "ticket", onMove, onEnd, ...options });
}"""


def mount(page, puzzle, **options):
    page.evaluate(MOUNT, {"puzzle": puzzle.to_dict(), **options})
    return page


@pytest.fixture
def blank(host, open_page):
    return lambda **device: open_page(f"{host}blank", **device)


def replay_of(page):
    end_game(page)
    return ps.Replay.from_bytes(bytes(page.evaluate("ended")))


@pytest.mark.parametrize("game", GAMES)
def test_ranked_play_goes_on_offline_with_no_request_no_undo_and_no_solver(blank, game):
    model = sample(game)
    page = mount(blank(), model.puzzle, keys={"ticket": "abc"})
    loaded = list(page.requests)
    page.context.set_offline(True)
    for move in texts(model)[:5]:
        play_by_pointer(page, move)
    for key in "hu":
        page.keyboard.press(key)
    expect(button(page, "Hint").or_(button(page, "Undo"))).to_have_count(0)
    replay = replay_of(page)
    assert ps.verify(replay, expect=model.puzzle).ok
    assert (replay.moves, replay.ticket, len(replay.checks)) == (model.moves[:5], "abc", 5)
    assert page.evaluate("told") == [1, 2, 3, 4, 5]
    assert page.requests == loaded
    assert [url for url in loaded if "solver" in url] == []
    assert page.problems == []


def test_reloads_keep_the_game_and_times_count_from_when_the_board_was_first_shown(blank):
    page = blank()
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    mount(page, WIPEOUT)
    page.clock.fast_forward(2000)
    play_by_pointer(page, "3R")
    page.clock.fast_forward(60_000)
    page.reload()
    mount(page, WIPEOUT)
    page.clock.fast_forward(500)
    play_by_pointer(page, "cU")
    replay = replay_of(page)
    assert (texts(replay), replay.times) == (["3R", "cU"], [2000, 62_500])
    page.reload()
    assert replay_of(mount(page, WIPEOUT)) == replay


@pytest.mark.parametrize("correction", [30, -30])
def test_a_correction_of_the_wall_clock_changes_no_time(blank, correction):
    page = blank()
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    mount(page, WIPEOUT)
    page.clock.fast_forward(2000)
    page.clock.set_system_time(1002 + correction)
    play_by_pointer(page, "3R")
    page.clock.fast_forward(1000)
    page.reload()
    play_by_pointer(mount(page, WIPEOUT), "cU")
    page.reload()
    play_by_pointer(mount(page, WIPEOUT, elapsed=9000), "1L")
    assert replay_of(page).times == [2000, 3000, 9000]


def test_a_game_that_the_first_release_stored_goes_on(blank):
    page = blank()
    record = '{"moves": ["3R"], "times": [900], "checks": [1], "shownAt": 5, "finished": false}'
    page.evaluate("(record) => localStorage.setItem('ticket', record)", record)
    play_by_pointer(mount(page, WIPEOUT), "cU")
    replay = replay_of(page)
    assert (ps.verify(replay, expect=ps.ANY_PUZZLE).code, texts(replay), replay.times[0]) == (
        "ok",
        ["3R", "cU"],
        900,
    )


def test_the_tab_that_is_behind_catches_up_and_plays_nothing_blind(blank):
    page = mount(blank(), WIPEOUT)
    other = page.context.new_page()
    other.goto(page.url)
    play_by_pointer(mount(other, WIPEOUT), "3R")
    page.wait_for_function("() => localStorage.ticket.includes('3R')")
    page.keyboard.press("s")
    expect(page.locator(".commentary.bad")).to_contain_text("another tab")
    assert texts(replay_of(page)) == ["3R"]


def test_a_host_can_end_the_game_and_have_a_clear_board_end_it(blank):
    page = mount(blank(), WIPEOUT, storageKey=None, resume={"moves": ["3R"], "times": [5]})
    page.evaluate("handle.end()")
    expect(page.locator(".result")).to_contain_text("Game over")

    *moves, last = texts(sample("wipeout-solved"))
    play_by_pointer(mount(page, WIPEOUT, resume={"moves": moves}, endWhenCleared=True), last)
    expect(page.locator(".result")).to_contain_text("Board cleared!")


def test_a_bad_puzzle_and_an_engine_that_does_not_load_each_say_why(blank):
    page = blank()
    page.route("**/engine.wasm", lambda route: route.abort(), times=1)
    mount(page, WIPEOUT)
    expect(page.get_by_role("alert")).to_contain_text("The engine did not load")
    button(page, "Try again").click()
    wait_for_moves(page, 0)
    page.evaluate(MOUNT, {"puzzle": {"game": "chess", "seed": 1}})
    expect(page.get_by_role("alert")).to_contain_text("chess")


@pytest.mark.parametrize(("puzzle", "cells"), [(WIPEOUT, ["c3", "d3"]), (STRIPES, ["a1", "b1"])])
def test_letting_go_off_the_board_plays_nothing_and_coming_back_goes_on(blank, puzzle, cells):
    page = mount(blank(), puzzle)
    board = page.locator(".board").bounding_box()
    _, (x, y) = centres(page, *cells)
    outside = (board["x"] + board["width"] + 30, y) if puzzle is WIPEOUT else (x, board["y"] - 5)
    hold(page, cells)
    page.mouse.move(*outside)
    expect(page.locator(".commentary")).to_contain_text("play nothing")
    page.mouse.up()
    assert drawn(page) == true_positions(puzzle, [])[0]

    hold(page, cells)
    page.mouse.move(*outside)
    page.mouse.move(x, y)
    page.mouse.up()
    assert texts(replay_of(page)) == ["3R" if puzzle is WIPEOUT else "a1+b1"]


def test_a_short_swipe_outwards_from_the_edge_is_played(blank):
    page = mount(blank(), WIPEOUT)
    (left, _), (x, y) = centres(page, "e3", "f3")
    hold(page, ["f3"])
    page.mouse.move(2 * x - left, y)
    page.mouse.up()
    assert texts(replay_of(page)) == ["3R"]


def press(page, *keys):
    """Each key is its place on a US keyboard, and what the layout types there."""
    for place, key in keys:
        event = {"code": f"Key{place}", "key": key, "bubbles": True}
        page.locator("body").dispatch_event("keydown", event)


def test_keys_go_by_their_place_on_any_layout(blank):
    page, layouts = mount(blank(), WIPEOUT), ["wasd", "цфыв", "zqsd", ",aoe"]
    for typed in layouts:
        press(page, *zip("WASD", typed, strict=True))
    assert texts(replay_of(page)) == ["aU", "1L", "aD", "1R"] * len(layouts)


def test_diagonals_go_by_their_place_and_so_does_a_shortcut_in_another_alphabet(blank):
    page = mount(blank(), STRIPES, resume={"moves": ["a1+b1"]})
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    press(page, ("C", "c"), ("Z", "w"), ("Q", "a"))
    page.keyboard.press("Space")
    press(page, ("R", "к"))
    button(page, "Close").click()
    assert texts(replay_of(page))[1] == "b1-c2-b3-a2"


def test_a_stuck_board_ends_the_game_and_says_so(blank):
    game = random_game("snake", 7, moves=1000)
    *moves, last = texts(game.replay())
    page = mount(blank(), game.puzzle, resume={"moves": moves})
    play_by_pointer(page, last)
    expect(page.locator(".result")).to_contain_text("No move is possible")


def test_options_off_their_defaults_are_shown_and_a_step_onto_the_tail_is_previewed(blank):
    page = mount(blank(), STRIPES)
    expect(page.locator(".changed-options .badge")).to_have_count(0)
    puzzle = ps.Puzzle("snake", board=STRIPED_BOARD, tail_blocks=False)
    mount(page, puzzle, resume={"moves": ["a1+b1"]})
    expect(page.locator(".changed-options .badge")).to_have_text(["tail blocks off"])
    hold(page, ["b1", "a1", "a2"])
    expected = true_positions(puzzle, ["a1+b1", "b1-a1-a2"])[-1]
    assert position(read(page.locator(".board"))) == expected
    page.mouse.up()
    button(page, "Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("its own tail is leaving: off")
