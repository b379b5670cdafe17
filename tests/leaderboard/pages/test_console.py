"""The moderators' console, in Chromium."""

import re

import pytest

from tests.leaderboard.players import scoring, wander
from tests.leaderboard.servers import OPERATOR_KEY

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)>"
SITE_DATA_BLOCKED = """
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}
"""
SAFARI_16 = "delete Map.groupBy; delete Object.groupBy; delete AbortSignal.any;"


def log_in(page, key):
    page.get_by_label("Your moderator").fill(key)
    page.keyboard.press("Enter")


def test_cases_are_judged_in_a_few_keys(unscreened, sqlite_site, open_page):
    site = sqlite_site
    site.operate("PUT", "daily/wipeout", hold_top=3).raise_for_status()
    ada, copier, cy = map(site.sign_up, ("ada", MARKUP, "cy"))
    game = wander(ada.ticket("wipeout")[1], 1, moves=12)
    source, copy = ada.play(game)["id"], copier.play(game)["id"]
    strong = cy.play(scoring(49))["id"]
    site.plant((copy, "copy", {"earlier": source, "suspect_moves": [3, 4, 9]}))
    ada.report(MARKUP, entry=strong).raise_for_status()

    page = open_page(f"{site.url}/moderation")
    heading, status = page.locator(".case-header h2"), page.locator(".status")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    log_in(page, ada.token)
    expect(page.get_by_role("alert")).to_contain_text("unknown")
    log_in(page, f" {site.act('issue-key', 'mo').strip()} ")
    expect(heading).to_contain_text(MARKUP)
    expect(page.locator(".board-panel h2")).to_have_text([f"{MARKUP}, entry 2", "ada, entry 1"])
    expect(page.locator(".move.marked")).to_have_count(3)
    press("m")
    expect(page.locator(".move.marked[aria-current]")).to_have_attribute(
        "aria-label", re.compile("Move 3.*suspect: copy")
    )

    press("h", "Enter")
    expect(page.get_by_label("Open against them")).to_contain_text(f"by ada, entry 3{MARKUP}")
    assert copier.states() == ["hidden"]
    press("z")
    expect(heading).to_contain_text("1 held")
    press("x")
    page.keyboard.type("copied, check")
    press("Enter")
    expect(heading).to_have_text("cy")

    site.plant((strong, "too_fast"))
    press("c", "Enter")
    expect(status).to_contain_text("has changed")
    expect(page.get_by_label("Open against them")).to_contain_text("too_fast")
    press("c", "Enter")
    expect(heading).to_have_text("No case is open.")
    log = site.admin("log", "--json", "--by", "mo").rows
    assert [row["verb"] for row in log] == ["close", "dismiss", "ban", "restore", "hide"]
    assert log[2]["reason"] == "copied, check"

    press("/")
    page.keyboard.type("ADA\n")
    expect(page.get_by_label("Named as a source")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0
    site.act("revoke-key", "mo")
    press("l")
    expect(page.get_by_role("alert")).to_contain_text("revoked")
    assert [line for line in page.problems if "Failed to load resource" not in line] == []


@pytest.fixture
def copy_case(unscreened, sqlite_site, open_page):
    """The console, open on the case of bob, who sent ada's game."""
    ada, bob = map(sqlite_site.sign_up, ("ada", "bob"))
    game = wander(ada.ticket("wipeout")[1], 1, moves=12)
    source, copy = ada.play(game)["id"], bob.play(game)["id"]
    sqlite_site.plant(
        (copy, "copy", {"earlier": source, "earlier_player": ada.id, "bits": 42, "threshold": 28}),
        (copy, "solver_like", {"points": 3, "threshold": 11}),
    )
    page = open_page(f"{sqlite_site.url}/moderation")
    log_in(page, sqlite_site.act("issue-key", "mo").strip())
    expect(page.locator(".case-header h2")).to_have_text("bob")
    return page


def test_a_flag_shows_its_strength_and_leads_to_the_other_player(copy_case):
    flags = copy_case.get_by_label("Open against them").get_by_role("listitem")
    expect(flags.filter(has_text="threshold")).to_contain_text(["1.5 times the threshold"])
    expect(flags.filter(has_text="solver_like")).not_to_contain_text("threshold")
    flags.get_by_role("link", name="The other player").click()
    expect(copy_case.locator(".case-header h2")).to_have_text("ada")
    copy_case.go_back()
    expect(copy_case.locator(".case-header h2")).to_have_text("bob")


def test_a_complaint_goes_with_the_next_action(copy_case):
    copy_case.keyboard.type("/nobody\n")
    expect(copy_case.locator(".status")).to_contain_text("No player")
    copy_case.keyboard.type("/ada\n")
    expect(copy_case.locator(".case-header h2")).to_have_text("ada")
    expect(copy_case.locator(".status")).to_be_empty()


def test_a_held_key_acts_once(copy_case, sqlite_site):
    page, status = copy_case, copy_case.locator(".status")
    page.get_by_label("Dismiss flag 1").click()
    page.keyboard.type("a slip\n")
    expect(page.get_by_label("Dismiss flag 1")).to_be_hidden()
    expect(page.get_by_label("Dismiss flag 2")).to_be_visible()
    page.locator(".case-header").get_by_role("button", name="Clear").focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Enter")
    expect(status).to_contain_text("Cleared")

    page.keyboard.down("z")
    expect(page.get_by_label("Dismiss flag 2")).to_be_visible()
    page.keyboard.down("z")
    page.keyboard.up("z")
    page.keyboard.type("/ada\n")
    expect(page.locator(".case-header h2")).to_have_text("ada")
    log = sqlite_site.admin("log", "--json", "--by", "mo").rows
    assert [row["verb"] for row in log] == ["reopen", "dismiss", "dismiss"]


@pytest.mark.parametrize("script", [SITE_DATA_BLOCKED, SAFARI_16], ids=["no storage", "Safari 16"])
def test_a_game_is_shown_in_a_limited_browser(copy_case, sqlite_site, script):
    copy_case.get_by_role("button", name="Log out").click()
    copy_case.add_init_script(script)
    copy_case.reload()
    log_in(copy_case, OPERATOR_KEY)
    expect(copy_case.locator(".board-panel h2")).to_have_text(["bob, entry 2", "ada, entry 1"])
