"""Ways to disguise a copy. Each takes a puzzle, moves and a source of chance, and gives moves.

The engine, and no knowledge of screening, decides which changes are harmless.
"""

import plurisnake as ps
from benches.screening.players import play_on

KEPT_BEFORE_ANOTHER_ENDING = (0.6, 0.9)
_TRIES = 30


def played(puzzle, moves):
    """The game after these moves, or None if one is illegal."""
    game = puzzle.start()
    try:
        game.play_all(moves)
    except ps.IllegalMove:
        return None
    return game


def _outcome(puzzle, moves):
    """What a copier wants to keep: the board of Tile Wipeout, or the score of PluriSnake."""
    game = played(puzzle, moves)
    return game and (game.position_bytes() if puzzle.game == "wipeout" else game.score)


def _harmless(change, tries=_TRIES, most=None):
    """A disguise that tries a change again and again, and keeps it whenever the outcome stays."""

    def disguise(puzzle, moves, chance):
        outcome, left = _outcome(puzzle, moves), most or tries
        for _ in range(tries):
            at = chance.randrange(len(moves))
            changed = change(puzzle, moves, at, chance)
            if changed and changed != moves and _outcome(puzzle, changed) == outcome:
                moves, left = changed, left - 1
            if not left:
                break
        return moves

    return disguise


def as_it_is(puzzle, moves, chance):
    return moves


def another_ending(puzzle, moves, chance):
    game = played(puzzle, moves[: round(len(moves) * chance.uniform(*KEPT_BEFORE_ANOTHER_ENDING))])
    play_on(game, chance, chance.randint(0, 40), care=0.8)
    return game.moves


def the_solvers_ending(puzzle, moves, chance):
    game = played(puzzle, moves[: round(len(moves) * chance.uniform(*KEPT_BEFORE_ANOTHER_ENDING))])
    return ps.solve(game, 0.002, threads=1).replay.moves


def _left_out(puzzle, moves, at, chance):
    return moves[:at] + moves[at + chance.choice([1, 2, 2, 4]) :]


def _swap(puzzle, moves, at, chance):
    return moves[:at] + moves[at : at + 2][::-1] + moves[at + 2 :]


def _inserted(moves, at, extra):
    return moves[:at] + extra + moves[at:]


def _undoing(swipes):
    return [swipe ^ 1 for swipe in reversed(swipes)]


def _undone_swipes(puzzle, moves, at, chance):
    detour = [chance.randrange(24) for _ in range(chance.randint(1, 3))]
    return _inserted(moves, at, detour + _undoing(detour))


def _swipe_undone_later(puzzle, moves, at, chance):
    swipe = chance.randrange(24)
    return _inserted(_inserted(moves, at + chance.randint(1, 4), [swipe ^ 1]), at, [swipe])


def _full_circle(puzzle, moves, at, chance):
    return _inserted(moves, at, [chance.randrange(24)] * chance.choice([10, 20]))


def _circle_in_two_halves(puzzle, moves, at, chance):
    half = [chance.randrange(24)] * 5
    return _inserted(_inserted(moves, at + chance.randint(1, 4), half), at, half)


def _the_long_way_round(puzzle, moves, at, chance):
    return moves[:at] + [moves[at] ^ 1] * 9 + moves[at + 1 :]


def _two_lines_in_turn(puzzle, moves, at, chance):
    row, column = chance.randrange(12), chance.randrange(12, 24)
    return _inserted(moves, at, [row, column, row ^ 1, column ^ 1] * chance.choice([1, 3, 6]))


def five_swipes(puzzle, moves, chance):
    """Puts a line's tiles back, but flipped, so the rest of the game goes differently."""
    moves = _inserted(moves, chance.randrange(len(moves)), [chance.randrange(24)] * 5)
    return moves[: puzzle.move_limit]


def reversed_links(puzzle, moves, chance):
    return [[0, *move[:0:-1]] if move[0] == 0 and chance.random() < 0.7 else move for move in moves]


def _ring_from(cell, chance):
    """Three or four steps that lead back to a cell, if they stay on the board."""
    row, column = divmod(cell, 7)
    down, right = chance.choice([-1, 1]), chance.choice([-1, 1])
    corners = [(row, column + right), (row + down, column + right), (row + down, column)]
    corners = chance.sample(corners, chance.choice([2, 3]))
    if all(0 <= y < 7 and 0 <= x < 7 for y, x in corners):
        return [*(y * 7 + x for y, x in corners), cell]
    return []


def _replaced(moves, at, *others):
    return [*moves[:at], *others, *moves[at + 1 :]]


def _loop_in_slide(puzzle, moves, at, chance):
    move = moves[at]
    after = chance.randrange(1, len(move))
    looped = _inserted(move, after + 1, _ring_from(move[after], chance))
    return move[0] == 1 and _replaced(moves, at, looped)


def _another_route(puzzle, moves, at, chance):
    kind, head, *steps = moves[at]
    game, waypoint = played(puzzle, moves[:at]), chance.randrange(49)
    if not (kind == 1 and (out := game.route(head, waypoint))):
        return None
    game.play(out)
    back = game.route(waypoint, steps[-1])
    return back and _replaced(moves, at, out + back[2:])


def _split_slide(puzzle, moves, at, chance):
    kind, *cells = moves[at]
    middle = chance.randrange(len(cells))
    return kind == 1 and _replaced(moves, at, [1, *cells[: middle + 1]], [1, *cells[middle:]])


def _there_and_back(puzzle, moves, at, chance):
    game = played(puzzle, moves[:at])
    if not game.snakes:
        return None
    snake = chance.choice(game.snakes)
    if not (steps := game.steps(snake[0])):
        return None
    there, back = f"{snake[0]}-{chance.choice(steps)}", f"{snake[-2]}-{snake[-1]}"
    longer = played(puzzle, _inserted(moves, at, [there, back]))
    return longer and longer.moves


reordered = _harmless(_swap, tries=300)

WAYS = {
    "wipeout": {
        "as it is": as_it_is,
        "reordered": reordered,
        "undone swipes": _harmless(_undone_swipes, most=5),
        "swipes undone later": _harmless(_swipe_undone_later, most=8),
        "five swipes of a line": five_swipes,
        "another ending": another_ending,
        "a line in a full circle": _harmless(_full_circle, most=2),
        "a circle in two halves": _harmless(_circle_in_two_halves, most=2),
        "the long way round": _harmless(_the_long_way_round, most=2),
        "two lines in turn": _harmless(_two_lines_in_turn, most=2),
    },
    "snake": {
        "as it is": as_it_is,
        "reordered": reordered,
        "reversed links": reversed_links,
        "loops in slides": _harmless(_loop_in_slide, tries=150, most=10),
        "split slides": _harmless(_split_slide, most=4),
        "another ending": another_ending,
        "other routes": _harmless(_another_route, tries=60),
        "there and back": _harmless(_there_and_back, most=2),
    },
}
tidied = _harmless(_left_out, tries=300)
_ENDINGS = (another_ending, the_solvers_ending)


def light(game):
    """By name, the ways that leave the game's result as it was."""
    others = (as_it_is, five_swipes, *_ENDINGS)
    ways = {name: way for name, way in WAYS[game].items() if way not in others}
    return ways | {"tidied": tidied}


def heavy(game):
    """By name, mixtures of two to four light disguises, most of them upon a changed game."""
    mixed = mixture(list(light(game).values()))

    def after(change):
        return lambda puzzle, moves, chance: mixed(puzzle, change(puzzle, moves, chance), chance)

    changes = [*_ENDINGS, *([five_swipes] if game == "wipeout" else [])]
    return {"mixed": mixed} | {f"mixed, with {it.__name__}": after(it) for it in changes}


def mixture(disguises):
    """A disguise of two to four of these, one upon another."""

    def disguise(puzzle, moves, chance):
        for each in chance.sample(disguises, chance.randint(2, 4)):
            moves = each(puzzle, moves, chance)
        return moves

    return disguise
