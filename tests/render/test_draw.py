"""`plurisnake.draw`."""

from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

import plurisnake as ps
from plurisnake.drawing import palette
from plurisnake.render.export import picture
from plurisnake.render.html import viewer_html
from tests.render.reading import Sight, assert_shows
from tests.render.stories import story_of
from tests.support.games import GAMES, random_game, random_replay


@pytest.fixture
def drawn(tmp_path):
    def draw(subject, **arguments):
        assert ps.draw(subject, tmp_path / "board.png", **arguments) is None
        with Image.open(tmp_path / "board.png") as image:
            return image.convert("RGB")

    return draw


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_drawn_as_it_stands_or_stood(name, drawn):
    game = random_game(name, 5, moves=8)
    assert_shows(drawn(game), game.frame)
    assert_shows(drawn(game, at=3), game.replay().game_at(3).frame)
    assert ps.draw(game, at=-1) == ps.draw(game)
    assert ps.draw(game, at=0) == ps.draw(game.puzzle)
    assert len(game.moves) == 8


def test_without_a_path_it_is_svg_text_that_a_notebook_shows():
    game = ps.Snake.from_state(random_game("snake", 5).state())
    svg = ps.draw(game, width=200)
    assert ElementTree.fromstring(svg).get("width") == "200"
    assert game.board in svg
    assert svg._repr_svg_() == svg


@pytest.mark.parametrize("kind", ["svg", "png", "gif", "html"])
def test_a_replay_is_written_as_export_writes_it(kind, tmp_path):
    replay, path = random_replay("snake", 5, moves=1), tmp_path / f"game.{kind.upper()}"
    ps.draw(replay, path)
    wanted = viewer_html(replay).encode() if kind == "html" else picture(story_of(replay), kind, 1)
    assert path.read_bytes() == wanted


def test_a_page_leaves_out_the_private_keys(tmp_path):
    replay = random_replay("snake", 5, moves=1)
    ps.draw(replay.replace(meta={"device": "ada's phone"}, ticket="t-1"), tmp_path / "game.html")
    assert (tmp_path / "game.html").read_text("utf-8") == viewer_html(replay)


def test_a_game_is_animated_as_its_replay(tmp_path):
    game = random_game("wipeout", 5, moves=2)
    ps.draw(game, tmp_path / "game.gif", at=1, width=120, speed=2)
    wanted = picture(story_of(game.replay()), "gif", 1, 120, 2)
    assert (tmp_path / "game.gif").read_bytes() == wanted


def test_the_verdict_is_against_the_expected_puzzle():
    replay = random_replay("wipeout", 5)
    assert "wrong_puzzle" in ps.draw(replay, expect=ps.Puzzle("wipeout", seed=6))
    assert "wrong_puzzle" not in ps.draw(replay, expect=replay.puzzle)
    assert ps.draw(replay, expect=ps.ANY_PUZZLE) == ps.draw(replay)


@pytest.mark.parametrize(
    ("name", "move", "cells", "step"),
    [
        ("wipeout", "3R", range(12, 18), (1, 0)),
        ("wipeout", "2L", range(11, 5, -1), (-1, 0)),
        ("wipeout", 16, range(32, 0, -6), (0, -1)),
        ("snake", "a1-b2-c3", [0, 8, 16], (1, 1)),
        ("snake", [0, 3, 4], [3, 4], (1, 0)),
    ],
)
def test_a_mark_lies_on_the_cells_of_its_move(name, move, cells, step, drawn):
    puzzle = ps.Puzzle(name, seed=7)
    width = puzzle.start().frame["width"]
    for subject in (puzzle, ps.Replay(puzzle)):
        marked = drawn(subject, mark=move)
        change = Sight(ImageChops.difference(drawn(subject), marked), width)
        around = [(x, y) for x in (-0.3, 0, 0.3) for y in (-0.3, 0, 0.3)]
        changed = {c for c in range(width**2) for at in around if any(change.pixel(c, *at))}
        assert changed == set(cells)
        assert Sight(marked, width).shows(palette.WHITE, cells[0], step[0] / 2, step[1] / 2)


def test_a_mark_shows_its_direction():
    puzzle = ps.Puzzle("wipeout", seed=7)
    assert ps.draw(puzzle, mark="3R") != ps.draw(puzzle, mark="3L")
    assert ps.draw(puzzle, mark=0) == ps.draw(puzzle, mark="1L") != ps.draw(puzzle)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("board.jpg", {}, "end it in .html, .svg, .png or .gif"),
        ("board.gif", {"mark": "3R"}, "mark does not apply to a .gif file"),
        ("board.svg", {"mark": "d1+e1"}, "is not a swipe"),
        ("board.svg", {"at": 1}, "there is no move 1"),
        ("board.png", {"width": 10**6}, "from 120 to 2400 pixels wide"),
    ],
)
def test_a_wrong_argument_is_refused_and_the_file_is_kept(name, arguments, message, tmp_path):
    (tmp_path / name).write_text("kept")
    with pytest.raises(ValueError, match=message):
        ps.draw(ps.Wipeout(seed=7), tmp_path / name, **arguments)
    assert (tmp_path / name).read_text() == "kept"


def test_only_games_puzzles_and_replays_are_drawn():
    with pytest.raises(TypeError, match="a game, a puzzle or a replay, not str"):
        ps.draw("game.msgpack")
