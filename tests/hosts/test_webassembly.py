"""The committed modules agree with the native core. After a change to that, run `make wasm`."""

import json
import re
import shutil
from base64 import b64encode

import pytest
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

import plurisnake as ps
from plurisnake import _native, solver
from tests.hosts import cases
from tests.hosts.tools import DRIVERS, PACKAGE, in_node
from tests.leaderboard.servers import in_thread
from tests.support.games import GAMES, random_replay
from tests.support.paths import REPLAYS, ROOT

EFFORT = 0.004
FILES = sorted(
    path
    for folder in (REPLAYS, ROOT / "tests" / "release" / "written")
    for path in folder.rglob("*")
    if path.suffix in (".msgpack", ".json", ".txt")
)


def test_node_answers_as_python_does():
    program = f"""
        const {{ answer }} = await import({json.dumps((DRIVERS / "answer.mjs").as_uri())});
        return answer(ps, input);
    """
    cases.check(in_node(program, cases.questions()))


@pytest.fixture
def page(open_page, tmp_path):
    """A static host's page, beside a copy of the package."""
    shutil.copytree(PACKAGE, tmp_path / "engine")
    shutil.copy(DRIVERS / "answer.mjs", tmp_path)
    with in_thread(Starlette(routes=[Mount("/", StaticFiles(directory=tmp_path))])) as url:
        yield open_page(f"{url}/engine/package.json")


def test_chromium_answers_as_python_does(page):
    program = """async (questions) => {
        const { load } = await import("/engine/plurisnake.js");
        const { answer } = await import("/answer.mjs");
        return answer(await load(), questions);
    }"""
    cases.check(page.evaluate(program, cases.questions()))
    assert not any("solver" in url for url in page.requests)


def test_a_single_file_plays_and_solves_from_bytes(open_page, tmp_path):
    (tmp_path / "page.html").write_text("<!doctype html>")
    page = open_page(tmp_path / "page.html")
    files = {path.name: b64encode(path.read_bytes()).decode() for path in PACKAGE.iterdir()}
    program = """async ([files, effort]) => {
        const bytes = (name) => Uint8Array.from(atob(files[name]), (c) => c.charCodeAt(0));
        const url = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
        const text = (name) => new TextDecoder().decode(bytes(name));
        const bridge = url(text("bridge.js"));
        const module = (name) => import(url(text(name).replace("./bridge.js", bridge)));
        const ps = await (await module("plurisnake.js")).load(bytes("engine.wasm"));
        const solver = await (await module("solver.js")).loadSolver(bytes("solver.wasm"));
        const start = new ps.Game({ game: "wipeout", seed: 7 }).replay();
        const endless = solver.solve(start, { effort: 1e6, signal: AbortSignal.timeout(50) });
        return [await endless.catch(({ name }) => name), await solver.solve(start, { effort })];
    }"""
    assert page.evaluate(program, [files, EFFORT]) == ["TimeoutError", solution(ps.Wipeout(seed=7))]


def solution(game):
    found = solver.solve(game, EFFORT)
    moves = [ps.move_text(move) for move in found.moves]
    return {"moves": moves, "score": found.score, "optimal": found.optimal}


@pytest.mark.parametrize("name", GAMES)
def test_the_solver_finds_the_native_solvers_moves(name):
    replay = random_replay(name, 5, moves=6)
    game = replay.puzzle.start()
    game.play_all(replay.moves)
    program = """
        const [replay, effort] = input, solver = await loadSolver();
        return Promise.all([solver.solve(replay, { effort }), solver.review(replay, { effort })]);
    """
    found = in_node(program, [replay.to_json(), EFFORT])
    assert found == [solution(game), solver.review(replay, EFFORT).to_dict()]


def test_the_games_are_described_alike():
    assert in_node("return ps.games") == _native.GAMES


def test_files_of_every_form_are_read_alike():
    program = """
        const { readFileSync } = await import("node:fs");
        return input.map((path) => ps.readFile(readFileSync(path), { expect: "any" }).map(
            ({ verdict, replay }) => [verdict, replay && Buffer.from(replay).toString("hex")]));
    """
    for path, found in zip(FILES, in_node(program, list(map(str, FILES))), strict=True):
        wanted = [
            [verdict.to_dict(), verdict.replay and verdict.replay.to_bytes().hex()]
            for verdict in ps.verify_file(path, expect=ps.ANY_PUZZLE)
        ]
        assert found == wanted, path


@pytest.mark.parametrize("name", GAMES)
def test_a_replay_is_read_drawn_converted_and_compared_alike(name):
    replay = random_replay(name, 3, timed=True, player="Zoë 李", ticket="a.b", meta={"n": [1.5]})
    earlier = random_replay(name, 3, moves=12)
    program = """
        const [replay, earlier] = input;
        const text = (form, encoding) => Buffer.from(ps.convert(replay, form)).toString(encoding);
        return [ps.contents(replay), ps.frames(replay, { first: 2 }),
            ps.sharedMoves(replay, earlier), text("msgpack", "hex"), text("json"), text("text")];
    """
    contents, frames, shared, *forms = in_node(program, [replay.to_json(), earlier.to_json()])
    plain = ("score", "times", "checks", "player", "ticket", "meta", "fingerprint")
    assert contents == {key: getattr(replay, key) for key in plain} | {
        "puzzle": replay.puzzle.to_dict(),
        "moves": [ps.move_text(move) for move in replay.moves],
    }
    assert frames == {"frames": list(replay.frames())[2:], "refusal": None}
    assert shared and shared == [list(pair) for pair in _native.shared_moves(replay, earlier)]
    assert forms == [replay.to_bytes().hex(), replay.to_json(), replay.to_text()]


@pytest.mark.parametrize("module", ["engine.wasm", "solver.wasm"])
def test_a_module_names_no_path_of_its_builder(module):
    content = (PACKAGE / module).read_bytes()
    assert b"rust/core/src/" in content
    assert not re.search(rb"/rust/(core|ffi|solver)/|\.cargo|\.rustup|registry/|/rustlib/", content)


@pytest.mark.parametrize("name", GAMES)
def test_hints_are_the_native_solvers_and_keep_to_their_line(name):
    game = ps.Puzzle(name, seed=31).start()
    program = """
        const [effort, name] = input, solver = await loadSolver();
        const game = new ps.Game({ game: name, seed: 31 }), hints = [];
        while (hints.length < 3) {
          hints.push(await solver.hint(game.replay(), { effort }));
          game.play(hints.at(-1).move);
        }
        return hints;
    """
    for found in in_node(program, [EFFORT, name]):
        expected = solver.hint(game, EFFORT).to_dict()
        expected["move"] = expected.pop("text")
        assert found == expected
        game.play(found["move"])
