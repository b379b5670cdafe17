"""A beam search for PluriSnake.

A slide's path matters, because it sorts the circles on its way. So for each set of squares left,
the search keeps the most promising arrangement of circles.
"""

import plurisnake as ps


def promise(game):
    """The score, plus a guess at what the position can still earn."""
    squares, circles, links = (game.position_bytes()[at : at + 49] for at in (0, 49, 98))
    cells = list(zip(squares, circles, links, strict=True))
    placed = sum(square == circle for square, circle, _ in cells)
    burden = sum(0.4 if square == 255 else 0.8 for square, _, link in cells if link)
    linkable = len({link[1] for link in game.links()})
    return game.score + 0.6 * game.energy + 0.5 * placed + 0.3 * linkable - burden


def search(game, width=6):
    best, beam = game, [game]
    while beam and best.score < 49:
        alike = {}
        for parent in beam:
            for move in parent.legal_moves(max_steps=4):
                child = parent.copy()
                child.play(move)
                alike.setdefault((child.position_bytes()[:49], child.energy), []).append(child)
        groups = sorted(alike.values(), key=lambda group: -promise(group[0]))[: 2 * width]
        leaders = [max(group[:: len(group) // 40 + 1], key=promise) for group in groups]
        beam = sorted(leaders, key=promise)[-width:]
        best = max([best, *beam], key=lambda game: game.score)
    return best


if __name__ == "__main__":
    best = search(ps.Snake(seed=1))
    print(f"{best.score} squares:", *map(ps.move_text, best.moves))
