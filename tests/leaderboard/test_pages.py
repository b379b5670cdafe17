"""The pages, in Chromium."""

import pytest
from fastapi import FastAPI
from playwright.sync_api import expect

from plurisnake.store import Database, engines
from tests.leaderboard.players import scoring, wander
from tests.leaderboard.servers import Clock
from tests.support.gestures import end_game, play_by_pointer, wait_for_moves

FAR_OFF = "2099-03-10T12:00:00"


def mounted(app):
    host = FastAPI()
    host.mount("/games", app)
    return host


@pytest.fixture
def site(serve, tmp_path):
    """Under a prefix, and on a day whose tickets the browser's clock does not take for expired."""
    started = serve(tmp_path / "db", mounted, "/games", clock=Clock(FAR_OFF))
    started.stripe()
    return started


def sign_up(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Sign up").click()


def finish(page, site):
    site.clock.advance(600)
    end_game(page)


def overflows(page):
    return page.evaluate(
        "document.documentElement.scrollWidth > document.documentElement.clientWidth"
    )


def test_a_new_player_signs_up_plays_and_finds_their_name_on_the_board(site, open_page):
    site.sign_up("bob").play(scoring(49))
    page = open_page(site.url)
    page.get_by_role("link", name="Play PluriSnake").click()
    sign_up(page, "BOB")
    expect(page.get_by_role("alert")).to_contain_text("is taken")
    sign_up(page, "<b>Zoë</b>")
    play_by_pointer(page, "a1+b1+c1")
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)

    page.reload()
    wait_for_moves(page, 1)
    play_by_pointer(page, "a2+b2")
    finish(page, site)
    expect(page.locator(".result")).to_contain_text("You are ranked 2.")
    page.get_by_role("link", name="See the board").click()
    expect(page.locator("tr[aria-current] td")).to_have_text(["2", "<b>Zoë</b>You", "5"])

    (case,) = site.admin("show", 2, "--json").rows
    assert (case["tickets"], case["verdict"]["code"]) == (1, "ok")
    assert all(url.startswith(site.url) for url in page.requests)
    assert [problem for problem in page.problems if "409" not in problem] == []


def test_a_game_that_could_not_be_sent_is_kept_and_sent_again(site, open_page, monkeypatch):
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 0.2)
    page = open_page(f"{site.url}/play/wipeout", phone=True)
    sign_up(page, "ada")
    play_by_pointer(page, "3R", touch=True)
    with Database(site.db) as other, other.write():
        finish(page, site)
        expect(page.locator(".result")).to_contain_text("unavailable")
    page.get_by_role("button", name="Send again").click()
    expect(page.locator(".result")).to_contain_text("You are ranked 1.")
    page.get_by_role("link", name="Play again").click()
    wait_for_moves(page, 0)
    assert [name for _, name, _ in site.standings("wipeout")] == ["ada"]


def test_a_closed_days_replay_opens_beside_par(site, open_page):
    ada = site.sign_up("ada")
    ada.play(wander(ada.ticket("wipeout")[1], 1))
    page = open_page(f"{site.url}/boards/wipeout/today")
    expect(page.get_by_role("link", name="Watch")).to_have_count(0)
    expect(page.locator(".board-heading")).not_to_contain_text("par")

    site.clock.advance(24 * 3600)
    page.reload()
    page.get_by_role("link", name="The day before").click()
    par = site.admin("show", 1, "--json").rows[0]["par"]
    expect(page.locator(".board-heading")).to_contain_text(f"par {par:,}")
    page.get_by_role("link", name="Watch").click()
    expect(page.locator(".board")).to_have_count(2)
    expect(page.get_by_text("Par: the solver's game").first).to_be_visible()
    page.get_by_role("link", name="Leaderboard").click()
    expect(page.locator("h1")).to_have_text("10 March 2099")
    assert page.problems == []


def test_a_token_logs_in_elsewhere_and_its_player_can_be_found_and_erased(
    site, open_page, monkeypatch
):
    monkeypatch.setattr("plurisnake.leaderboard.pages.site.PAGE", 1)
    site.sign_up("bob").play(scoring(49))
    ada = site.sign_up("ada")
    ada.play(scoring(7))
    page = open_page(f"{site.url}/account")
    page.get_by_text("I have a token").click()
    page.get_by_label("Your token").fill(f" {ada.token} ")
    page.get_by_role("button", name="Log in").click()
    expect(page.locator("h1")).to_have_text("ada")

    page.get_by_role("link", name="Boards").click()
    page.get_by_role("link", name="Find me").click()
    expect(page.locator("tbody tr")).to_contain_text("ada")

    page.get_by_role("link", name="You").click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Erase my account").click()
    expect(page.locator("h1")).to_have_text("Erased")
    assert site.standings() == [(1, "bob", 49)]


def test_the_hosts_cookie_is_the_login(serve, tmp_path, open_page):
    site = serve(tmp_path / "db", mounted, "/games", authenticate=lambda r: r.cookies.get("user"))
    page = open_page(f"{site.url}/play/wipeout")
    expect(page.locator("h1")).to_have_text("Log in first")
    page.context.add_cookies([{"name": "user", "value": "ada", "url": site.url}])
    page.reload()
    play_by_pointer(page, "cU")
    finish(page, site)
    expect(page.locator(".result")).to_contain_text("You are ranked 1.")
    assert [name for _, name, _ in site.standings("wipeout")] == ["ada"]


def test_no_page_is_wider_than_a_phone(site, open_page):
    site.sign_up("W" * 32).play(scoring(49))
    page = open_page(site.url, phone=True)
    for path in ("", "boards/snake/today", "boards/snake/all-time", "account", "docs", "replays/1"):
        page.goto(f"{site.url}/{path}")
        expect(page.locator("h1")).to_be_visible()
        assert not overflows(page), path
    expect(page.locator("main")).to_contain_text("until 2099-03-10 closes")
