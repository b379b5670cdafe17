"""What the tests of the pages share: a leaderboard under a prefix, and a person's usual steps."""

from fastapi import FastAPI

from tests.support.gestures import end_game

PREFIX = "/games"
COOKIE = "plurisnake_session"


def mounted(app):
    host = FastAPI()
    host.mount(PREFIX, app)
    return host


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()  # or the next press might come before the page's scripts


def sign_up(page, name):
    """Gives the recovery code."""
    page.get_by_label("Your name").fill(name)
    press(page, "Sign up")
    code = page.locator(".code").inner_text()
    press(page, "I have saved it")
    return code


def take_name(page, name):
    """As a guest, after a result. Gives the recovery code."""
    page.get_by_label("Your name").fill(name)
    press(page, "Save")
    code = page.locator(".code").inner_text()
    press(page, "I have saved it")
    return code


def pass_time(page, site, seconds):
    """As a device that sleeps: its timers fire once, when it wakes."""
    site.clock.advance(seconds)
    page.clock.fast_forward(seconds * 1000)


def log_in(page, code):
    page.get_by_text("I already have a name").click()
    page.get_by_label("Your code").fill(code)
    press(page, "Log in")


def finish(page, site):
    """The server's clock stands still, and must not find the game longer than its ticket is old."""
    site.clock.advance(600)
    end_game(page)


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_bytes()


def stored(page):
    return page.evaluate("({ ...localStorage })")
