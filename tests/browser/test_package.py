"""The JavaScript package in a real project: packed, installed, bundled by esbuild and played."""

import json
import re
import runpy
import shlex
import shutil

import pytest
from playwright.sync_api import expect

import plurisnake as ps
from plurisnake.leaderboard import create_app
from tests.browser.drawn import button, drawn, true_positions
from tests.hosts.tools import run
from tests.leaderboard.servers import QUICK_PAR, in_thread
from tests.support.gestures import end_game, play_by_pointer, wait_for_moves
from tests.support.hosting import static_host
from tests.support.manual import example
from tests.support.paths import ROOT

WEB = ROOT / "python" / "plurisnake" / "web"
PUZZLE = ps.Puzzle("wipeout", seed=7, move_limit=4)

# The page has the strictest policy that the manual allows, and rules whose names clash with ours.
PAGE = """<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="/own.css">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; img-src data:;
  script-src 'self' 'wasm-unsafe-eval'; worker-src blob:">
<h1>My game</h1><main></main><aside></aside><p contenteditable>Notes</p>
<script {kind} src="{folder}/main.js"></script>"""
OWN_STYLE = ".board, .card { display: none } aside { width: 420px }"
APP = f"""
import {{ mountPlay, mountViewer, unmount }} from "plurisnake/ui";

const puzzle = {json.dumps(PUZZLE.to_dict())};
const [main, aside] = document.querySelectorAll("main, aside");
window.leave = () => unmount(main);
mountPlay(main, {{
  puzzle,
  hints: true,
  onMove({{ replay, moves }}) {{
    window.played = [...replay];
    mountViewer(aside, {{ replays: [replay.buffer], expect: puzzle, step: moves.length }});
  }},
}});
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "own.css").write_text(OWN_STYLE)
    offline = ("--offline", "--no-audit", "--no-update-notifier", f"--cache={folder / 'cache'}")
    archive = run("npm", "pack", *offline, WEB, cwd=folder).split()[-1]
    run("npm", "install", *offline, archive, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def bundle(project):
    """Builds a program by the manual's recipe with further flags, and returns its page's URL."""
    recipe = example("clients.md", "sh", "esbuild ").replace("\\\n", " ")
    arguments = shlex.split(re.search(r"esbuild (main\.js .*)", recipe)[1])

    def build(name, program, *flags):
        (project / "main.js").write_text(program)
        run("esbuild", *arguments, f"--outdir={name}", *flags, cwd=project)
        kind = "" if "--format=iife" in flags else 'type="module"'
        (project / f"{name}.html").write_text(PAGE.format(kind=kind, folder=name))
        return f"{url}{name}.html"

    with static_host(project) as url:
        yield build


def test_the_manuals_page_has_one_import_fits_the_declarations_and_plays(
    project, bundle, open_page
):
    program = example("javascript.md", "js", "mountPlay")
    assert program.count("import ") == 1
    page = open_page(bundle("manual", program))
    play_by_pointer(page, "d1+e1")
    end_game(page)
    expect(page.locator(".result")).to_contain_text("2 points")
    assert page.problems == []
    assert [url for url in page.requests if "solver" in url] == []

    (project / "check.mts").write_text(program)
    options = ("--target", "es2022", "--module", "node16", "--noEmit", "--skipDefaultLibCheck")
    run("tsc", "--noImplicitAny", *options, "check.mts", cwd=project)


def test_the_guides_page_ranks_a_guest_on_another_origin(project, bundle, open_page, tmp_path):
    app = create_app(tmp_path / "scores.db", allow_origins=["*"], par_effort=QUICK_PAR)
    with in_thread(app) as server:
        url = bundle("guide", example("clients.md", "js", "mountPlay", server))
        html = project / "guide.html"
        html.write_text(html.read_text().replace("default-src", f"default-src {server}"))
        page = open_page(url)
        play_by_pointer(page, "3R")
        end_game(page)
        expect(page.locator(".result")).to_contain_text("Rank 1")
        assert page.problems == []


@pytest.mark.parametrize(
    "flags", [("--keep-names", "--minify"), ("--keep-names", "--format=iife")], ids=" ".join
)
def test_an_app_plays_hints_and_shows_its_game_in_the_viewer(bundle, open_page, flags):
    page = open_page(bundle(flags[-1].rpartition("-")[2].replace("=", "-"), APP, *flags))
    play_by_pointer(page, "3R")
    button(page, "Hint").click()
    button(page, "Play it").click()
    wait_for_moves(page, 2)
    replay = ps.Replay.from_bytes(bytes(page.evaluate("played")))
    assert ps.verify(replay, expect=PUZZLE).ok
    truth = true_positions(PUZZLE, replay.moves)
    expect(page.get_by_role("slider")).to_have_value("2")
    assert drawn(page, 0) == drawn(page, 1) == truth[2]
    expect(page.locator(".verdict")).to_contain_text("Verified")
    expect(page.locator(".facts")).not_to_contain_text("Fingerprint")
    assert page.problems == []


def test_components_share_a_page_with_its_styles_and_keys_and_with_each_other(bundle, open_page):
    page = open_page(bundle("sharing", APP))
    play_by_pointer(page, "3R")
    viewer = page.locator("aside")
    expect(page.locator("body > h1")).to_have_css("font-size", "32px")
    assert 380 < viewer.locator(".board").bounding_box()["width"] <= 420

    page.get_by_text("Notes").press_sequentially("d r")
    viewer.locator(".verdict").click()
    for key in ("d", "ArrowLeft", "r"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog")).to_have_css("border-radius", "18px")
    button(page, "Close").click()
    assert [drawn(page, 1), drawn(page, 0)] == true_positions(PUZZLE, ["3R"])

    page.locator("main h1").click()
    page.get_by_text("Type a move").first.click()
    page.get_by_role("textbox", name="Move").press_sequentially("aD\n")
    wait_for_moves(page, 2)
    page.evaluate("leave()")
    expect(page.locator("main > *")).to_have_count(0)


def test_a_missing_wasm_file_and_an_index_page_in_its_place_name_the_url_and_the_cure(
    project, bundle, open_page
):
    url = bundle("broken", APP)
    wasm = project / "broken" / "engine.wasm"
    wasm.unlink()
    page = open_page(url)
    alert = page.get_by_role("alert")
    expect(alert).to_contain_text("/broken/engine.wasm returned status 404; copy the package's")
    shutil.copy(project / "broken.html", wasm)
    button(page, "Try again").click()
    expect(alert).to_contain_text(re.compile("/broken/engine.wasm is not WebAssembly.*copy the"))


def test_every_entry_loads_in_node_and_the_version_is_the_projects(project):
    manifest = json.loads((project / "node_modules/plurisnake/package.json").read_text())
    entries = [f"plurisnake{name[1:]}" for name in manifest["exports"] if ".wasm" not in name]
    program = f"""
        const [engine] = await Promise.all({json.dumps(entries)}.map((name) => import(name)));
        console.log((await engine.load()).games.length);
    """
    assert run("node", "--input-type=module", "--eval", program, cwd=project) == "2\n"
    assert manifest["version"] == ps.__version__


def test_the_bundled_styles_are_current():
    generated = runpy.run_path(ROOT / "tools" / "web_styles.py")["module"]()
    is_current = (WEB / "ui-styles.js").read_text("utf-8") == generated
    assert is_current, "a style sheet has changed: run python tools/web_styles.py"
