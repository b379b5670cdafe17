"""A page that restricts the solver, as a leaderboard's do."""

import pytest
from playwright.sync_api import expect

import plurisnake as ps
from tests.browser.drawn import button
from tests.support.gestures import end_game, play_by_pointer

GAME = ps.Replay(ps.Puzzle("wipeout", seed=7, move_limit=3), ["4R"])
REFUSAL = "only on closed rounds and practice boards"

VIEW = """async ([bytes, policy]) => {
    const { setSolverPolicy } = await import("./analysis-policy.js");
    const { mountViewer } = await import("./viewer/viewer.js");
    const policies = {
        no: () => false,
        failing: () => Promise.reject(new Error("the leaderboard is down")),
        yes: async (asked) => Boolean((window.asked = asked)),
    };
    setSolverPolicy(policies[policy]);
    const replays = [{ bytes: new Uint8Array(bytes) }];
    await mountViewer(document.querySelector("main"), { replays });
}"""
PRACTISE = """async (puzzle) => {
    localStorage.setItem("plurisnake:learnt:wipeout", "true");
    (await import("./analysis-policy.js")).setSolverPolicy(() => false);
    const { mountPractice } = await import("./play/practice.js");
    await mountPractice(document.querySelector("main"), { game: "wipeout", puzzle });
}"""


def view(page, replay, policy):
    page.evaluate(VIEW, [list(replay.to_bytes()), policy])


@pytest.mark.parametrize(("policy", "reason"), [("no", REFUSAL), ("failing", "is down")])
def test_a_puzzle_that_the_host_does_not_allow_is_not_solved(host, open_page, policy, reason):
    page = open_page(f"{host}blank")
    view(page, GAME, policy)
    button(page, "Best from here").click()
    expect(page.locator(".best")).to_contain_text(reason)
    button(page, "Review this game").click()
    expect(page.locator(".review")).to_contain_text(reason)
    assert [url for url in page.requests if "solver" in url] == []


def test_the_host_is_asked_about_the_start_board(host, open_page):
    page = open_page(f"{host}blank")
    view(page, GAME, "yes")
    page.keyboard.press("End")
    button(page, "Best from here").click()
    expect(page.locator(".best b")).to_contain_text("Best possible")
    assert page.evaluate("asked") == {"puzzle": GAME.puzzle.to_dict(), "board": GAME.puzzle.board}


def test_a_board_that_practice_dealt_is_solved_and_on_a_later_visit_too(host, open_page):
    page = open_page(f"{host}blank")
    page.evaluate(PRACTISE, GAME.puzzle.to_dict())
    button(page, "Hint").click()
    expect(page.locator(".commentary.bad")).to_contain_text(REFUSAL)
    button(page, "New board").click()
    expect(page.locator(".commentary.bad")).to_have_count(0)
    play_by_pointer(page, "1R")
    end_game(page)
    with page.expect_download() as offered:
        button(page, "Download").click()
    page.reload()
    view(page, ps.load(offered.value.path()), "no")
    button(page, "Best from here").click()
    expect(page.locator(".best b")).to_contain_text("Best possible")
