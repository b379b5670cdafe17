"""A player's day on a phone, and rounds whose times change, in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser.drawn import figure
from tests.leaderboard.pages.in_browser.steps import finish, follow, pass_time, press, take_name
from tests.leaderboard.players import scoring
from tests.support.gestures import play_by_pointer, wait_for_moves

DAY = 24 * 3600


def move_closing(site, id, time):
    site.set_round(id, closes_at=f"2026-03-10T{time}:00Z")


def test_a_new_visitor_plays_after_one_tap_takes_a_name_and_finds_the_result_next_day(
    site, open_page
):
    site.operate("PATCH", "site", title="Tile Club", accent="#17753a").raise_for_status()
    site.sign_up("bob").play(scoring(49))
    phone = open_page(site.url, phone=True)
    play = phone.get_by_role("link", name="Play PluriSnake")
    expect(play).to_have_css("background-color", "rgb(23, 117, 58)")
    play.tap()
    expect(phone.locator(".board")).to_be_in_viewport(ratio=1)
    expect(phone.locator("main")).to_contain_text("counts only once it is ended")
    play_by_pointer(phone, "a1+b1+c1", touch=True)
    expect(figure(phone, "Moves")).to_have_text("1")
    finish(phone, site)
    expect(phone.locator(".result")).to_contain_text("You are ranked 2 of 2.")
    expect(phone.get_by_label("Your name")).to_be_in_viewport(ratio=1)
    assert site.standings()[1] == (2, "Player 2", 3)
    assert site.log_in(take_name(phone, "ada")).json()["name"] == "ada"

    site.clock.advance(DAY)
    follow(phone, "Today")
    expect(phone.get_by_text("Yesterday you scored 3 in PluriSnake")).to_be_in_viewport()
    yesterday = phone.get_by_role("region", name="Yesterday")
    expect(yesterday).to_contain_text("Winner: bob, with 49 in 7 moves.")
    expect(yesterday).to_contain_text("You scored 3, rank 2 of 2.")
    follow(phone, "Watch the winner")
    expect(phone.locator(".facts h2")).to_have_text(["bob", "Your game"])
    assert not re.search("fingerprint|shared", phone.locator("main").inner_html(), re.IGNORECASE)
    follow(phone, "Play today's puzzle")
    wait_for_moves(phone, 0)
    assert phone.problems == []


def test_a_guest_who_ended_no_game_and_was_deleted_gets_a_board_again(site, open_page):
    page = open_page("about:blank")
    with page.expect_response("**/v1/players/me"):
        page.goto(f"{site.url}/play/snake")
    play_by_pointer(page, "a1+b1")
    site.clock.advance(31 * DAY)
    site.post("/v1/players", json={}).raise_for_status()
    page.reload()
    wait_for_moves(page, 0)
    finish(page, site)
    expect(page.get_by_role("button", name="Stay Player 3")).to_be_visible()


def test_an_old_browser_is_told_which_ones_work_and_makes_no_player(site, open_page):
    page = open_page("about:blank")
    page.add_init_script("delete globalThis.CompressionStream")
    page.goto(f"{site.url}/play/snake")
    expect(page.get_by_role("alert")).to_contain_text("Safari 16.4")
    assert [url for url in page.requests if "/v1/" in url] == []


def test_a_page_counts_down_to_its_round_follows_a_change_and_then_deals(site, open_as):
    site.set_round("cup", opens_at="2026-03-10T13:00:00Z")
    page = open_as(site.sign_up("ada"), "play/cup", stop_clock=True)
    expect(page.get_by_role("timer")).to_have_text("01:00:00")
    pass_time(page, site, 61)
    expect(page.get_by_role("timer")).to_have_text("00:58:59")
    site.set_round("cup", opens_at="2026-03-10T12:30:00Z")
    pass_time(page, site, 59)
    expect(page.get_by_role("timer")).to_have_attribute("datetime", "2026-03-10T12:30:00Z")
    page.wait_for_load_state()
    pass_time(page, site, 1800)
    wait_for_moves(page, 0)


def test_a_game_outlasts_the_old_closing_time_and_is_sent_before_a_nearer_one(site, open_as):
    site.set_round("cup", attempts=1, time_limit=None, closes_at="2026-03-10T12:10:00Z")
    page = open_as(site.sign_up("ada"), "play/cup", stop_clock=True)
    press(page, "Start")
    play_by_pointer(page, "a1+b1+c1")
    move_closing(site, "cup", "12:20")
    pass_time(page, site, 598)
    expect(page.get_by_role("timer")).to_contain_text("9:59 left")

    follow(page, "Today")
    move_closing(site, "cup", "13:00")
    site.clock.advance(1202)
    page.goto(f"{site.url}/play/cup")
    wait_for_moves(page, 1)
    play_by_pointer(page, "a2+b2")

    move_closing(site, "cup", "12:35")
    pass_time(page, site, 60)
    expect(page.get_by_role("timer")).to_contain_text("3:57 left")
    pass_time(page, site, 238)
    expect(page.locator(".result")).to_contain_text("You are ranked 1")
    assert site.ranking("cup") == [(1, "ada", 5)]


def test_neither_a_wrong_clock_nor_a_silent_server_ends_a_game(site, open_as):
    site.set_round("cup", time_limit=600)
    page = open_as(site.sign_up("ada"), "play/cup", stop_clock=True)
    press(page, "Start")
    play_by_pointer(page, "a1+b1+c1")
    held = []
    page.route("**/v1/tickets/*", lambda route: held.append(route))
    with page.expect_request("**/v1/tickets/*"):
        page.clock.fast_forward(598_000)
    expect(page.get_by_role("timer")).to_contain_text("Asking the leaderboard")
    play_by_pointer(page, "a2+b2")
    held[0].continue_()
    expect(page.get_by_role("timer")).to_contain_text("9:57 left")
    assert site.ranking("cup") == []


def test_the_viewer_solves_a_downloaded_game_only_once_its_round_has_closed(
    site, open_page, tmp_path
):
    site.sign_up("ada").play(scoring(42))
    scoring(42).save(tmp_path / "game.msgpack")
    page = open_page(f"{site.url}/view")
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a file")
    chooser.value.set_files(tmp_path / "game.msgpack")
    review = page.get_by_role("button", name=re.compile("^Review"))
    review.click()
    expect(page.locator(".analysis")).to_contain_text("only on closed rounds")
    assert [url for url in page.requests if "solver" in url] == []
    site.clock.advance(DAY)
    with page.expect_request("**/solver.wasm"):
        review.click()
    expect(page.locator(".analysis")).to_contain_text("49")
