"""The moderators' console, in Chromium."""

import re

import pytest

from tests.leaderboard.moderation.test_groups import ring
from tests.leaderboard.moderation.test_leaders import fill_field
from tests.leaderboard.players import scoring, wander, with_times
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


@pytest.fixture
def open_console(unscreened, sqlite_site, open_page):
    def opened(key=OPERATOR_KEY, address="", **options):
        page = open_page(f"{sqlite_site.url}/moderation{address}", **options)
        log_in(page, key)
        expect(page.get_by_role("navigation", name="Pages")).to_contain_text("Leaders")
        return page

    return opened


def find(page, text):
    page.get_by_role("button", name="Find a player").click()
    page.get_by_label("Their name").fill(text)
    page.get_by_role("button", name="Confirm").click()


def fits_its_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= visualViewport.width")


def test_an_operator_on_a_phone_finds_a_refused_game_and_watches_its_fault(
    sqlite_site, open_console
):
    ada = sqlite_site.user("u-1001", name="Ada")
    sqlite_site.sign_up("u-1001")
    ticket, _ = ada.ticket()
    illegal = scoring(14).replace(moves=[*scoring(14).moves, "a3+c3", "a4+b4"])
    for game in (b"x" * 70_000, MARKUP.encode(), with_times(scoring(49)), illegal):
        sqlite_site.clock.advance(1)
        told = ada.send(game, ticket).json()
    assert (told["code"], told["move"]) == ("illegal_move", 3)

    page = open_console(phone=True)
    find(page, "u-1001")
    page.get_by_role("button", name="Ada, who has that user id").tap()
    fault, verdict = page.locator(".move.fault[aria-current]"), page.locator(".verdict")
    expect(fault).to_have_attribute("aria-label", re.compile("^Move 3"))
    expect(page.locator(".board .tag")).to_have_text(told["rule"])
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    assert fits_its_screen(page)
    page.get_by_role("button", name="Previous move").tap()
    expect(page.locator(".board .tag")).to_be_hidden()
    page.get_by_role("button", name="Next move").tap()
    expect(page.locator(".board .tag")).to_be_visible()

    _, hasty, junk, large = page.get_by_role("button", name="Refused game").all()
    hasty.tap()
    expect(verdict).to_contain_text("bad_times")
    expect(verdict).to_be_in_viewport()
    expect(fault).to_have_count(1)
    junk.tap()
    expect(verdict).to_contain_text("malformed")
    with page.expect_download() as download:
        page.get_by_role("button", name="What was sent").tap()
    assert download.value.path().read_text() == MARKUP
    large.tap()
    expect(page.locator(".entry-view")).to_contain_text("too large to keep")
    assert [line for line in page.problems if "Failed to load resource" not in line] == []


def test_a_long_activity_comes_a_page_at_a_time(sqlite_site, open_console):
    ada = sqlite_site.sign_up("ada")
    for _ in range(11):
        ada.play(scoring(7))
    page = open_console(address=f"#{ada.id}")
    activity = page.get_by_label("Activity")
    expect(activity.get_by_role("listitem")).to_have_count(20)
    activity.get_by_role("button", name="Older").click()
    expect(activity.get_by_role("listitem")).to_have_count(22)
    expect(activity.get_by_role("button", name="Older")).to_be_hidden()


def test_a_group_is_judged_at_once_and_a_penalty_spares_its_first_sender(sqlite_site, open_console):
    site = sqlite_site
    ring(site, 4)
    page = open_console()
    status = page.locator(".status")
    expect(page.get_by_label("Cases")).to_contain_text("1 open case")
    expect(page.get_by_label("Sent the same line").get_by_role("link")).to_have_text(
        ["r0", "r2", "r3"]
    )
    page.keyboard.press("x")
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)
    page.get_by_label("All but the first sender").check()
    page.get_by_role("button", name="Confirm").click()
    expect(status).to_contain_text("Banned r1 and 2 others")
    assert site.standings() == [(1, "r0", 42)]

    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("Sent the same line")).to_be_visible()
    assert len(site.standings()) == 4
    page.keyboard.press("c")
    page.keyboard.press("Enter")
    expect(page.locator(".case-header h2")).to_have_text("No case is open.")


def test_a_leader_is_shown_against_the_field_and_leads_to_their_game(sqlite_site, open_console):
    fill_field(sqlite_site)
    page = open_console(sqlite_site.act("issue-key", "mo").strip(), "#counts", phone=True)
    expect(page.get_by_role("link", name="Counts")).to_have_count(0)
    page.get_by_role("link", name="Leaders").tap()
    page.get_by_label("Round").select_option("snake-2026-03-10")
    expect(page.get_by_role("row").nth(1)).to_have_text(re.compile(r"1eve4918\.0 2\.0 . the field"))
    expect(page.locator(".leaders")).to_contain_text("first 100 players have at most 9")
    assert fits_its_screen(page)
    page.get_by_role("link", name="eve").tap()
    expect(page.locator(".board-panel h2")).to_have_text("eve, entry 1")
    page.go_back()
    expect(page.get_by_label("Round")).to_have_value("snake-2026-03-10")


def test_the_daily_counts_show_a_jump_in_one_code(sqlite_site, open_console):
    ada = sqlite_site.sign_up("ada")
    for refused in (1, 0, 4):
        sqlite_site.clock.advance(86_400)
        ticket, _ = ada.ticket()
        for _ in range(refused):
            ada.send(b"junk", ticket)
    page = open_console(address="#counts", phone=True)
    expect(page.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(
        ["2026-03-13", "1", "1", "1", "0", "4 malformed"]
    )
    refusals = page.get_by_role("region", name="Refusals")
    expect(refusals.locator("polyline")).to_have_attribute("points", "0,75 50,100 100,0")
    assert fits_its_screen(page)
