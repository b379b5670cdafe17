"""`plurisnake play`, in the browser."""

import re
import signal
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import plurisnake as ps
from plurisnake.solver import hint
from tests.browser.drawn import (
    button,
    drawn,
    figure,
    fits_its_window,
    position,
    read,
    ringed,
    stop_time,
    true_positions,
)
from tests.browser.games import sample, texts
from tests.support.games import GAMES, STRIPED_BOARD, STRIPED_MOVES
from tests.support.gestures import centres, drag, end_game, hold, play_by_pointer, wait_for_moves

WIPEOUT = ("wipeout", "--seed", 7)
STRIPES = ("snake", "--board", STRIPED_BOARD)


def saved(page, path):
    page.locator(".saving:not([aria-busy=true])").wait_for(state="attached")
    return ps.load(path)


@pytest.fixture
def play(serve, open_page, tmp_path):
    """Opens a game. The page has its `server`, and `saved()` loads its file."""

    def opened(*args, **device):
        server = serve("play", *args, "-o", "game.msgpack")
        page = open_page(server.url, **device)
        page.server = server
        page.saved = lambda name="game": saved(page, tmp_path / f"{name}.msgpack")
        wait_for_moves(page, 0)
        return page

    return opened


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_is_played_by_mouse_and_verifies(play, game):
    model = sample(f"{game}-solved")
    page = play(game, "--seed", model.puzzle.seed, "--player", "ada")
    for move in texts(model):
        play_by_pointer(page, move)
    if game == "wipeout":
        end_game(page)
    expect(page.locator(".result")).to_contain_text("Board cleared!")

    replay = page.saved()
    verdict = ps.verify(replay, expect=model.puzzle)
    assert (verdict.code, verdict.score) == ("ok", ps.verify(model, expect=ps.ANY_PUZZLE).score)
    assert (replay.moves, replay.player, replay.score) == (model.moves, "ada", verdict.score)
    assert len(replay.checks) == len(set(replay.times)) == len(model.moves)
    assert drawn(page) == true_positions(model.puzzle, model.moves)[-1]
    assert page.problems == []


@pytest.mark.parametrize("game", GAMES)
def test_a_finger_plays_on_a_phone(play, game):
    model = sample(game)
    page = play(game, "--seed", 7, phone=True, motion=True)
    for move in texts(model)[:6]:
        play_by_pointer(page, move, touch=True)
    assert page.saved().moves == model.moves[:6]
    assert drawn(page) == true_positions(model.puzzle, model.moves[:6])[-1]
    assert fits_its_window(page)


def test_reversing_a_swipe_costs_a_move_and_the_last_move_ends_the_game(play):
    page = play(*WIPEOUT, "--move-limit", 3)
    start = drawn(page)
    play_by_pointer(page, "3R")
    play_by_pointer(page, "3L")
    assert drawn(page) == start
    expect(figure(page, "Moves left")).to_have_text("1")
    play_by_pointer(page, "cU")
    expect(page.locator(".result")).to_contain_text("Game over")


def test_a_drag_back_to_its_start_plays_nothing(play):
    page = play(*WIPEOUT)
    drag(page, ["c3", "d3", "c3"])
    play_by_pointer(page, "aD")
    assert texts(page.saved()) == ["aD"]


def test_keys_play_tile_wipeout(play):
    page = play(*WIPEOUT)
    for key in ("ArrowDown", "ArrowDown", "ArrowRight", "d", "Shift+ArrowUp", "a"):
        page.keyboard.press(key)
    wait_for_moves(page, 3)
    assert texts(page.saved()) == ["3R", "bU", "3L"]


def test_a_key_that_is_held_down_plays_once(play):
    page = play(*WIPEOUT)
    for _ in range(3):
        page.keyboard.down("d")
    page.keyboard.press("s")
    end_game(page)
    assert texts(page.saved()) == ["1R", "aD"]


def test_keys_play_plurisnake(play):
    page = play(*STRIPES)
    link = ["Space", "ArrowRight", "ArrowRight", "Backspace", "Enter"]
    dropped = ["Space", "ArrowDown", "Escape", "ArrowUp"]
    slide = ["Space", "c", "ArrowDown", "Space"]
    for key in link + dropped + slide:
        page.keyboard.press(key)
    wait_for_moves(page, 2)
    assert texts(page.saved()) == ["a1+b1", "b1-c2-c3"]


def test_a_move_can_be_typed(play):
    page = play(*WIPEOUT)
    page.get_by_text("Type a move").click()
    field = page.get_by_role("textbox", name="Move")
    field.fill("9Z")
    field.press("Enter")
    expect(page.locator(".commentary.bad")).to_contain_text("9Z")
    field.fill(" cd ")
    field.press("Enter")
    wait_for_moves(page, 1)
    assert texts(page.saved()) == ["cD"]


def test_a_slide_is_previewed_and_can_be_shortened(play):
    page = play(*STRIPES)
    play_by_pointer(page, "a1+b1")
    hold(page, ["b1", "b2", "b3", "b4", "b3"])
    expect(page.locator(".commentary")).to_contain_text("Preview")
    expect(page.locator(".commentary")).to_contain_text("2 steps to b3")
    expected = true_positions(ps.Puzzle("snake", board=STRIPED_BOARD), ["a1+b1", "b1-b2-b3"])[-1]
    assert position(read(page.locator(".board"))) == expected
    assert len(page.saved().moves) == 1
    page.mouse.up()
    wait_for_moves(page, 2)
    assert drawn(page) == expected


def test_a_quick_drag_enters_the_cells_that_it_skips(play):
    page = play(*STRIPES)
    drag(page, ["a1", "g1"])
    wait_for_moves(page, 1)
    assert texts(page.saved()) == STRIPED_MOVES[:1]


def test_a_refused_move_says_why(play):
    game = ps.Snake(board=STRIPED_BOARD)
    game.play("a1+b1+c1")
    page = play(*STRIPES)
    play_by_pointer(page, "a1+b1+c1")
    for move in ("a2+b2+b3", "a2+a3+a4+a5", "b1-b2", "c1-b1"):
        with pytest.raises(ps.IllegalMove) as refusal:
            game.play(move)
        drag(page, re.split("[+-]", move))
        reason = str(refusal.value).partition("): ")[2]
        assert reason
        expect(page.locator(".commentary.bad")).to_contain_text(reason, ignore_case=True)
        assert len(page.saved().moves) == 1


@pytest.mark.parametrize("phone", [False, True])
def test_a_triple_tap_anywhere_but_on_a_control_asks_to_end_plurisnake(play, phone):
    page = play(*STRIPES, phone=phone)
    stop_time(page)
    question = page.get_by_role("dialog", name="End the game?")

    def tap(place, times):
        page.clock.run_for(1000)
        for _ in range(times):
            (page.touchscreen.tap if phone else page.mouse.click)(*place)

    def middle(element):
        box = element.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    tap(*centres(page, "d4"), 2)
    play_by_pointer(page, "a1+b1", touch=phone)
    tap(middle(page.get_by_text("Type a move")), 3)
    expect(question).to_have_count(0)
    for place in (*centres(page, "d4"), middle(page.locator("h1")), (3, 3)):
        tap(place, 3)
        expect(question).to_contain_text("Your score of 2 will stand")
        answer = middle(button(page, "End it"))
        button(page, "Keep playing").click()

    # The dialog opens with its answer under the finger, which taps once too often.
    tap(answer, 4)
    expect(question).to_be_visible()
    tap(answer, 1)
    expect(page.locator(".final-score")).to_have_text("2")


def test_ending_early_asks_first_and_then_offers_the_replay_and_another_game(play):
    page = play(*WIPEOUT)
    button(page, "End game").click()
    button(page, "Keep playing").click()
    play_by_pointer(page, "3R")
    end_game(page)
    page.get_by_role("button", name="Watch and review").click()
    expect(page.locator(".verdict")).to_contain_text("Verified")
    page.get_by_role("button", name="Back to play").click()
    button(page, "Same board again").click()
    wait_for_moves(page, 0)
    play_by_pointer(page, "cU")
    assert texts(page.saved()) == ["3R"]
    assert texts(page.saved("game-2")) == ["cU"]
    end_game(page)
    button(page, "New board").click()
    wait_for_moves(page, 0)
    expect(page.locator(".play header p")).not_to_have_text("Seed 7")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "kill"])
def test_play_goes_on_while_the_command_is_stopped_and_no_move_is_lost(play, serve, how):
    page = play(*WIPEOUT)
    play_by_pointer(page, "3R")
    page.saved()
    page.reload()
    play_by_pointer(page, "cU")
    before = page.saved()
    page.server.stop(how)
    play_by_pointer(page, "1R")
    expect(page.locator(".saving")).to_contain_text("not in its file yet")
    with page.expect_download() as offered:
        button(page, "Download").click()
    assert texts(ps.load(offered.value.path())) == ["3R", "cU", "1R"]

    serve("play", "--resume", "game.msgpack", "--port", urlsplit(page.url).port)
    expect(page.locator(".saving")).to_be_empty()
    assert texts(page.saved()) == ["3R", "cU", "1R"]
    assert page.saved().times[:2] == before.times
    assert ps.verify(page.saved(), expect=ps.ANY_PUZZLE).ok


def test_a_stale_tab_catches_up_and_its_move_is_not_saved(play, open_page, tmp_path):
    page = play(*WIPEOUT)
    other = open_page(page.server.url)
    play_by_pointer(other, "3R")
    saved(other, tmp_path / "game.msgpack")
    page.keyboard.press("d")
    expect(page.locator(".commentary.bad")).to_contain_text("another tab")
    assert drawn(page) == drawn(other)
    assert texts(page.saved()) == ["3R"]
    end_game(other)
    expect(other.locator(".saving")).to_contain_text("Saved as")
    page.keyboard.press("d")
    expect(page.locator(".result")).to_be_visible()


@pytest.mark.parametrize(
    ("args", "game"),
    [
        ((*WIPEOUT, "--move-limit", 6), ps.Wipeout(seed=7, move_limit=6)),
        (STRIPES, ps.Snake(board=STRIPED_BOARD)),
    ],
    ids=GAMES,
)
def test_a_hint_is_explained_and_shown_can_be_played_and_is_recorded(play, args, game):
    page = play(*args)
    button(page, "Hint").click()
    expect(page.locator(".marks .arrow").first).to_be_attached()
    native = hint(game)
    expect(page.locator(".commentary")).to_contain_text(native.reason)
    assert ringed(page) == sorted(native.cells)
    button(page, "Play it").click()
    wait_for_moves(page, 1)
    assert texts(page.saved()) == [native.text]
    assert page.saved().meta == {"hints": 1}


def test_the_rules_are_one_tap_away(play):
    page = play(*STRIPES, phone=True)
    button(page, "Rules").tap()
    expect(page.get_by_role("dialog")).to_contain_text("each link earns 1 energy")
