"""What happens between two frames, and how a GIF shows it."""

import weakref
from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

import plurisnake as ps
from plurisnake.drawing import palette
from plurisnake.render import card, gif
from plurisnake.render.export import picture
from plurisnake.render.raster import to_image
from tests.render.reading import FILLS, Sight, assert_shows
from tests.render.stories import (
    BLOCKED_SLIDE,
    diagonal,
    longest_slides,
    story_of,
    striped,
    thousand_swipes,
)
from tests.support.games import GAMES, STRIPED_BOARD, random_replay

RED, ORANGE, YELLOW, GREEN, TEAL, BLUE, PURPLE = range(7)
# A swipe's line is half way at this time.
MID_SWIPE = 0.31


def moment(story, number, time, width=960):
    return to_image(card.story_scene(story, number, time), width)


def sight(replay, time):
    story = story_of(replay)
    return Sight(moment(story, story.last, time), story.frames[0]["width"])


def test_a_line_slides_and_wraps():
    half_way = sight(diagonal("2R"), MID_SWIPE)
    assert half_way.which(FILLS, 8, 0.5, 0.22) == GREEN
    # The yellow circle leaves by the right edge as it enters by the left, and is cut off there.
    assert half_way.which(FILLS, 11, 0.45, 0.2) == half_way.which(FILLS, 6, -0.45, 0.2) == YELLOW
    assert half_way.shows(palette.BOARD, 11, 0.53, 0.2)
    assert half_way.shows(palette.BOARD, 6, -0.53, 0.2)


def test_the_hop_passes_over_the_gate():
    # The yellow square is in the air above the green gate, which stays in sight.
    half_way = sight(diagonal("4R"), MID_SWIPE)
    assert half_way.which(FILLS, 21, 0.25, -0.6) == YELLOW
    assert half_way.which(FILLS, 21, 0, 0.34) == GREEN


def test_a_matching_tile_vanishes_only_once_it_has_passed_the_gate():
    assert sight(diagonal("2R"), 0.6).which(FILLS, 8, 0.25) == ORANGE
    assert sight(diagonal("2R"), 1).piece(8) is None


def test_a_tile_grows_where_a_gap_lands():
    sizes = [sight(diagonal("2R", "2L"), time).piece(6)["size"] for time in (0.8, 0.9, 1)]
    assert sizes[0] < sizes[1] < sizes[2]


def test_a_gate_flips_only_once_it_is_hopped():
    shapes = [sight(diagonal("4R"), time).piece(21)["shape"] for time in (0, 0.99)]
    assert shapes == ["square", "circle"]


def test_a_step_onto_the_tail_teleports_nothing():
    puzzle = ps.Puzzle("snake", board=STRIPED_BOARD, tail_blocks=False)
    # After b2 the snake lies on b2, c1 and b1, so its second step is onto its tail.
    replay = ps.Replay(puzzle, ["a1+b1+c1", "c1-b2-b1-a2-a3-a4-a5"])
    for time, ends in ((1 / 6, [1, 8]), (2 / 6, [1, 2])):
        seen = sight(replay, time)
        assert [seen.circle(cell) for cell in (0, 1, 2, 7, 8)] == [ORANGE, RED, RED, ORANGE, RED]
        assert [cell for cell in range(49) if seen.is_snake_end(cell)] == ends
    assert sight(replay, 3 / 6).circle(2) == ORANGE


def test_a_snake_crawls_cell_by_cell_and_circles_teleport_behind_it():
    # The slide ends on no red square, so all of its time is the crawl.
    replay = striped("a1+b1", "b1-b2-b3-b4-b5")
    after_two_steps = sight(replay, 0.5)
    circles = [after_two_steps.circle(cell) for cell in (0, 1, 8, 15, 22, 29)]
    assert circles == [ORANGE, YELLOW, RED, RED, GREEN, TEAL]
    assert [cell for cell in range(49) if after_two_steps.is_snake_end(cell)] == [8, 15]


def test_squares_break_only_when_the_snake_stops():
    replay = striped("a1+b1", "b1-c1-d1-e1-f1")
    crawling, stopped = sight(replay, 0.7), sight(replay, 1)
    assert [crawling.square(cell) for cell in range(2, 7)] == [RED] * 5
    assert [stopped.square(cell) for cell in range(2, 7)] == [RED, RED, None, None, RED]


@pytest.mark.parametrize("game", GAMES)
def test_no_move_jumps_at_its_start_or_its_end(game):
    story = story_of(random_replay(game, 11, moves=16))
    board = (0, card.BOARD_TOP, card.WIDTH, card.BOARD_BOTTOM)
    for number in range(1, story.last + 1):
        end, nearly = (moment(story, number, t, card.WIDTH).crop(board) for t in (1, 0.9999))
        assert max(ImageStat.Stat(ImageChops.difference(end, nearly)).mean) < 0.5
        if game == "wipeout":
            assert_shows(moment(story, number, 0), story.frames[number - 1])


@pytest.mark.parametrize("game", GAMES)
def test_a_gif_rests_on_every_frame(game):
    story = story_of(random_replay(game, 2, moves=6))
    film = Image.open(BytesIO(picture(story, "gif", story.last, width=720)))
    assert film.info["loop"] == 0
    assert film.n_frames > 5 * story.last
    rests = [
        image.convert("RGB")
        for image in ImageSequence.Iterator(film)
        if image.info["duration"] >= gif.PAUSE
    ]
    for image, frame in zip(rests, story.frames, strict=True):
        assert_shows(image, frame)


@pytest.mark.parametrize("replay", [thousand_swipes, longest_slides])
def test_a_gif_of_a_long_game_is_capped(replay):
    story = story_of(replay())
    assert story.verdict.ok
    plan = gif.shots(story, story.last)
    assert gif.MOST_PICTURES - 10 < len(plan) <= gif.MOST_PICTURES
    assert all(early[:2] < late[:2] for early, late in pairwise(plan))
    assert sum(shot.number == 1 for shot in plan) == card.pictures(story.frames[1])
    assert plan[-2].number == story.last
    assert plan[-1][:2] == (story.last, 1)

    film = Image.open(BytesIO(picture(story, "gif", story.last, width=120)))
    assert 100 < film.n_frames <= gif.MOST_PICTURES


def test_the_first_slide_is_shown_slowly_and_in_full_however_long_the_game():
    story = story_of(longest_slides())
    first, second = ([s for s in gif.shots(story, story.last) if s.number == n] for n in (7, 8))
    assert len(first) == card.pictures(story.frames[7]) > len(second)
    assert first[0].milliseconds > second[0].milliseconds


def test_a_gif_of_a_rejected_replay_ends_on_its_fault():
    story = story_of(striped(*BLOCKED_SLIDE))
    film = Image.open(BytesIO(picture(story, "gif", story.last)))
    film.seek(film.n_frames - 1)
    assert Sight(film, 7).shows(palette.FAULT, 8, -0.5, 0.2)


def test_a_game_of_no_moves_is_a_gif_of_one_picture():
    story = story_of(diagonal())
    film = Image.open(BytesIO(picture(story, "gif", 0, width=720)))
    assert film.n_frames == 1
    assert_shows(film, story.frames[0])


def test_speed_shortens_a_gif():
    def length(speed):
        film = Image.open(BytesIO(picture(story_of(diagonal("2R")), "gif", 1, 120, speed)))
        return sum(image.info["duration"] for image in ImageSequence.Iterator(film))

    assert length(1) == 2 * length(2)


def test_a_gif_keeps_only_its_latest_images_in_memory(monkeypatch):
    images, most_alive = [], 0

    def counted(*arguments, **keywords):
        nonlocal most_alive
        image = new(*arguments, **keywords)
        if image.mode == "P":
            images.append(weakref.ref(image))
            most_alive = max(most_alive, sum(it() is not None for it in images))
        return image

    new = Image.Image._new
    monkeypatch.setattr(Image.Image, "_new", counted)
    story = story_of(random_replay("wipeout", 2, moves=6))
    assert Image.open(BytesIO(picture(story, "gif", story.last, width=120))).n_frames > 60
    assert 0 < most_alive < 10
