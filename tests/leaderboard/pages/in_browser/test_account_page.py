"""Accounts and friends on the leaderboard's pages, in Chromium."""

import json

from fastapi.responses import RedirectResponse
from playwright.sync_api import expect

from tests.leaderboard.pages.in_browser.steps import (
    PREFIX,
    downloaded,
    finish,
    follow,
    log_in,
    mounted,
    press,
    sign_up,
    stored,
)
from tests.leaderboard.players import scoring
from tests.support.gestures import play_by_pointer
from tests.support.hosting import static_host


def test_an_account_is_made_renamed_left_recovered_exported_and_erased(site, open_page):
    site.sign_up("bob")
    page = open_page(f"{site.url}/account")
    page.get_by_label("Your name").fill("BOB")
    press(page, "Sign up")
    expect(page.get_by_role("alert")).to_contain_text("is taken")
    code = sign_up(page, "ada")
    page.get_by_label("New name").fill("Zoë")
    press(page, "Rename")
    expect(page.locator("h1")).to_have_text("Zoë")
    assert page.evaluate("document.cookie") == ""
    assert list(map(json.loads, stored(page).values())) == [{"id": 2, "name": "Zoë"}]

    press(page, "Log out")
    press(page, "Log out now")
    log_in(page, code)
    expect(page.locator(".code")).not_to_have_text(code)
    new_code = downloaded(page, "Download").decode().split()[-1]
    press(page, "I have saved it")
    elsewhere = {"Authorization": f"Bearer {site.log_in(new_code).json()['token']}"}
    page.get_by_text("This device").wait_for()
    page.reload()
    press(page, "End session")
    expect(page.locator(".listing li")).to_have_count(1)
    assert site.get("/v1/players/me", headers=elsewhere).status_code == 401

    assert json.loads(downloaded(page, "Export"))["account"]["name"] == "Zoë"
    press(page, "Erase my account")
    press(page, "Erase it")
    expect(page.locator("h1")).to_have_text("Erased")
    assert (stored(page), page.context.cookies()) == ({}, [])
    assert site.sign_up("Zoë").id == 3


def test_a_backends_user_logs_in_with_a_token_and_is_offered_no_codes(site, open_page):
    page = open_page(f"{site.url}/account")
    log_in(page, f" {site.user('u1', name='ada').token} ")
    expect(page.get_by_text("This device")).to_be_visible()
    buttons = page.get_by_role("button")
    expect(buttons).to_have_text(["Log out", "Export", "Erase my account"])


def with_login(app):
    host = mounted(app)

    @host.get("/login")
    def log_in_as_ada(next: str):
        return RedirectResponse(next, headers={"Set-Cookie": "user=ada"})

    return host


def host_user(request):
    return request.cookies.get("user")


def test_a_page_on_another_origin_uses_the_hosts_login(serve, tmp_path, open_page):
    with static_host() as game:
        options = {"authenticate": host_user, "allow_origins": [game.rstrip("/")]}
        site = serve(tmp_path / "db", with_login, PREFIX, **options)
        page = open_page(str(site.base_url.join(f"/login?next={game}engine/")))
        script = """async (url) => {
            const { Leaderboard } = await import("./leaderboard.js");
            const board = new Leaderboard(url, { cookie: true });
            return [(await board.me()).id, (await board.ticket({ game: "snake" })).round];
        }"""
        assert page.evaluate(script, site.url) == [1, "snake-2026-03-10"]


def test_a_login_that_the_server_does_not_know_is_not_replaced_by_a_guest(site, open_as):
    ada = site.sign_up("ada")
    page = open_as(ada, "account")
    page.get_by_text("This device").wait_for()
    cookies = page.context.cookies()
    ada.call("DELETE", "/sessions/current").raise_for_status()
    page.goto(f"{site.url}/play/snake")
    expect(page.locator("main")).to_contain_text("has been logged out")
    assert page.context.cookies() == cookies
    assert site.sign_up("bob").id == 2


def test_the_hosts_cookie_is_the_login(serve, tmp_path, open_page):
    site = serve(tmp_path / "db", with_login, PREFIX, authenticate=host_user)
    site.operate("PATCH", "site", login_url="/login?next={next}").raise_for_status()
    page = open_page(f"{site.url}/play/wipeout", phone=True)
    expect(page.locator("h1")).to_have_text("Log in first")
    nav = page.locator(".masthead nav")
    assert nav.evaluate("(nav) => nav.offsetHeight < 50 && nav.scrollWidth <= nav.clientWidth")
    page.locator("main").get_by_role("link", name="Log in").click()
    play_by_pointer(page, "cU")
    finish(page, site)
    follow(page, "See the ranking")
    expect(page.locator("tr[aria-current] .name")).to_contain_text("You")


def test_a_banned_player_is_told_where_to_appeal(site, open_as):
    ada = site.sign_up("ada")
    site.act("ban", ada.id)
    page = open_as(ada, "play/snake")
    expect(page.locator("main")).to_contain_text("To appeal, write to judge@example.org")


def test_those_whom_a_player_follows_are_ranked_among_themselves(site, open_as):
    for name, score in (("eve", 49), ("bob", 14), ("ada", 7)):
        (player := site.sign_up(name)).play(scoring(score))
    page = open_as(player, "boards/snake/today")
    follow(page, "Friends")
    expect(page.get_by_role("dialog")).to_contain_text("You follow nobody yet")
    page.keyboard.press("Escape")
    follow(page, "bob")
    page.locator("[data-follow][aria-pressed=false]").click()
    follow(page, "Rankings")
    page.locator("[data-friends][href*=players]").click()
    expect(page.locator("tbody td")).to_have_text(["1", "bob", "14", "2", "2", "adaYou", "7", "1"])


def test_a_player_is_reported_from_their_page(site, open_as):
    site.sign_up("eve").play(scoring(49))
    page = open_as(site.sign_up("ada"), "players/1")
    press(page, "Report")
    page.get_by_label("What is wrong").fill("She posted her moves")
    press(page, "Send")
    expect(page.get_by_role("status")).to_have_text("Your report is sent.")
    assert [case["name"] for case in site.admin("cases", "--json").rows] == ["eve"]


def test_no_page_is_wider_than_a_phone(site, open_as):
    widest = "W" * 32
    site.set_round("cup", title=widest * 2, attempts=2, time_limit=90)
    site.set_series("tour", title=widest * 2, rounds=["cup"])
    player = site.sign_up(widest)
    player.play(scoring(49))
    player.play(scoring(49), "cup")
    page = open_as(player, "", phone=True)
    paths = "boards/snake/today rounds rounds/cup series/tour play/cup players/1 account docs"
    for path in ("", *paths.split()):
        page.goto(f"{site.url}/{path}")
        expect(page.locator("h1")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 375, path
    assert page.problems == []
