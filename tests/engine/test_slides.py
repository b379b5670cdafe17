"""Listing a PluriSnake position's moves. The core's tests hold the list to every walk."""

import pytest

import plurisnake as ps


@pytest.fixture
def game():
    game = ps.Snake(seed=7)
    game.play("d1+e1")
    return game


def key_after(game, move):
    child = game.copy()
    child.play(move)
    return child.key()


def test_each_slide_leads_somewhere_else(game):
    slides = game.slides(max_steps=4)
    assert len({key_after(game, slide) for slide in slides}) == len(slides) > 100
    assert {len(slide) - 2 for slide in slides} == {1, 2, 3, 4}


def test_an_end_picks_its_own_slides(game):
    assert game.slides("e1", max_steps=1) == [[1, 4, cell] for cell in game.steps(4)]
    with pytest.raises(ValueError, match="a1 is not the end"):
        game.slides("a1", max_steps=1)


def test_legal_moves_are_the_links_and_then_the_slides(game):
    assert game.legal_moves(max_steps=2) == game.links() + game.slides(max_steps=2)
    game.play(game.slides(max_steps=1)[0])
    assert game.energy == 0
    assert game.legal_moves() == game.links()


def test_too_many_slides_are_refused(game):
    with pytest.raises(ValueError, match="more than 500000 slides"):
        game.slides(max_steps=4096)
    with pytest.raises(ValueError, match="max_steps"):
        game.slides(max_steps=-1)
