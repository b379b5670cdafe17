"""`show` and `export`, as they are called."""

import json
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

import plurisnake as ps
from plurisnake.drawing import palette
from plurisnake.render.html import in_base64
from plurisnake.replay import files
from tests.render.reading import assert_shows
from tests.render.stories import BLOCKED_SLIDE, diagonal, longest_slides, striped
from tests.support.cli import run, spawn
from tests.support.paths import REJECTED, SAMPLES

SAMPLE = SAMPLES / "wipeout.msgpack"


@pytest.fixture
def saved(tmp_path):
    def save(replay):
        replay.save(tmp_path / "game.msgpack")
        return tmp_path / "game.msgpack"

    return save


def headings(result):
    return [int(number) for number in re.findall(r"^Move (\d+) of", result.out, re.MULTILINE)]


def test_show_prints_every_move_and_then_the_verdict(saved):
    result = run("show", saved(diagonal("2R", "4R", player="ada")))
    assert result.status == 0
    assert result.out.startswith("Tile Wipeout, own board, by ada\n")
    assert headings(result) == [0, 1, 2]
    assert "score 3431, 1 empty, 98 moves left" in result.out
    assert result.out.splitlines()[-1].startswith("the moves are legal")
    assert "own board" in result.out
    assert result.out.isascii()
    assert "\x1b" not in result.out


@pytest.mark.parametrize(("move", "number"), [(0, 0), (1, 1), (2, 2), (-1, 2), (-3, 0)])
def test_show_prints_one_position(saved, move, number):
    assert headings(run("show", saved(diagonal("2R", "4R")), "--move", move)) == [number]


@pytest.mark.parametrize("move", [3, -4, 10**30])
def test_a_move_that_the_replay_lacks_is_a_wrong_call(saved, move):
    result = run("show", saved(diagonal("2R", "4R")), "--move", move)
    assert (result.status, result.out) == (2, "")
    assert f"no move {move}: the replay runs to move 2" in result.err


def test_show_stops_at_an_illegal_move_and_marks_its_cell(saved):
    result = run("show", saved(striped(*BLOCKED_SLIDE, "c3+d3")))
    assert result.status == 1
    assert headings(result) == [0, 1, 2, 3]
    assert "b1-c1-b2  illegal: not_loose" in result.out
    (marked,) = (line for line in result.out.splitlines() if "!" in line)
    assert marked.startswith("2   .O-!-.O !")
    assert result.out.splitlines()[-1].startswith("illegal_move: move 3")


def test_show_stops_where_a_client_parted_from_the_engine(saved):
    checks = [frame["check"] for frame in diagonal("2R", "4R", "aU").frames()][1:]
    result = run("show", saved(diagonal("2R", "4R", "aU", checks=[checks[0], 0, checks[2]])))
    assert (result.status, headings(result)) == (1, [0, 1, 2])


def test_show_checks_the_puzzle_when_it_is_named():
    right = run("show", SAMPLE, "--move", 0, "--game", "wipeout", "--seed", 7)
    wrong = run("show", SAMPLE, "--move", 0, "--game", "wipeout", "--seed", 8)
    assert (right.status, wrong.status) == (0, 1)
    assert "own board" not in right.out
    assert "wrong_puzzle" in wrong.out


def test_show_reads_standard_input_and_files_of_many(tmp_path):
    assert headings(run("show", "-", stdin=diagonal("2R").to_json())) == [0, 1]
    files.save_all([diagonal(), diagonal("2R")], tmp_path / "two.msgpack")
    assert headings(run("show", tmp_path / "two.msgpack", "--index", 1)) == [0, 1]


def test_show_colours_on_request_and_never_against_no_color():
    assert "\x1b[" in spawn("show", SAMPLE, "--move", 1, env={"FORCE_COLOR": "1"}).out
    plain = spawn("show", SAMPLE, "--move", 1, env={"FORCE_COLOR": "1", "NO_COLOR": "1"})
    assert "\x1b" not in plain.out


def test_show_keeps_to_ascii_where_the_terminal_does():
    result = spawn("show", SAMPLE, env={"FORCE_COLOR": "1", "PYTHONIOENCODING": "ascii"})
    assert result.status == 0
    assert "\\u" not in result.out


def test_a_name_cannot_steer_the_terminal(saved):
    result = run("show", saved(diagonal(player="[red]\x1b[2J\nok:")))
    assert r"by [red]\x1b[2J\nok:" in result.out


def test_a_slide_of_4096_steps_takes_one_short_line(saved):
    result = run("show", saved(longest_slides()), "--move", -1)
    assert "crawls 4096 steps" in result.out
    assert max(map(len, result.out.splitlines())) < 120


@pytest.mark.parametrize("path", sorted(REJECTED.glob("*.msgpack")), ids=lambda path: path.stem)
def test_every_rejected_replay_gets_its_message(path, tmp_path):
    verdict = next(iter(ps.verify_file(path, expect=ps.ANY_PUZZLE)))
    shown, exported = run("show", path), run("export", path, tmp_path / "out.png")
    assert shown.status == exported.status == (0 if verdict.ok else 1)
    assert verdict.ok or verdict.message in shown.out + shown.err
    assert verdict.ok or verdict.message in exported.err
    assert (tmp_path / "out.png").exists() == (verdict.replay is not None)


@pytest.mark.parametrize(("arguments", "number"), [((), -1), (("--move", 2), 2)])
def test_export_draws_the_last_position_or_the_one_asked_for(tmp_path, arguments, number):
    assert run("export", SAMPLE, tmp_path / "out.PNG", *arguments).status == 0
    assert_shows(Image.open(tmp_path / "out.PNG"), list(ps.load(SAMPLE).frames())[number])


def test_export_tells_the_form_by_the_name(tmp_path):
    for name in ("out.svg", "out.gif"):
        assert run("export", SAMPLE, tmp_path / name, "--move", 1, "--width", 200).status == 0
    assert run("export", SAMPLE, tmp_path / "out.html").status == 0
    assert ElementTree.parse(tmp_path / "out.svg").getroot().get("width") == "200"
    assert Image.open(tmp_path / "out.gif").is_animated
    assert (tmp_path / "out.html").read_text().lower().startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["out.jpg"], "end it in .html, .svg, .png or .gif"),
        (["out.png", "--width", 5], "from 120 to 2400 pixels"),
        (["out.gif", "--width", 2000], "from 120 to 960 pixels"),
        (["out.gif", "--speed", "nan"], "is not a number"),
        (["out.png", "--speed", 2], "--speed does not apply"),
        (["out.html", "--move", 2], "link to out.html#2"),
        (["out.svg", "--move", 999], "there is no move 999"),
        (["nowhere/out.svg"], "nowhere/out.svg: No such file"),
    ],
)
def test_a_wrong_export_says_why_and_writes_nothing(tmp_path, arguments, cause):
    result = run("export", SAMPLE, *arguments, cwd=tmp_path)
    assert result.status == 2
    assert cause in result.err
    assert list(tmp_path.iterdir()) == []


def test_export_never_overwrites_the_replay(tmp_path):
    path = tmp_path / "misnamed.png"
    path.write_bytes(SAMPLE.read_bytes())
    assert run("export", path, path).status == 2
    assert path.read_bytes() == SAMPLE.read_bytes()


def test_legal_moves_on_an_unchecked_board_are_shown_neutrally(tmp_path):
    made_up, colour = REJECTED / "wrong_puzzle.msgpack", {"FORCE_COLOR": "1"}
    neutral = "the moves are legal on the replay's own board, and earn 49"
    assert run("show", made_up, env=colour).out.endswith(f"\x1b[1m{neutral}\x1b[0m\n")
    assert "\x1b[1;32mok: " in run("show", made_up, "--expect", made_up, env=colour).out
    for flags, is_green in (([], False), (["--expect", made_up], True)):
        assert run("export", made_up, tmp_path / "game.svg", *flags).status == 0
        verdict = (tmp_path / "game.svg").read_text().rpartition("<text")[2]
        assert (palette.GOOD in verdict, "own board" in verdict) == (is_green, not is_green)


def test_a_page_that_is_passed_on_has_no_private_key(tmp_path):
    public = ps.load(SAMPLES / "snake.json").replace(meta=None)
    secrets = {"meta": {"device": "ada's phone"}, "ticket": "t.1", "email": "ada@example.org"}
    (tmp_path / "game").write_text(json.dumps(json.loads(public.to_json()) | secrets))
    assert run("export", "game", "game.html", cwd=tmp_path).status == 0
    for page in ((tmp_path / "game.html").read_text(), ps.load(tmp_path / "game")._repr_html_()):
        assert in_base64(public) in page


def test_running_out_of_memory_is_a_message(monkeypatch, tmp_path):
    monkeypatch.setattr("plurisnake.render.export.to_gif", lambda *_: bytes(2**62))
    done = run("export", SAMPLE, tmp_path / "game.gif")
    assert (done.status, done.err) == (2, "plurisnake: there is not enough memory\n")
    assert not any(tmp_path.iterdir())
