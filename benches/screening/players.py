"""Simulated players. Each takes a game and its own source of chance, and plays the game on."""

import plurisnake as ps

# A few milliseconds' search: strong, but well short of par.
STRONG_EFFORT = (0.002, 0.006)
# Strong players follow one and the same opening for up to this part of its game.
SHARED_OPENING = 1 / 3
# Then they make so many moves of their own, with so much care. After only a few, many players
# would hand the solver one position, and so play the very same game.
OWN_MOVES = {"wipeout": (12, 0.7), "snake": (6, 0)}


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


def careless(game, chance, opening):
    """Tries things, and may give up after a few moves."""
    play_on(game, chance, chance.randint(1, 80), care=0.2)


def casual(game, chance, opening):
    """Mostly takes what is on offer."""
    play_on(game, chance, chance.randint(25, 80), care=0.8)


def greedy(game, chance, opening):
    """Always takes what is on offer, so that all such players open alike."""
    play_on(game, chance, chance.randint(25, 80), care=1)


def methodical(game, chance, opening):
    """Makes every link before any slide, long ones first, and then takes what is on offer."""
    while isinstance(game, ps.Snake) and (links := game.links()):
        game.play(max(links, key=lambda link: (len(link), chance.random())))
    play_on(game, chance, chance.randint(15, 60), care=0.9)


def hasty(game, chance, opening):
    """Takes any link that catches the eye, but slides with care."""
    eagerness = chance.uniform(0.5, 0.9)
    for _ in range(chance.randint(8, 50)):
        links = game.links() if isinstance(game, ps.Snake) else []
        if links and chance.random() < eagerness:
            game.play(chance.choice(links))
        else:
            play_on(game, chance, 1, care=1)


def strong(game, chance, opening):
    """Knows the best opening, goes its own way for a while, and then plays like a weak solver."""
    game.play_all(opening[: chance.randint(0, int(len(opening) * SHARED_OPENING))])
    play_on(game, chance, *OWN_MOVES[game.puzzle.game])
    game.play_all(ps.solve(game, chance.uniform(*STRONG_EFFORT), threads=1).moves)


# Each kind's share of the independent entries.
FIELD = {careless: 0.2, casual: 0.35, greedy: 0.2, strong: 0.25}
# For PluriSnake: players who make the same links in any order look like reordered copies.
HARD_FIELD = {careless: 0.1, casual: 0.2, greedy: 0.2, methodical: 0.15, hasty: 0.1, strong: 0.25}
