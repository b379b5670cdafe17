"""PNG and SVG show what the frames hold, and show the same."""

from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageFont, ImageStat

import plurisnake as ps
from plurisnake.drawing import palette
from plurisnake.drawing.scene import Label, Placement, Scene, disc, placed
from plurisnake.render import card, fonts, raster
from plurisnake.render.export import picture
from plurisnake.render.pictures import position_image
from plurisnake.render.svg import to_svg
from tests.render.reading import Sight, assert_shows
from tests.render.stories import BLOCKED_SLIDE, story_of, striped
from tests.support.games import GAMES, random_game, random_replay


def png(story, number):
    return Image.open(BytesIO(picture(story, "png", number)))


def in_chromium(open_page, tmp_path, svg):
    path = tmp_path / "picture.html"
    path.write_text(f'<body style="margin:0">{svg}', encoding="utf-8")
    return Image.open(BytesIO(open_page(path).locator("body > svg").screenshot())).convert("RGB")


@pytest.mark.parametrize("game", GAMES)
def test_every_cell_of_a_png_is_the_frames(game):
    story = story_of(random_replay(game, 3, moves=24))
    for number in range(0, story.last + 1, 3):
        assert_shows(png(story, number), story.frames[number])


@pytest.mark.parametrize("game", GAMES)
def test_every_cell_of_an_svg_is_the_frames(game, open_page, tmp_path):
    story = story_of(random_replay(game, 5, moves=20))
    svg = picture(story, "svg", story.last, width=960).decode()
    assert_shows(in_chromium(open_page, tmp_path, svg), story.frames[-1])


@pytest.mark.parametrize("game", GAMES)
def test_both_back_ends_draw_a_moving_scene_alike(game, open_page, tmp_path):
    story = story_of(random_replay(game, 5, moves=20))
    scene = card.story_scene(story, story.last, 0.35)
    seen = in_chromium(open_page, tmp_path, to_svg(scene, card.WIDTH))
    ours = raster.to_image(scene, card.WIDTH)
    board = (0, card.BOARD_TOP, card.WIDTH, card.BOARD_BOTTOM)
    difference = ImageChops.difference(seen.resize(ours.size).crop(board), ours.crop(board))
    # The fonts differ, and that is all.
    assert max(ImageStat.Stat(difference).mean) < 3


@pytest.mark.parametrize("game", GAMES)
def test_a_position_alone_is_a_square_rgb_image(game):
    frame = random_game(game, 9).frame
    assert position_image(frame).size == (384, 384)
    image = position_image(frame, 720)
    assert image.mode == "RGB"
    assert_shows(image, frame, top=0)


@pytest.mark.parametrize(("game", "pieces"), [("wipeout", 36), ("snake", 2 * 49)])
def test_every_piece_carries_its_letter(game, pieces):
    scene = card.board_scene(ps.Puzzle(game, seed=7).start().frame)
    marks = [mark for mark, _ in placed(scene.shapes, Placement((0, 0), 1))]
    letters = [mark.text for mark in marks if isinstance(mark, Label) and mark.text.isupper()]
    colours = "ROYGTB" if game == "wipeout" else "ROYGTBP"
    assert sorted(letters) == sorted(colours * (pieces // len(colours)))


def test_edges_are_smooth():
    image = raster.to_image(Scene(40, 40, "#000000", [disc((20, 20), 30, "#ffffff")], ""), 40)
    assert len(image.getcolors()) > 8
    assert image.getpixel((20, 20)) == (255, 255, 255)
    assert image == image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)


def test_no_font_file_is_opened(monkeypatch):
    sources = []
    load = ImageFont.truetype
    monkeypatch.setattr(
        ImageFont, "truetype", lambda font, *a, **k: sources.append(font) or load(font, *a, **k)
    )
    fonts.load.cache_clear()
    picture(story_of(striped()), "png", 0, width=333)
    assert sources
    assert all(isinstance(source, BytesIO) for source in sources)


def test_the_cell_of_a_fault_is_ringed():
    story = story_of(striped(*BLOCKED_SLIDE))

    def ringed(number):
        sight = Sight(png(story, number), 7)
        edges = ((0.5, 0.2), (-0.5, 0.2), (0.2, 0.5))
        return [c for c in range(49) if all(sight.shows(palette.FAULT, c, *at) for at in edges)]

    assert ringed(2) == []
    assert ringed(3) == [8]


@pytest.mark.parametrize(
    ("move", "path"),
    [
        ("b1-c1-d1-c1-c2", (1, 2, 3, 2)),
        ("b1-c1-g7", (1, 2, 48)),
        ("c3-c4-c5", (16, 23)),
        ("c3+d3+d4+e4", (16, 17, 24)),
        ([0, 16], (16,)),
    ],
)
def test_a_faults_path_ends_where_the_engine_refused_it(move, path):
    story = story_of(striped("a1+b1", move))
    assert story.fault.path == path
    assert png(story, 2) != png(story, 1)


@pytest.mark.parametrize("player", ["</text><script>&", "\x00\x1b\uffff", "Zoë 日本", "W" * 5000])
def test_a_players_name_stays_text(player):
    story = story_of(striped(player=player))
    root = ElementTree.fromstring(picture(story, "svg", 0))
    assert {element.tag.split("}")[1] for element in root.iter()} == {
        "svg",
        "title",
        "rect",
        "text",
    }
    assert png(story, 0).width == 960
    if "script" in player:
        assert any(player in text for text in root.itertext())
