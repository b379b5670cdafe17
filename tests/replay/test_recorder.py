"""The recorder's times and checks."""

import time

import pytest

import plurisnake as ps


def recording(game, *seconds):
    """A recorder whose clock reads 100 at first, and then so many seconds later."""
    return ps.Recorder(game, clock=(100 + later for later in (0, *seconds)).__next__)


def test_times_are_milliseconds_since_the_recorder_was_made():
    recorder = recording(ps.Snake(seed=7), 1.25, 4)
    recorder.link("d1", "e1")
    recorder.slide("e1", "f1", "f2")
    replay = recorder.replay(player="ada", ticket="t", meta={"client": "test"})
    assert (replay.times, len(replay.checks)) == ([1250, 4000], 2)
    assert (replay.player, replay.ticket, replay.meta) == ("ada", "t", {"client": "test"})
    assert ps.verify(replay, expect=ps.ANY_PUZZLE).score == replay.score == recorder.game.score


def test_the_real_clock_is_the_default():
    recorder = ps.Recorder(ps.Wipeout(seed=7))
    time.sleep(0.02)
    recorder.play("3R")
    assert 20 <= recorder.replay().times[0] < 600_000


def test_an_illegal_move_is_not_recorded():
    recorder = recording(ps.Snake(seed=7), 2)
    with pytest.raises(ps.IllegalMove):
        recorder.play_all(["d1+e1", "a1+g7"])
    recorder.play("d1+e1")
    assert (recorder.replay().moves, recorder.replay().times) == ([[0, 3, 4]], [2000])


def test_an_undone_move_loses_its_time():
    recorder = recording(ps.Wipeout(seed=7), 1, 2, 9)
    recorder.play("1L")
    recorder.play("2L")
    recorder.undo()
    recorder.play("2L")
    assert recorder.replay().times == [1000, 9000]


def test_moves_played_on_the_game_itself_are_not_lost():
    game = ps.Wipeout(seed=7)
    game.play("1L")
    recorder = recording(game, 1, 5)
    recorder.play("2L")
    game.undo()
    game.play_all(["3L", "4L"])
    replay = recorder.replay()
    assert (replay.moves, replay.times) == (game.moves, [0, 5000, 5000])
    assert ps.verify(replay, expect=ps.ANY_PUZZLE).ok


def test_a_clock_that_is_set_back_still_gives_a_good_replay():
    recorder = recording(ps.Wipeout(seed=7), -5, 3, 1)
    for move in ("1L", "2L", "3L"):
        recorder.play(move)
    assert recorder.replay().times == [0, 3000, 3000]


def test_only_a_game_with_a_puzzle_can_be_recorded():
    game = ps.Wipeout(seed=7)
    with pytest.raises(ValueError, match="no replay"):
        ps.Recorder(ps.Wipeout.from_state(game.state()))
    with pytest.raises(TypeError, match="Puzzle"):
        ps.Recorder(game.puzzle)
