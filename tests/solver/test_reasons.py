"""Each claim of a reason is checked by playing its line."""

import re

import plurisnake as ps
from plurisnake import solver
from tests.support.games import each_variant, random_game, random_replay

QUICK = 0.01
COLOURS = ["red", "orange", "yellow", "green", "teal", "blue", "purple"]
WHEN = r"(?:next|(\d+) moves later)"


def index(name, width):
    return (int(name[1]) - 1) * width + "abcdefg".index(name[0])


def event(frame, kind):
    return next((event for event in frame["events"] if event["type"] == kind), None)


def look(frame, name):
    piece = frame["cells"][index(name, 6)]
    return f"{COLOURS[piece['colour']]} {piece['shape']}"


def check_swipe(reason, frames):
    assert reason.startswith("Removes") == bool(event(frames[1], "removed"))
    assert ("the last tile" in reason) == frames[1]["cleared"]
    for new, tile, cell in re.findall(r"the (new )?(\w+ \w+) (?:at|from) (\w\d)", reason):
        assert look(frames[1 if new else 0], cell) == tile
    for tile, cell in re.findall(r"the (\w+ \w+) from \w\d to (\w\d)", reason):
        assert look(frames[1], cell) == tile
    for colour, move, later in re.findall(rf"the (\w+) [^.]*for (\w\w) to remove {WHEN}", reason):
        frame = frames[1 + int(later or 1)]
        assert frame["move"] == move
        assert colour in COLOURS and COLOURS[event(frame, "removed")["colour"]] == colour
    for run in re.findall(r"first of (\d+) removals", reason):
        assert frames[int(run)]["empty"] == frames[0]["empty"] + int(run)


def check_snake_move(reason, frames):
    first = reason.split(". ")[0]
    destroyed = event(frames[1], "destroyed")
    assert bool(destroyed) == bool(re.search("^Breaks|and breaks", first))
    if destroyed:
        assert [index(cell, 7) for cell in re.findall(r"[a-g]\d", first)] == destroyed["cells"]
        assert f"{COLOURS[destroyed['colour']]} square" in first
        assert ("the last" in first) == (destroyed["colour"] not in frames[1]["squares"])
    for energy in re.findall(r"for (\d) energy", reason):
        assert frames[1]["energy"] == frames[0]["energy"] + int(energy)
    gathered = rf"the (\w+) circle from (\w\d) to (\w\d), for the link (\S+) {WHEN}"
    for colour, origin, place, link, later in re.findall(gathered, reason):
        assert COLOURS[frames[0]["circles"][index(origin, 7)]] == colour
        assert COLOURS[frames[1]["circles"][index(place, 7)]] == colour
        assert frames[1 + int(later or 1)]["move"] == link and place in link
    for cell, later in re.findall(rf"square at (\w\d), which breaks {WHEN}", reason):
        assert any(index(cell, 7) in snake for snake in frames[0]["snakes"])
        assert index(cell, 7) in event(frames[1 + int(later or 1)], "destroyed")["cells"]


def check(advice, puzzle, earlier):
    frames = list(ps.Replay(puzzle, [*earlier, *advice.line]).frames())[len(earlier) :]
    (check_swipe if puzzle.game == "wipeout" else check_snake_move)(advice.reason, frames)
    assert advice.cells == sorted(set(advice.cells))
    assert all(0 <= cell < frames[0]["width"] ** 2 for cell in advice.cells)


@each_variant
def test_what_a_hint_says_comes_true(name, options):
    game = random_game(name, 21, moves=3, **options)
    reasons = []
    while advice := solver.hint(game, QUICK):
        check(advice, game.puzzle, game.moves)
        reasons.append(advice.reason)
        game.play(advice.move)
    assert any(re.search(WHEN, reason) for reason in reasons)


def test_what_a_review_says_comes_true(name):
    replay = random_replay(name, 22, moves=25)
    mistakes = [found for found in solver.review(replay, QUICK, limit=20).mistakes if found.line]
    assert mistakes
    for mistake in mistakes:
        check(mistake, replay.puzzle, replay.moves[: mistake.move - 1])


def test_a_reason_names_its_cells():
    advice = solver.hint(ps.Wipeout(seed=7, move_limit=1))
    assert (advice.text, advice.reason, advice.cells) == (
        "4R",
        "Removes the yellow square at b4, which matches its gate.",
        [index("b4", 6), index("c4", 6)],
    )
