"""In a large field careful players of Tile Wipeout meet, so it matters how a line is shared."""

import random

import pytest

from benches.screening import disguises
from plurisnake import screening
from plurisnake.screening import Entry, Field, Thresholds, Trace
from tests.screening.games import PUZZLES, continued, finished_by_solver, simulated, with_moves

ANY = Thresholds({"wipeout": {"copy": -1000}})
THRESHOLD = Thresholds().of("copy", "wipeout")
START = PUZZLES["wipeout"].start().replay()


def careful(opening, moves):
    """Brings the tiles near their gates, and never returns to a position."""
    game = disguises.played(START.puzzle, opening)
    cells = game.board.replace("/", " ").split()
    gates = {game.position_bytes()[at] // 2: at for at, it in enumerate(cells) if it[0] == "["}
    visited = set()

    def work_after(move):
        game.play(move)
        board = game.position_bytes()[:36]
        game.undo()
        tiles = [(at, gates[tile // 2]) for at, tile in enumerate(board) if tile // 2 in gates]
        ways = [abs(a - b) for at, to in tiles for a, b in ((at // 6, to // 6), (at % 6, to % 6))]
        misshapen = sum(board[at] != board[gate] for at, gate in tiles)
        return board in visited, 5 * len(tiles) + misshapen + sum(min(it, 6 - it) for it in ways)

    while len(game.moves) < moves:
        visited.add(game.position_bytes()[:36])
        game.play(min(range(24), key=work_after))
    return game.replay()


SOURCE = careful([], 50)


def board_after(moves):
    return disguises.played(START.puzzle, moves).board


def in_another_order(moves):
    """With the first two swipes swapped that can be."""
    end = board_after(moves)
    swapped = ([*moves[:at], moves[at + 1], moves[at], *moves[at + 2 :]] for at in range(20))
    return next(it for it in swapped if it != moves and board_after(it) == end)


def parted(opening):
    """Makes another swipe than the opening's last, and goes on with care."""
    others = (careful([*opening[:-1], move], 50) for move in range(24) if move != opening[-1])
    return max(others, key=lambda game: game.score)


def bits(game, source=SOURCE, others=START, size=screening.FIELD_SIZE):
    field, trace = Field(), Trace(others)
    for id in range(size):
        field.add(Entry(id, id, trace))
    entry, earlier = Entry(size + 1, "bob", Trace(game)), Entry(0, "ada", Trace(source))
    return screening.copy(entry, [earlier], field, thresholds=ANY).evidence["bits"]


@pytest.fixture(scope="module")
def met():
    return parted(in_another_order(SOURCE.moves[:39]))


def test_careful_players_who_meet_are_no_copiers_in_a_large_field(met):
    assert screening.overlap(met, SOURCE).shared >= 35
    assert bits(met) < THRESHOLD < bits(met, size=10)


def test_a_careless_ending_or_padding_gives_a_copier_away(met):
    padded = disguises.WAYS["wipeout"]["undone swipes"](START.puzzle, met.moves, random.Random(1))
    assert bits(continued(met, 38, 12)) > THRESHOLD
    assert bits(with_moves(met, padded)) > THRESHOLD


def test_so_does_the_sources_own_spelling():
    assert bits(parted(SOURCE.moves[:39])) > THRESHOLD


def test_a_careful_game_far_from_the_top_is_little_evidence_but_its_slips_are_much():
    best, careless = finished_by_solver(START.puzzle), simulated("wipeout", 1, 60, care=0.5)
    reordered = with_moves(START, in_another_order(SOURCE.moves))
    assert bits(reordered, others=best) < THRESHOLD < bits(reordered)
    reordered = with_moves(START, in_another_order(careless.moves))
    assert bits(reordered, careless, others=best) > THRESHOLD


def test_a_source_has_keys_of_its_own_at_the_end_of_a_crowded_line():
    dithering = ([*SOURCE.moves, *[swipe, swipe ^ 1] * 10] for swipe in range(24))
    *crowd, source = (with_moves(START, moves) for moves in dithering)
    crowded = {key for game in crowd for key in Trace(game).keys}
    assert (set(Trace(continued(source, 62, 0)).keys) & set(Trace(source).keys)) - crowded


def test_a_careful_line_does_not_excuse_itself_in_a_large_field():
    index = screening.CopyIndex()
    for id in range(500):
        index.add(id, id, START)
    index.add(500, "ada", SOURCE)
    copies = (continued(SOURCE, 30 + seed % 20, 10, seed) for seed in range(100))
    assert all(index.add(id, id, copy) for id, copy in enumerate(copies, 501))
