"""The recorded game behind both players."""

import pytest

import plurisnake as ps
from plurisnake.local.session import PlaySession, unused_path
from tests.support.games import random_replay

PUZZLE = ps.Puzzle("wipeout", seed=7)


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


@pytest.mark.parametrize("name", ["game.msgpack", "game.json", "game.txt", "game.msgpack.gz"])
def test_the_file_verifies_after_every_move(tmp_path, name):
    model = random_replay("snake", 7, moves=5, timed=True)
    session = PlaySession(model.puzzle, tmp_path / name, player="ada")
    for number, move in enumerate(model.moves, 1):
        assert session.play(move)["number"] == number
        saved = ps.load(session.path)
        assert ps.verify(saved, expect=model.puzzle).ok
        assert (saved.moves, saved.checks) == (model.moves[:number], model.checks[:number])
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_times_count_from_when_the_board_was_first_shown(tmp_path):
    clock = Clock()
    session = PlaySession(PUZZLE, tmp_path / "game.msgpack", clock=clock)
    clock.now += 30
    for move in ("3R", "cU"):
        session.show()
        clock.now += 1.25
        session.play(move)
    assert session.replay().times == [1250, 2500]


def test_a_preview_and_a_refusal_change_nothing(tmp_path):
    session = PlaySession(ps.Puzzle("snake", seed=7), tmp_path / "game.msgpack")
    previewed = session.preview("d1+e1")
    with pytest.raises(ps.IllegalMove):
        session.play("a1+g7")
    assert not session.path.exists()
    assert session.play("d1+e1") == previewed
    assert len(session.replay().times) == 1


def test_no_move_follows_the_end(tmp_path):
    session = PlaySession(PUZZLE, tmp_path / "game.msgpack")
    session.finish()
    with pytest.raises(ValueError, match="has ended"):
        session.play("3R")
    assert ps.verify(ps.load(session.path), expect=ps.ANY_PUZZLE).score == 100


def test_a_failed_save_is_reported_and_made_good_by_the_next(tmp_path):
    session = PlaySession(PUZZLE, tmp_path / "gone" / "game.msgpack")
    session.play("3R")
    assert "No such file or directory" in session.save_error
    session.path.parent.mkdir()
    session.play("cU")
    assert session.save_error is None
    assert ps.load(session.path).moves == [5, 16]


@pytest.mark.parametrize("timed", [True, False])
def test_a_resumed_game_keeps_what_its_replay_held(tmp_path, timed):
    earlier = random_replay(
        "wipeout", 7, moves=3, timed=timed, player="ada", meta={"on": "a train"}
    )
    session = PlaySession.resumed(earlier, tmp_path / "game.msgpack")
    session.play("3R")
    saved = ps.load(session.path)
    assert ps.verify(saved, expect=ps.ANY_PUZZLE).ok
    assert (saved.moves, saved.player, saved.meta) == ([*earlier.moves, 5], "ada", earlier.meta)
    assert (saved.times and saved.times[:3]) == earlier.times


def test_a_rejected_replay_is_not_resumed(tmp_path):
    with pytest.raises(ValueError, match="cannot be resumed"):
        PlaySession.resumed(ps.Replay(PUZZLE, ["3R"], score=1), tmp_path / "game.msgpack")


def test_two_games_begun_under_one_name_keep_a_file_each(tmp_path):
    sessions = {move: PlaySession(PUZZLE, tmp_path / "game.msgpack") for move in (5, 16)}
    for move, session in [*sessions.items()] * 2:
        session.play(move)
    assert ps.load(tmp_path / "game.msgpack").moves == [5, 5]
    assert ps.load(tmp_path / "game-2.msgpack").moves == [16, 16]


def test_a_taken_name_gets_a_number(tmp_path):
    for name in ("game.json.gz", "game-2.json.gz"):
        (tmp_path / name).write_text("a game")
    assert unused_path(tmp_path / "game.json.gz") == tmp_path / "game-3.json.gz"
