"""Ranked play and practice on the leaderboard's pages, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

import plurisnake as ps
from plurisnake import solver
from tests.leaderboard.pages.in_browser.steps import (
    downloaded,
    finish,
    follow,
    pass_time,
    press,
    stored,
    take_name,
)
from tests.leaderboard.players import STRIPED, scoring, wander
from tests.support.gestures import play_by_pointer, wait_for_moves

DAY = 24 * 3600


def test_a_newcomer_practises_plays_their_one_attempt_and_finds_it_on_a_second_device(
    site, open_page
):
    site.set_round("cup", title="The <i>Cup</i>", attempts=1)
    site.sign_up("bob").play(scoring(49), "cup")
    phone = open_page(site.url, phone=True)
    follow(phone, "Practise Tile Wipeout")
    expect(phone.locator(".play")).to_contain_text("Tutorial, step 1")
    press(phone, "Skip the tutorial")
    phone.get_by_role("button", name="Undo").wait_for()
    play_by_pointer(phone, "3R", touch=True)
    press(phone, "Undo")
    wait_for_moves(phone, 0)
    assert [url for url in phone.requests if "/v1/" in url] == []

    follow(phone, "Today")
    follow(phone, "The <i>Cup</i>")
    follow(phone, "Play")
    expect(phone.locator("main")).to_contain_text("You have 1 attempt left")
    assert not any(url.endswith(("/tickets", "/players")) for url in phone.requests)
    press(phone, "Start")
    play_by_pointer(phone, "a1+b1+c1", touch=True)
    finish(phone, site)
    expect(phone.locator(".result")).to_contain_text("You are ranked 2 of 2.")
    expect(phone.get_by_role("link", name="Play again")).to_have_count(0)
    take_name(phone, "<b>Zoë</b>")
    phone.goto(f"{site.url}/account")
    press(phone, "Link a device")

    laptop = open_page(f"{site.url}/play/cup")
    follow(laptop, "Log in")
    laptop.get_by_label("Your code").fill(phone.locator(".code").inner_text().lower())
    press(laptop, "Log in")
    laptop.get_by_text("This device").wait_for()
    laptop.goto(f"{site.url}/play/cup")
    expect(laptop.locator("main")).to_contain_text("You have no attempt left")
    laptop.goto(site.url)
    follow(laptop, "You")
    expect(laptop.locator("h1")).to_have_text("<b>Zoë</b>")
    expect(laptop.locator("tbody td")).to_have_text(["The <i>Cup</i>", "3", "2", "Watch"])
    follow(laptop, "Watch")
    expect(laptop.locator(".verdicts")).to_contain_text("3")
    assert all(url.startswith(site.url) for url in phone.requests + laptop.requests)
    assert phone.problems + laptop.problems == []


def test_play_goes_on_offline_and_the_game_is_sent_when_the_network_returns(site, open_as):
    ada = site.sign_up("ada")
    page = open_as(ada, "play/snake")
    wait_for_moves(page, 0)
    page.context.set_offline(True)
    asked = len(page.requests)
    play_by_pointer(page, "a1+b1+c1")
    play_by_pointer(page, "a2+b2")
    assert [url for url in page.requests[asked:] if "/v1/tickets/" not in url] == []
    expect(page.get_by_role("button", name="Hint").or_(page.get_by_text("Undo"))).to_have_count(0)
    finish(page, site)
    expect(page.locator(".result")).to_contain_text("will be sent by itself")
    assert ps.verify(downloaded(page, "Download"), expect=STRIPED).score == 5

    page.context.set_offline(False)
    expect(page.locator(".result")).to_contain_text("You are ranked 1 of 1.")
    press(page, "Share")
    assert page.locator(".code").inner_text().splitlines() == [
        "PluriSnake, 2026-03-10",
        "5 points, rank 1 of 1",
        "🟩" * 10,
        f"{site.url}/boards/snake/2026-03-10",
    ]
    page.keyboard.press("Escape")
    follow(page, "Watch")
    expect(page.locator(".board")).to_have_count(1)
    expect(page.get_by_role("button", name=re.compile("Review|Best|Link"))).to_have_count(0)
    assert [url for url in page.requests if "solver" in url] == []
    assert [key for key in stored(page) if not key.endswith(":player")] == []


def test_the_home_page_shows_an_unfinished_game_and_sends_a_finished_one(site, open_as):
    page = open_as(site.sign_up("ada"), "play/snake")
    play_by_pointer(page, "a1+b1+c1")
    follow(page, "Today")
    expect(page.locator("#unfinished")).to_contain_text("1 move made")
    follow(page, "Continue")
    wait_for_moves(page, 1)

    page.route("**/v1/scores", lambda route: route.abort())
    finish(page, site)
    expect(page.locator(".result")).to_contain_text("will be sent by itself")
    follow(page, "Today")
    expect(page.locator("#unfinished")).to_contain_text("being sent")
    page.unroute("**/v1/scores")
    expect(page.locator(".own-result")).to_contain_text("Your best is 3, rank 1 of 1.")
    expect(page.locator("#unfinished")).to_be_hidden()
    assert site.admin("show", 1, "--json").rows[0]["tickets"] == 1


def test_a_cleared_board_is_sent_at_once_and_a_stored_token_becomes_a_cookie(site, open_page):
    ada = site.sign_up("ada")
    puzzle = ps.Puzzle("wipeout", seed=7)
    site.operate("PUT", "puzzles/wipeout/today", **puzzle.to_dict()).raise_for_status()
    solution = solver.solve(puzzle, 0.05, threads=1)
    *moves, last = map(ps.move_text, solution.moves)
    ticket = ada.ask_for_ticket("wipeout").json()
    left = {
        "player": {"id": ada.id, "name": "ada", "token": ada.token},
        f"attempt:{ticket['ticket']}": {"player": ada.id, "ticket": ticket, "title": "Today"},
        f"game:{ticket['ticket']}": {"moves": moves, "times": [0] * len(moves)},
    }
    page = open_page(f"{site.url}/fair-play")
    for name, value in left.items():
        page.evaluate(
            "([k, v]) => localStorage.setItem(k, v)",
            [f"plurisnake:/games/:{name}", json.dumps(value)],
        )
    page.goto(f"{site.url}/play/wipeout")
    wait_for_moves(page, len(moves))
    assert ada.token not in str(stored(page))
    (cookie,) = page.context.cookies()
    assert (cookie["value"], cookie["httpOnly"], cookie["path"]) == (ada.token, True, "/games/")

    site.clock.advance(600)
    play_by_pointer(page, last)
    expect(page.locator(".result")).to_contain_text("Board cleared!")
    expect(page.locator(".result")).to_contain_text("You are ranked 1")
    assert site.standings("wipeout") == [(1, "ada", solution.score)]


def test_a_player_is_warned_and_their_game_is_sent_before_its_ticket_expires(site, open_as):
    site.clock.set("2026-03-10T23:50:00")
    page = open_as(site.sign_up("ada"), "play/snake", stop_clock=True)
    play_by_pointer(page, "a1+b1+c1")
    expect(page.locator("#deadline")).to_be_hidden()
    site.clock.advance(20 * 60)
    page.reload()
    wait_for_moves(page, 1)
    pass_time(page, site, 40 * 60)
    expect(page.get_by_role("timer")).to_contain_text("9:57 left")
    pass_time(page, site, 598)
    expect(page.locator(".result")).to_contain_text("You are ranked 1")
    assert site.standings(day="2026-03-10") == [(1, "ada", 3)]


@pytest.mark.parametrize("first_tabs_moves", [0, 1])
def test_a_game_that_went_on_in_another_tab_is_sent_in_time(site, open_as, first_tabs_moves):
    site.set_round("cup", time_limit=600)
    page = open_as(site.sign_up("ada"), "play/cup", stop_clock=True)
    press(page, "Start")
    wait_for_moves(page, 0)
    moves = ["a1+b1+c1", "a2+b2"]
    for move in moves[:first_tabs_moves]:
        play_by_pointer(page, move)
    other = page.context.new_page()
    other.goto(page.url)
    wait_for_moves(other, first_tabs_moves)
    for move in moves[first_tabs_moves:]:
        play_by_pointer(other, move)
    other.close()
    pass_time(page, site, 598)
    expect(page.locator(".result")).to_contain_text("You are ranked 1")
    assert site.ranking("cup") == [(1, "ada", 5)]


def test_a_tab_left_overnight_says_that_its_game_cannot_count_and_keeps_it(site, open_as):
    page = open_as(site.sign_up("ada"), "play/snake", stop_clock=True)
    play_by_pointer(page, "a1+b1+c1")
    pass_time(page, site, DAY)
    expect(page.get_by_role("alert")).to_contain_text("cannot be ranked")
    play_by_pointer(page, "a2+b2")
    finish(page, site)
    expect(page.locator(".result")).to_contain_text("expired")
    follow(page, "Today")
    expect(page.locator("#unfinished")).to_contain_text("Not ranked")
    follow(page, "Open")
    assert ps.verify(downloaded(page, "Download"), expect=ps.ANY_PUZZLE).score == 5
    follow(page, "Today")
    press(page, "Dismiss")
    expect(page.locator("#unfinished")).to_be_hidden()


def test_a_closed_day_is_watched_beside_par_linked_to_and_played_unranked(site, open_page):
    ada = site.sign_up("ada")
    ada.play(wander(STRIPED, 1, moves=3))
    site.clock.advance(DAY)
    page = open_page(f"{site.url}/boards/snake/today")
    follow(page, "The day before")
    follow(page, "Watch")
    expect(page.locator(".board")).to_have_count(2)
    expect(page.get_by_text("Par: the solver's game").first).to_be_visible()
    press(page, "Link to this move")
    link = page.get_by_label("Link with the whole game").input_value()
    assert link.startswith(f"{site.url}/view#game=")
    friend = open_page(link)
    expect(friend.locator(".board")).to_have_count(2)

    page.keyboard.press("Escape")
    follow(page, "Ranking")
    follow(page, "Play unranked")
    press(page, "Skip the tutorial")
    page.get_by_role("button", name="Undo").wait_for()
    play_by_pointer(page, "a1+b1+c1+d1+e1+f1+g1")
    press(page, "Hint")
    page.get_by_role("button", name="Play it").wait_for()
    assert page.problems + friend.problems == []
