"""The viewer as an analysis board, and links that carry a game."""

import base64
import gzip
import random
import re

import msgpack
import pytest
from playwright.sync_api import expect

import plurisnake as ps
from plurisnake._native import VERDICT_CODES
from plurisnake.solver import solve
from tests.browser.drawn import button, drawn, true_positions
from tests.browser.games import sample, texts
from tests.support.games import STRIPED_BOARD
from tests.support.gestures import cells_dragged_over, drag

SWIPES = ps.Replay(ps.Puzzle("wipeout", seed=7, move_limit=6), ["4R", "4R", "aD"])
STRIPES = ps.Puzzle("snake", board=STRIPED_BOARD)


def try_moves(page, *moves):
    for move in moves:
        drag(page, cells_dragged_over(move))


def after(puzzle, *moves):
    return true_positions(puzzle, moves)[-1]


def fragment(*replays):
    """As the manual describes it."""
    packed = (base64.urlsafe_b64encode(gzip.compress(each.to_bytes())) for each in replays)
    return "#" + "&".join(f"game={each.decode()}" for each in packed)


def test_taking_over_makes_lines_that_can_be_undone_left_and_found_again(view):
    page, puzzle = view(SWIPES), SWIPES.puzzle
    lines = page.get_by_role("group", name="Lines").get_by_role("button")
    try_moves(page, "4R")
    expect(page.locator(".branched")).to_have_count(0)
    try_moves(page, "cU", "1L", "6R")
    assert drawn(page) == after(puzzle, "4R", "cU", "1L", "6R")
    for _ in range(3):
        page.keyboard.down("u")
    page.keyboard.up("u")
    assert drawn(page) == after(puzzle, "4R", "cU", "1L")
    try_moves(page, "6R")
    button(page, "Undo").click()
    assert drawn(page) == after(puzzle, "4R", "cU", "1L")
    button(page, "Back to the game").click()
    assert drawn(page) == after(puzzle, "4R")

    try_moves(page, "2L")
    expect(lines).to_contain_text(["Game", "2. cU", "2. 2L"])
    page.keyboard.press("u")
    expect(lines).to_have_count(2)
    page.keyboard.press("End")
    assert drawn(page) == after(puzzle, *SWIPES.moves)
    lines.nth(1).click()
    page.keyboard.press("End")
    assert drawn(page) == after(puzzle, "4R", "cU", "1L")
    expect(page.locator(".analysis")).to_contain_text("--solver")
    assert (len(page.requests), page.problems) == (1, [])


def test_own_lines_survive_a_reload_and_another_tab_and_can_be_downloaded_or_deleted(view):
    page, puzzle = view(SWIPES.replace(player="ada")), SWIPES.puzzle
    lines = page.get_by_role("group", name="Lines").get_by_role("button")
    other = page.context.new_page()
    other.goto(page.url)
    try_moves(other, "2L")
    expect(other.locator(".branched")).to_have_count(1)
    page.wait_for_function("() => Object.values(localStorage).join().includes('2L')")
    try_moves(page, "4R", "cU", "1L", "6R")
    button(page, "Undo").click()
    page.reload()
    expect(lines).to_contain_text(["Game", "1. 2L", "2. cU"])
    expect(lines).to_have_count(3)

    lines.nth(2).click()
    with page.expect_download() as offered:
        button(page, "Download this line").click()
    line = ps.load(offered.value.path())
    assert (texts(line), line.player) == (["4R", "cU", "1L"], None)
    assert line.score == ps.verify(line, expect=puzzle).score
    button(page, "Delete this line").click()
    page.reload()
    expect(lines).to_have_text([re.compile("^Game"), re.compile("^1. 2L")])


def test_damaged_saved_lines_are_skipped(view):
    page = view(SWIPES)
    saved = [7, "", "x", "9 1L", "1", "1 4R", "1 9Z", "1.5 1L", "2 cU"]
    key = f"plurisnake:lines:{SWIPES.fingerprint}"
    page.evaluate("([key, saved]) => (localStorage[key] = JSON.stringify(saved))", [key, saved])
    page.reload()
    lines = page.get_by_role("group", name="Lines").get_by_role("button")
    expect(lines).to_have_text([re.compile("^Game"), re.compile("^2. cU")])


def test_an_illegal_move_can_be_tried_again_and_put_right(view):
    page = view(ps.Replay(STRIPES, ["a1+b1", "a2+a3"]))
    button(page, "Show the fault").click()
    try_moves(page, "c2+c3")
    expect(page.locator(".commentary.bad")).to_contain_text("c3")
    page.get_by_text("Type a move").click()
    page.get_by_role("textbox", name="Move").fill("b1-c1")
    page.keyboard.press("Enter")
    assert drawn(page) == after(STRIPES, "a1+b1", "b1-c1")
    expect(page.locator(".verdict")).to_contain_text("Rejected")


def test_the_best_from_here_is_the_native_solvers_and_can_be_watched(view):
    page = view(SWIPES, shown={"solver": True})
    page.keyboard.press("End")
    page.keyboard.press("b")
    game = SWIPES.puzzle.start()
    game.play_all(SWIPES.moves)
    best = solve(game)
    expect(page.locator(".best b")).to_contain_text(f"{best.score:,}")
    expect(page.locator(".marks .arrow").first).to_be_attached()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowRight")
    drawn(page)
    expect(page.locator(".marks .arrow").first).to_be_attached()
    button(page, "Watch").click()
    page.keyboard.press("End")
    assert drawn(page) == after(SWIPES.puzzle, *best.replay.moves)


def test_a_console_gets_its_marks_and_without_analysis_no_solver(host, open_page):
    page = open_page(f"{host}blank")
    page.evaluate(
        """async (games) => {
            const { mountViewer } = await import("./viewer/viewer.js");
            const replays = games.map((bytes) => ({ bytes: new Uint8Array(bytes) }));
            replays[0].marks = [{ move: 2, words: "as the solver plays" }];
            const options = { replays, shared: [[3, 1]], analysis: false, step: 2 };
            await mountViewer(document.querySelector("main"), options);
        }""",
        [list(SWIPES.to_bytes())] * 2,
    )
    expect(page.locator(".move.marked")).to_contain_text("4R")
    expect(page.locator(".commentary").first).to_contain_text("As the solver plays")
    expect(page.locator(".move.shared .other-move")).to_have_text(["=1", "=3"])
    try_moves(page, "cU")
    assert drawn(page) == after(SWIPES.puzzle, "4R", "4R")
    expect(page.locator(".analysis")).to_have_count(0)
    assert [url for url in page.requests if "solver" in url] == []


def test_a_link_carries_a_game_or_a_line_from_a_file_to_a_static_host(view, host):
    replay = sample("snake").replace(meta=None)
    page = view(replay)

    def follow_link():
        button(page, "Link to this move").click()
        link = page.get_by_label("Link with the whole game").input_value()
        page.evaluate("() => { navigator.clipboard.writeText = async (text) => (copied = text) }")
        button(page, "Copy").last.click()
        assert page.evaluate("copied") == link
        page.goto("about:blank")
        page.goto(host + link[link.index("#") :])
        return link

    page.get_by_role("slider").fill("4")
    packed = re.search(r"#game=([\w-]+)&move=4$", follow_link())[1]
    assert gzip.decompress(base64.urlsafe_b64decode(packed + "==")) == replay.to_bytes()
    assert drawn(page) == after(replay.puzzle, *replay.moves[:4])
    page.keyboard.press("Home")
    expect(page).to_have_url(f"{host}#game={packed}")
    try_moves(page, "b2+c2")
    follow_link()
    assert drawn(page) == after(replay.puzzle, "b2+c2")
    expect(page.locator(".verdict")).to_contain_text("are legal")
    assert page.problems == []


@pytest.mark.parametrize("score", [None, 1], ids=["honest", "forged"])
def test_links_and_the_address_bar_leave_out_private_keys_and_keep_the_name(view, score):
    public = msgpack.unpackb(sample("snake").replace(player="ada", meta=None).to_bytes())
    public["score"] = score or public["score"]
    private = msgpack.packb(public | {"meta": {"mail": "a@b.c"}, "ticket": "t.1", "device": "x"})
    page = view(private)

    def carried_by(link):
        packed = re.search(r"#game=([\w-]+)", link)[1]
        return msgpack.unpackb(gzip.decompress(base64.urlsafe_b64decode(packed + "==")))

    button(page, "Link to this move").click()
    assert carried_by(page.get_by_label("Link with the whole game").input_value()) == public
    file = {"name": "game", "mimeType": "application/octet-stream", "buffer": private}
    page.locator("input[type=file]").set_input_files(file)
    page.wait_for_url(re.compile("#game="))
    assert carried_by(page.url) == public


def test_a_link_that_mail_or_chat_changed_opens_at_its_move_or_says_that_it_is_damaged(view):
    page = view(SWIPES)
    address, game = page.url, fragment(SWIPES)
    changed = [f"{game}&amp;move=2", f"{game}&amp;amp;move=2", f"{game}%26move%3D2", "#2.", "#2),"]
    changed += [f"{game}&move=2{end}" for end in (".", ").", ">", "”", " ", "&utm_source=mail")]
    changed += [f"{game[:30]}%0A{game[30:]}&move=2"]
    for link in changed:
        page.goto(f"{address}{game}&move=1")
        expect(page.get_by_role("slider")).to_have_value("1")
        page.goto(address + link)
        expect(page.get_by_role("slider")).to_have_value("2")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.goto(f"{address}{game}&move=2and")
    expect(page.get_by_role("dialog")).to_contain_text("The link is damaged")


def test_a_link_is_judged_afresh_and_a_damaged_one_says_so(view):
    own = sample("snake")
    page = view(own, shown={"expect": own.puzzle})
    address = page.url
    page.goto(address + fragment(SWIPES, SWIPES.replace(score=100_000)))
    expect(page.locator(".verdict")).to_contain_text(["not checked", "score_mismatch"])
    whole = fragment(SWIPES)
    for damaged, message in [
        (whole[:-12], "cut short"),
        (f"{whole}).x", "cut short"),
        ("#practice=chess", "The link is damaged"),
        ("#game=", "holds no replay"),
        (fragment(*[SWIPES] * 3), "or two to compare"),
    ]:
        page.goto(address + damaged)
        expect(page.get_by_role("dialog")).to_contain_text(message)
        button(page, "Close").click()
    assert drawn(page) == after(own.puzzle)
    expect(page.locator(".move").first).to_contain_text(texts(own)[0])


def test_any_change_to_a_link_gives_a_game_a_verdict_or_a_message(host, open_page):
    chance, whole = random.Random(1), fragment(SWIPES)
    plain = f"#game={base64.urlsafe_b64encode(SWIPES.to_bytes()).decode()}"
    links = [whole, plain]
    for link in chance.choices(links, k=200):
        at = chance.randrange(1, len(link))
        links.append(link[:at] + chance.choice("Aa0-_%&=+é") + link[at + chance.randrange(3) :])
    outcomes = open_page(f"{host}blank").evaluate(
        """async (links) => {
            const { readFragment } = await import("./viewer/links.js");
            const { openLinkedGames } = await import("./viewer/open-replays.js");
            const open = (link) => openLinkedGames(readFragment(link).games);
            const code = ([first]) => first?.verdict.code ?? "no game";
            return Promise.all(links.map((link) => open(link).then(code, (e) => e.message)));
        }""",
        links,
    )
    assert outcomes[:2] == ["ok", "ok"]
    known = {*VERDICT_CODES, "no game"}
    assert {each.split(" ")[1] for each in outcomes if each not in known} == {"link"}


@pytest.mark.parametrize(("width", "height"), [(375, 667), (667, 375)])
def test_a_phone_shows_one_whole_board_of_two(view, width, height):
    page = view(SWIPES, SWIPES.replace(moves=["1L"]), shown={"labels": ["A", "B"]}, phone=True)
    page.set_viewport_size({"width": width, "height": height})
    board = page.locator(".board:visible")
    expect(board).to_have_count(1)
    expect(board).to_be_in_viewport(ratio=1)
    box, buttons = board.bounding_box(), page.locator(".playback-buttons").bounding_box()
    assert box["width"] > 340
    assert box["y"] + box["height"] <= buttons["y"] or box["x"] + box["width"] <= buttons["x"]
    button(page, "Next move").tap()
    page.get_by_role("radio", name="B").tap()
    expect(board).to_have_count(1)
    assert drawn(page, 1) == after(SWIPES.puzzle, "1L")
