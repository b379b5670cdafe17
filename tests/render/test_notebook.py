"""What Jupyter is given."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import plurisnake as ps
from tests.render.stories import diagonal
from tests.support.games import GAMES, random_game


def title_of(svg):
    return ElementTree.fromstring(svg).find("{http://www.w3.org/2000/svg}title").text


@pytest.mark.parametrize("name", GAMES)
def test_games_and_puzzles_draw_their_own_position(name):
    game = random_game(name, 7)
    assert game.board in title_of(game._repr_svg_())
    assert game.puzzle.board in title_of(game.puzzle._repr_svg_())
    assert game.board in title_of(type(game).from_state(game.state())._repr_svg_())


def test_two_pictures_in_one_page_cannot_clash():
    svg = ps.Snake(seed=7)._repr_svg_()
    assert " id=" not in svg
    assert "<style" not in svg


def test_a_replay_shows_the_viewer_in_a_frame_of_its_own(open_page, tmp_path):
    player = '"></iframe><script>alert(1)</script>'
    cell = diagonal("2R", player=player)._repr_html_()
    (tmp_path / "notebook.html").write_text(f"<!doctype html><body>{cell}", encoding="utf-8")
    page = open_page(tmp_path / "notebook.html")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text(player)
    assert page.locator("body > *").count() == 1
    assert page.problems == []
