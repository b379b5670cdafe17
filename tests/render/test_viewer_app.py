"""`view --terminal`."""

import pytest

from plurisnake.render import words
from plurisnake.tui import viewer
from plurisnake.tui.board_view import BoardView
from plurisnake.tui.viewer import Viewer
from plurisnake.tui.viewer_widgets import MoveList, Scrubber
from tests.render.screen import ROOMY, SMALL, in_event_loop, text_of, until
from tests.render.stories import BLOCKED_SLIDE, diagonal, story_of, striped, thousand_swipes
from tests.support.games import GAMES, random_replay


def viewing(*replays, **options):
    return Viewer([story_of(replay) for replay in replays], **options)


def shown(app):
    return [board.frame["board"] for board in app.query(BoardView)]


@pytest.mark.parametrize("size", [ROOMY, SMALL])
@pytest.mark.parametrize("game", GAMES)
@in_event_loop
async def test_keys_seek_to_the_engines_frames(game, size):
    replay = random_replay(game, 3, moves=14)
    frames = list(replay.frames())
    app = viewing(replay)
    async with app.run_test(size=size) as pilot:
        keys = {"left": 0, "right": 1, "pagedown": 11, "end": 14, "down": 14, "up": 13, "home": 0}
        for key, number in keys.items():
            await pilot.press(key)
            assert shown(app) == [frames[number]["board"]]
            assert words.status(frames[number]) in text_of(app)
        assert app.query_one(BoardView).is_large == (size == ROOMY)


@in_event_loop
async def test_it_plays_to_the_end_and_starts_again():
    app = viewing(diagonal("2R", "4R", "aU"))
    async with app.run_test() as pilot:
        await pilot.press(*"+++++", "space")
        assert "8×" in text_of(app)
        await until(pilot, lambda: not app.playing)
        assert app.number == 3
        await pilot.press(*"-------", "space")
        assert (app.playing, app.number, app.speed) == (True, 0, 0.25)
        await pilot.press("space")
        assert not app.playing


@in_event_loop
async def test_the_recorded_pace_waits_as_the_player_did():
    app = viewing(diagonal("2R", "4R", "aU", times=[1500, 1800, 10**12]))
    async with app.run_test() as pilot:
        assert app._wait() == viewer.SECONDS_A_MOVE
        waits = []
        for key in ("r", "right", "right"):
            await pilot.press(key)
            waits.append(app._wait())
        assert waits == [1.5, 0.3, viewer.LONGEST_WAIT]


@in_event_loop
async def test_the_mouse_seeks_in_a_long_game():
    app = viewing(thousand_swipes())
    async with app.run_test(size=ROOMY) as pilot:
        await pilot.click(MoveList, offset=(3, 5))
        assert app.number == 5
        await pilot.click(Scrubber, offset=(app.query_one(Scrubber).size.width - 1, 0))
        await pilot.pause()
        assert app.number == 1000
        assert f"1000 {app.stories[0].move(1000)}" in text_of(app)


@in_event_loop
async def test_a_rejected_replay_ends_on_its_marked_fault():
    app = viewing(striped(*BLOCKED_SLIDE, "c3+d3"))
    async with app.run_test(size=ROOMY) as pilot:
        assert app.stories[0].verdict_line in text_of(app)
        await pilot.press("end")
        assert app.query_one(BoardView).marks.fault == 8
        assert "illegal: not_loose" in text_of(app)
        assert "3 b1-c1-b2!" in text_of(app)


@in_event_loop
async def test_two_replays_move_together_with_their_shared_moves_marked():
    short, long = diagonal("2R", "4R"), diagonal("2R", "aU", "bD")
    app = viewing(short, long, labels=["[b]old", "new"], move=99)
    async with app.run_test(size=ROOMY):
        assert shown(app) == [list(replay.frames())[-1]["board"] for replay in (short, long)]
        lines = [" ".join(str(line.prompt).split()) for line in app.query_one(MoveList).options]
        assert lines == ["0 start start", "1 2R= 2R=", "2 4R aU", "3 bD"]
        assert "[b]old: Tile Wipeout" in text_of(app)


@in_event_loop
async def test_help_shows_the_rules_and_closes():
    app = viewing(striped())
    async with app.run_test(size=ROOMY) as pilot:
        await pilot.press("question_mark")
        assert "Break all 49 squares" in text_of(app)
        await pilot.press("escape")
        assert "Break all 49 squares" not in text_of(app)
        assert app.is_running


@in_event_loop
async def test_without_colour_the_board_is_made_of_letters(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    app = viewing(diagonal())
    async with app.run_test(size=ROOMY):
        assert "1 [R■] G● B■ Y■ T● R●" in text_of(app)
