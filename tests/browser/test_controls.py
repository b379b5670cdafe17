"""Playing, pausing, seeking and linking in the viewer."""

import re

import pytest
from playwright.sync_api import expect

import plurisnake as ps
from tests.browser.drawn import button, drawn, figure, fits_its_window, stop_time, true_positions
from tests.browser.games import sample, texts
from tests.support.games import GAMES, random_replay


def step(page):
    return int(page.get_by_role("slider").input_value())


def steps_after(page, *waits):
    reached = []
    for milliseconds in waits:
        page.clock.run_for(milliseconds)
        reached.append(step(page))
    return reached


def test_space_plays_and_pauses_and_the_end_stops_it(view):
    page = view(random_replay("wipeout", 7, moves=6))
    button(page, "Next move").click()
    stop_time(page)
    page.keyboard.press("Space")
    (reached,) = steps_after(page, 2000)
    assert 1 < reached < 6
    page.keyboard.press("Space")
    assert steps_after(page, 5000) == [reached]
    button(page, "Play").click()
    assert steps_after(page, 20_000) == [6]
    button(page, "Play").click()
    assert steps_after(page, 100) == [1]


def test_speed_multiplies_the_pace(view):
    page = view(random_replay("wipeout", 7, moves=60))
    stop_time(page)
    reached = {}
    for speed in ("1", "4"):
        page.get_by_label("Speed").select_option(speed)
        button(page, "To the start").click()
        button(page, "Play").click()
        (reached[speed],) = steps_after(page, 13_000)
    assert reached["4"] / reached["1"] == pytest.approx(4, rel=0.1)


def test_the_recorded_pace_follows_the_times_and_cuts_long_pauses(view):
    times = [3000, 3100, 8000, 3_600_000]
    page = view(random_replay("wipeout", 7, moves=4, times=times))
    stop_time(page)
    button(page, "Recorded pace").click()
    button(page, "Play").click()
    assert steps_after(page, 2950, 100, 100, 4800, 100, 10_000) == [0, 1, 2, 2, 3, 4]
    expect(figure(page, "Time")).to_have_text("60:00")


def test_without_times_there_is_no_recorded_pace(view):
    expect(button(view(random_replay("snake", 7)), "Recorded pace")).to_be_disabled()


@pytest.mark.parametrize("game", GAMES)
def test_the_list_the_scrubber_and_the_plot_all_seek(view, game):
    replay = sample(game)
    truth = true_positions(replay.puzzle, replay.moves)
    page = view(replay)
    page.get_by_role("button", name=re.compile(r"^Move 5:")).click()
    assert drawn(page) == truth[5]
    page.get_by_role("slider").fill("9")
    assert drawn(page) == truth[9]
    expect(page.locator(".move[aria-current]")).to_contain_text(texts(replay)[8][:8])
    plot = page.locator(".plot-area")
    plot.click(position={"x": plot.bounding_box()["width"] * 3 / len(replay.moves), "y": 20})
    assert drawn(page) == truth[3]


def test_the_plot_follows_the_score_and_the_energy(view):
    replay = sample("snake")
    page = view(replay)
    for key, curve in [("score", "score"), ("energy", "resource")]:
        points = page.locator(f".plot polyline.{curve}").get_attribute("points").split()
        heights = [100 - float(point.split(",")[1]) for point in points]
        values = [frame[key] for frame in replay.frames()]
        assert heights == pytest.approx([value * max(heights) / max(values) for value in values])


def test_a_link_opens_its_move(view, open_page):
    replay = sample("wipeout")
    truth = true_positions(replay.puzzle, replay.moves)
    page = view(replay)
    page.get_by_role("slider").fill("12")
    expect(page).to_have_url(re.compile("#12$"))
    button(page, "Link to this move").click()
    link = page.get_by_label("Address").input_value()
    assert drawn(open_page(link)) == truth[12]
    for fragment, expected in [("#3", 3), ("#99999", len(replay.moves)), ("#nonsense", 0)]:
        page.goto(link.replace("#12", fragment))
        expect(page.get_by_role("slider")).to_have_value(str(expected))


def test_the_download_is_the_replay(view):
    replay = sample("snake")
    page = view(replay)
    with page.expect_download() as offered:
        button(page, "Download the replay").click()
    assert ps.load(offered.value.path()) == replay


def test_dialogs_open_by_key_and_keep_the_keys_to_themselves(view):
    page = view(sample("snake"))
    for key, name in [("?", "Keys"), ("r", "How to play PluriSnake")]:
        page.keyboard.press(key)
        expect(page.get_by_role("dialog", name=name)).to_be_visible()
        page.keyboard.press("End")
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
    assert step(page) == 0


def test_a_screen_reader_gets_the_board_and_each_move_in_words(view):
    game = ps.Snake(seed=7)
    game.link("d1", "e1")
    page = view(game.replay())
    page.keyboard.press("ArrowRight")
    expect(page.locator("[aria-live=polite]")).to_contain_text(
        "link into a snake and earn 1 energy"
    )
    cells = page.get_by_role("table", name="PluriSnake board").get_by_role("cell")
    expect(cells).to_have_count(49)
    expect(cells.nth(3)).to_have_text(re.compile(r"d1: \w+ snake's end on \w+ square"))
    unnamed = re.findall(
        r"- (?:button|slider|combobox|img)(?! \")\b.*", page.locator("body").aria_snapshot()
    )
    assert unnamed == []
    expect(page.locator(".icon path:not([d])")).to_have_count(0)


@pytest.mark.parametrize("games", [["wipeout"], ["snake"], ["snake", "wipeout"]], ids="+".join)
def test_it_fits_a_phone(view, games):
    page = view(*(sample(game).replace(player="W" * 300) for game in games), phone=True)
    assert fits_its_window(page)
    button(page, "Next move").tap()
    assert step(page) == 1


def test_it_follows_the_light_or_dark_setting(view):
    page = view(sample("wipeout"))

    def brightness(scheme):
        page.emulate_media(color_scheme=scheme)
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return sum(map(int, re.findall(r"\d+", colour))) / 3

    assert brightness("dark") < 40 < 220 < brightness("light")


def test_a_game_with_no_moves_shows_its_board(view):
    puzzle = ps.Puzzle("snake", seed=3)
    page = view(ps.Replay(puzzle))
    for key in ("Space", "ArrowRight", "End", "ArrowLeft"):
        page.keyboard.press(key)
    assert [drawn(page)] == true_positions(puzzle, [])
    assert page.problems == []
