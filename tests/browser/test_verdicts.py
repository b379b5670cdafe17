"""Verdicts, faults, two replays side by side, and the review."""

import re

import pytest
from playwright.sync_api import expect

import plurisnake as ps
from plurisnake.solver import review, solve
from tests.browser.drawn import button, drawn, figure, ringed, true_positions
from tests.browser.games import sample, texts
from tests.support.games import STRIPED_BOARD, STRIPED_MOVES
from tests.support.paths import REJECTED

QUICK = 0.02


def test_a_perfect_score_on_a_made_up_board_is_legal_and_not_verified(view):
    page = view(ps.Replay(ps.Puzzle("snake", board=STRIPED_BOARD), STRIPED_MOVES))
    expect(page.locator(".verdict")).to_have_text(
        "Board not checked The moves are legal on the replay's own board, and earn 49."
    )
    expect(page.locator(".verdict.good, .verdict .icon-check")).to_have_count(0)


def test_the_verdict_says_whether_the_puzzle_was_checked(view):
    replay = sample("wipeout")
    checked = view(replay, shown={"expect": replay.puzzle}).locator(".verdict.good")
    expect(checked).to_contain_text("Verified")
    expect(checked).not_to_contain_text("not checked")
    other = view(replay, shown={"expect": ps.Puzzle("wipeout", seed=8)}).locator(".verdict")
    expect(other).to_contain_text("Rejected wrong_puzzle")


def test_an_illegal_move_is_marked_with_its_cell_and_rule(view):
    puzzle = ps.Puzzle("snake", board=STRIPED_BOARD)
    legal = ["a1+b1", "c2+d2"]
    page = view(ps.Replay(puzzle, [*legal, "b1-c1-d2", "a7+b7"]))
    expect(page.locator(".verdict")).to_contain_text("Rejected illegal_move not_loose")
    expect(page.locator(".ring.fault")).to_have_count(0)
    button(page, "Show the fault").click()

    assert drawn(page) == true_positions(puzzle, legal)[-1]
    expect(page.locator(".tag")).to_have_text("not_loose")
    d2 = page.locator(".board .well").nth(10)
    assert all(
        page.locator(".ring.fault").get_attribute(axis) == d2.get_attribute(axis) for axis in "xy"
    )
    expect(page.locator(".move[aria-current]")).to_contain_text("b1-c1-d2")
    expect(page.locator(".move-list")).to_contain_text("1 later move not played")


@pytest.mark.parametrize("path", sorted(REJECTED.glob("*.msgpack")), ids=lambda path: path.stem)
def test_every_rejection_gets_its_message_and_plays_up_to_its_fault(view, path):
    shown = {"expect": sample("wipeout").puzzle} if path.stem == "wrong_puzzle" else {}
    verdict = ps.verify(path.read_bytes(), expect=shown.get("expect", ps.ANY_PUZZLE))
    page = view(path.read_bytes(), shown=shown)
    expect(page.locator(".verdict")).to_contain_text(f"Rejected {path.stem}")
    expect(page.locator(".verdict")).to_contain_text(verdict.message, ignore_case=True)
    if verdict.replay is None:
        expect(page.locator(".board")).to_have_count(0)
    else:
        moves = verdict.replay.moves[: verdict.move]
        played = moves[:-1] if verdict.code == "illegal_move" else moves
        page.keyboard.press("End")
        assert drawn(page) == true_positions(verdict.replay.puzzle, played)[-1]
    assert page.problems == []


def test_two_replays_move_together_with_their_shared_moves_marked(view):
    puzzle = ps.Puzzle("wipeout", seed=7)
    mine, theirs = ["1L", "2R", "aU", "6L"], ["2R", "1L", "6L"]
    page = view(
        ps.Replay(puzzle, mine), ps.Replay(puzzle, theirs), shown={"labels": ["Mine", "Theirs"]}
    )
    expect(page.locator(".board-panel h2")).to_have_text(["Mine", "Theirs"])
    expect(page.locator(".move.shared")).to_have_text(
        [re.compile(text) for text in ("1L=2", "2R=1", "2R=2", "1L=1")]
    )
    expect(page.locator(".badge.shared")).to_contain_text("2 moves shared")
    for key, reached in [("ArrowRight", 1), ("End", 4)]:
        page.keyboard.press(key)
        for side, moves in enumerate([mine, theirs]):
            assert drawn(page, side) == true_positions(puzzle, moves[:reached])[-1]


def test_a_replay_stands_beside_one_that_is_malformed(view):
    page = view(b"\xc1", sample("snake"))
    expect(page.locator(".verdict")).to_contain_text(["malformed", "are legal"])
    expect(page.locator(".board")).to_have_count(1)


@pytest.mark.parametrize(
    "replay",
    [
        ps.Replay(ps.Puzzle("wipeout", seed=7, move_limit=5), ["3R", "3L", "cU"]),
        ps.Replay(ps.Puzzle("snake", board=STRIPED_BOARD), STRIPED_MOVES[:5]),
    ],
    ids=lambda replay: replay.game,
)
def test_the_review_is_the_native_one_and_each_costly_move_has_a_better_line(view, replay):
    page = view(replay, shown={"solver": True})
    button(page, "Review this game").click()
    reviewed = review(replay)
    assert reviewed.mistakes
    expect(page.locator(".plot figcaption")).to_contain_text(f"Par {reviewed.par:,}")
    expect(page.locator(".plot .pin.costly")).to_have_count(len(reviewed.mistakes))

    for place, mistake in enumerate(reviewed.mistakes):
        expect(page.locator(".review .reason").nth(place)).to_contain_text(mistake.reason)
        button(page, "Show").nth(place).click()
        assert drawn(page) == true_positions(replay.puzzle, replay.moves[: mistake.move - 1])[-1]
        expect(page.locator(".commentary")).to_contain_text(mistake.reason)
        assert ringed(page) == sorted(mistake.cells)
        assert bool(page.locator(".marks .arrow").count()) == bool(mistake.line)

        button(page, "Better line").nth(place).click()
        page.keyboard.press("End")
        better = [*texts(replay)[: mistake.move - 1], *mistake.line]
        assert drawn(page) == true_positions(replay.puzzle, better)[-1]
        expect(figure(page, "Score")).to_contain_text(f"{mistake.score:,}")
        button(page, "Back to the game").click()
        assert drawn(page) == true_positions(replay.puzzle, replay.moves[: mistake.move - 1])[-1]


def test_par_alone_can_be_watched(view):
    replay = sample("wipeout")
    par = solve(replay.puzzle, QUICK).replay
    page = view(replay, shown={"par": par})
    expect(page.locator(".plot polyline.par")).to_have_count(1)
    button(page, "Watch par").click()
    page.keyboard.press("End")
    assert drawn(page) == true_positions(par.puzzle, par.moves)[-1]
