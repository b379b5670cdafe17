"""Random moves for the model: mostly legal, and otherwise wrong in ways that lie close by."""

from tests.support.model.snake import LINK, NEIGHBOURS, SLIDE, Snake


def legal_move(game, chance):
    """A legal move, or None if none was found."""
    if game.over:
        return None
    if not isinstance(game, Snake):
        return chance.randrange(24)
    if game.energy and chance.random() < 0.6 and (slide := _walk(game, chance)):
        return slide
    links = game.links()
    return [LINK, *chance.choice(links)[:: chance.choice((1, -1))]] if links else None


def _walk(game, chance):
    head = chance.choice(game.ends())
    body, others = game.led_by(head)
    steps, covered = [], set(body)
    for _ in range(chance.choice((1, 2, 3, 6, 20))):
        free = game.steps(body, others, covered)
        if not free:
            break
        steps.append(chance.choice(free))
        covered.add(steps[-1])
        body = [steps[-1], *body[:-1]]
    return [SLIDE, head, *steps] if steps else None


def risky_move(game, chance):
    """A move of known codes that may break any rule."""
    if not isinstance(game, Snake):
        return chance.randrange(24)
    move = legal_move(game, chance)
    if move is None or chance.random() < 0.3:
        move = [chance.randrange(2), chance.choice([*game.ends(), chance.randrange(49)])]
    match chance.randrange(6):
        case 0:
            return move[: chance.randint(1, 2)]
        case 1:
            move[chance.randrange(1, len(move))] = chance.randrange(49)
        case 2:
            move[0] = 1 - move[0]
        case _:
            move.append(chance.choice(NEIGHBOURS[move[-1]]))
    return move
