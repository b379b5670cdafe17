"""Simple simulated play in Python, for disguises and tests."""

import plurisnake as ps


def random_move(game, chance):
    """Any legal move, or None when there is none."""
    if game.over:
        return None
    if isinstance(game, ps.Wipeout):
        return chance.randrange(24)
    slides = [slide for end in _ends(game) if (slide := game.route(end, chance.randrange(49)))]
    links = game.links()
    moves = slides if slides and (not links or chance.random() < 0.6) else links
    return chance.choice(moves) if moves else None


def greedy_move(game, chance):
    """A move that scores most at once, or None when there is none. Ties are left to chance."""
    if game.over:
        return None
    if isinstance(game, ps.Wipeout):
        undoing = game.moves[-1] ^ 1 if game.moves else None
        moves = [move for move in range(24) if move != undoing]
        return max(moves, key=lambda move: (_score_after(game, move), chance.random()))
    # People link first, and then send each snake to the nearest square of its colour.
    if (links := game.links()) and (not game.energy or chance.random() < 0.7):
        return max(links, key=lambda move: (_score_after(game, move), chance.random()))
    cells = game.position_bytes()
    squares, circles = cells[:49], cells[49:98]
    slides = [
        slide
        for end in _ends(game)
        for cell, colour in enumerate(squares)
        if colour == circles[end] and (slide := game.route(end, cell))
    ]
    return max(
        slides or links,
        key=lambda move: (_score_after(game, move), -len(move), chance.random()),
        default=None,
    )


def _ends(game):
    """The ends of the snakes that have the energy to slide."""
    links = game.position_bytes()[98:147] if game.energy else b""
    return [cell for cell, mask in enumerate(links) if mask.bit_count() == 1]


def _score_after(game, move):
    game.play(move)
    score = game.score
    game.undo()
    return score


def play_on(game, chance, moves, care):
    """Play up to so many moves. Each is greedy with the probability `care`, or else random."""
    for _ in range(moves):
        move = (greedy_move if chance.random() < care else random_move)(game, chance)
        if move is None:
            break
        game.play(move)
