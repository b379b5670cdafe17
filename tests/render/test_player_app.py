"""`play --terminal`."""

import pytest

import plurisnake as ps
from plurisnake import solver
from plurisnake.drawing.frames import cell_index
from plurisnake.games import GAMES
from plurisnake.local.session import PlaySession
from plurisnake.tui.player import Player
from tests.render.screen import ROOMY, SMALL, drag, in_event_loop, middle_of, text_of, until
from tests.render.stories import diagonal, striped
from tests.support.games import STRIPED_BOARD, STRIPED_MOVES, random_replay

WIPEOUT, SNAKE = diagonal().puzzle, striped().puzzle


@pytest.fixture
def playing(tmp_path):
    return lambda puzzle: Player(PlaySession(puzzle, tmp_path / "game.msgpack"))


def saved_moves(app):
    """The moves in the file, which must verify and be timed."""
    if not app.session.path.exists():
        return []
    replay = ps.load(app.session.path)
    assert ps.verify(replay, expect=app.session.puzzle).ok
    assert len(replay.times or []) == len(replay.moves)
    return [ps.move_text(move) for move in replay.moves]


async def enter(pilot, *moves):
    for move in moves:
        await pilot.press(*move, "enter")


@in_event_loop
async def test_swipes_by_typing_by_grip_and_by_shift(playing):
    app = playing(WIPEOUT)
    async with app.run_test() as pilot:
        await pilot.press("2", "x", "n", "l", "backspace", "r", "enter")
        await pilot.press("left", "down", "space", "left", "up", "space")
        await pilot.press("shift+right")
    assert saved_moves(app) == ["2R", "fU", "2R"]


@in_event_loop
async def test_a_preview_shows_the_result_and_plays_nothing(playing):
    app = playing(WIPEOUT)
    async with app.run_test() as pilot:
        await pilot.press("2", "R")
        assert app.board.frame["board"] == list(diagonal("2R").frames())[1]["board"]
        assert "matches its gate and vanishes" in text_of(app)
        await pilot.press("escape")
        assert app.board.frame["board"] == WIPEOUT.board
    assert saved_moves(app) == []


@pytest.mark.parametrize("size", [ROOMY, SMALL])
@in_event_loop
async def test_swipes_by_dragging(playing, size):
    app = playing(WIPEOUT)
    async with app.run_test(size=size) as pilot:
        await pilot.click(app.board, middle_of(app.board, 35))
        for cells in ([8, 9], [8, 7, 6], [8, 2], [8, 14], [8, 9, 8]):
            await drag(pilot, app.board, cells)
    assert saved_moves(app) == ["2R", "2L", "cU", "cD"]


@pytest.mark.parametrize("size", [ROOMY, SMALL])
@in_event_loop
async def test_a_game_of_plurisnake_by_dragging(playing, size):
    replay = random_replay("snake", 7, moves=8)
    app = playing(replay.puzzle)
    async with app.run_test(size=size) as pilot:
        for _, *cells in replay.moves:
            await drag(pilot, app.board, cells)
    assert saved_moves(app) == [ps.move_text(move) for move in replay.moves]


@in_event_loop
async def test_a_drag_previews_the_teleports_and_can_be_taken_back(playing):
    app = playing(SNAKE)
    async with app.run_test(size=ROOMY) as pilot:
        await drag(pilot, app.board, [0, 1])
        await drag(pilot, app.board, [1, 8, 15, 22, 15], release=False)
        assert app.board.frame["board"].startswith(".o .y rr")
        assert saved_moves(app) == ["a1+b1"]
        await pilot.mouse_up(app.board, middle_of(app.board, 15))
    assert saved_moves(app) == ["a1+b1", "b1-b2-b3"]


@in_event_loop
async def test_a_slide_finds_its_way_to_a_distant_cell(playing):
    app = playing(SNAKE)
    async with app.run_test(size=ROOMY) as pilot:
        await pilot.press("space", "right", "space", "space")
        for name in ("b1", "e4", "e4"):
            await pilot.click(app.board, middle_of(app.board, cell_index(name, 7)))
    assert saved_moves(app) == ["a1+b1", "b1-c2-d3-e4"]


@in_event_loop
async def test_a_refused_move_says_why_and_changes_nothing(playing):
    app = playing(SNAKE)
    with pytest.raises(ps.IllegalMove) as refusal:
        SNAKE.start().play("a1+a2")
    async with app.run_test(size=ROOMY) as pilot:
        await enter(pilot, "a1+a2")
        assert str(refusal.value) in text_of(app)
        assert app.board.marks.fault == 7
        await enter(pilot, "a1+")
        assert "a1+" in text_of(app)
        await enter(pilot, "a1+b1")
        await pilot.press(*"b1-c1-d1-c1")
        assert (app.board.frame["snakes"], app.board.marks.fault) in (([[2, 3]], 2), ([[3, 2]], 2))
    assert saved_moves(app) == ["a1+b1"]


@in_event_loop
async def test_the_game_ends_by_itself_at_49(playing):
    app = playing(SNAKE)
    async with app.run_test(size=ROOMY) as pilot:
        for row in range(7):
            await drag(pilot, app.board, range(7 * row, 7 * row + 7))
        assert "Score 49. Enter leaves." in text_of(app)
        await pilot.press("a", "space", "enter")
        assert app.return_code == 0
    assert saved_moves(app) == STRIPED_MOVES


@in_event_loop
async def test_a_hint_is_previewed_and_enter_plays_it(playing):
    app = playing(WIPEOUT)
    async with app.run_test(size=ROOMY) as pilot:
        await pilot.press("h")
        await until(pilot, lambda: app.draft.text)
        hint = app.draft.text
        assert f"Hint: {hint}" in text_of(app)
        assert solver.hint(app.session.game).reason[:40] in text_of(app)
        await pilot.press("enter")
    assert saved_moves(app) == [hint]


@in_event_loop
async def test_ending_early_asks_first(playing):
    app = playing(WIPEOUT)
    async with app.run_test() as pilot:
        await pilot.press("2", "r", "enter", "x")
        assert "End the game with a score of 3432?" in text_of(app)
        await pilot.press("n")
        assert not app.session.finished
        await pilot.press("x", "y")
    assert app.session.finished
    assert saved_moves(app) == ["2R"]


@in_event_loop
async def test_keys_do_not_play_behind_the_rules(playing):
    app = playing(WIPEOUT)
    async with app.run_test(size=ROOMY) as pilot:
        await pilot.press("question_mark", "2", "r", "shift+left")
        assert "one thing hops over the gate" in text_of(app)
        await pilot.press("escape", "enter")
    assert saved_moves(app) == []


@in_event_loop
async def test_a_save_that_fails_is_shown_and_made_up_for(tmp_path):
    folder = tmp_path / "games"
    folder.mkdir()
    app = Player(PlaySession(WIPEOUT, folder / "game.msgpack"))
    async with app.run_test(size=ROOMY) as pilot:
        folder.rename(tmp_path / "away")
        await enter(pilot, "2R")
        assert "Not saved" in text_of(app)
        folder.mkdir()
        await enter(pilot, "4R")
        assert "Not saved" not in text_of(app)
    assert saved_moves(app) == ["2R", "4R"]


@in_event_loop
async def test_a_stuck_board_ends_the_game_and_says_so(tmp_path):
    stuck = random_replay("snake", 7, moves=500)
    nearly = ps.Replay(stuck.puzzle, stuck.moves[:-1])
    app = Player(PlaySession.resumed(nearly, tmp_path / "game.msgpack"))
    async with app.run_test(size=SMALL) as pilot:
        assert "Game over" not in text_of(app)
        await enter(pilot, ps.move_text(stuck.moves[-1]))
        assert "Game over: no move is possible" in text_of(app)
        assert "Enter leaves" in " ".join(text_of(app).split())


@pytest.mark.parametrize("loops", [True, False])
def test_the_way_to_a_distant_cell_is_legal_with_or_without_loops(loops):
    game = ps.Snake(board=STRIPED_BOARD, loops=loops)
    game.play("a1+b1")
    draft = GAMES["snake"].draft(game)
    for name in ("b1", "b2", "b3", "b4", "a4", "c1"):
        draft.pick(cell_index(name, 7))
    game.play(draft.text)
    assert draft.text.endswith("-c1")
