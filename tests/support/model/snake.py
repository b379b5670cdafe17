"""PluriSnake. A snake is the list of its cells, and a destroyed square is None."""

import re
from itertools import pairwise

from tests.support.model.shared import (
    COLOURS,
    BadBoard,
    Illegal,
    SplitMix64,
    as_typed,
    cell_name,
    read_grid,
    write_grid,
)

LINK, SLIDE = 0, 1
MAX_STEPS = 4096
SEVEN_OF_EACH = sorted([*range(7)] * 7)
# Rows down and columns right, from north clockwise.
DIRECTIONS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
CELL_OF_NAME = {cell_name(cell): cell for cell in range(49)}


def _way(start, end):
    return end // 7 - start // 7, end % 7 - start % 7


NEIGHBOURS = [[b for b in range(49) if _way(a, b) in DIRECTIONS] for a in range(49)]


class Snake:
    def __init__(self, squares, circles, crossing=False, tail_blocks=True, loops=True):
        self.squares = squares
        self.circles = circles
        self.crossing = crossing
        self.tail_blocks = tail_blocks
        self.loops = loops
        self.snakes = []
        self.energy = 0

    @classmethod
    def deal(cls, seed, **options):
        generator = SplitMix64(seed)
        return cls(generator.shuffled(SEVEN_OF_EACH), generator.shuffled(SEVEN_OF_EACH), **options)

    @classmethod
    def from_start_board(cls, text, **options):
        words = read_grid(text, 7, r"[roygtbp]{2}")
        squares, circles = ([COLOURS.index(word[i]) for word in words] for i in (0, 1))
        if not sorted(squares) == sorted(circles) == SEVEN_OF_EACH:
            raise BadBoard
        return cls(squares, circles, **options)

    @staticmethod
    def read_move(text):
        for kind, joint in ((LINK, r"\+"), (SLIDE, "-")):
            if re.fullmatch(f"[a-g][1-7]({joint}[a-g][1-7])+", as_typed(text)):
                return [kind, *(CELL_OF_NAME[name] for name in re.split(joint, as_typed(text)))]
        return None

    def play(self, move):
        if self.cleared:
            raise Illegal("game_over")
        kind, *cells = move
        if len(cells) < 2:
            raise Illegal("too_short")
        body = self._link(cells) if kind == LINK else self._slide(cells[0], cells[1:])
        for cell in body:
            if self.squares[cell] == self.circles[cell]:
                self.squares[cell] = None

    def _link(self, cells):
        for i, cell in enumerate(cells):
            if self.snake_at(cell) or cell in cells[:i]:
                raise Illegal("not_loose", cell)
            if i and cell not in NEIGHBOURS[cells[i - 1]]:
                raise Illegal("not_adjacent", cell)
            if self.circles[cell] != self.circles[cells[0]]:
                raise Illegal("mixed_colours", cell)
        self.snakes.append(cells)
        self.energy += len(cells) - 1
        return cells

    def _slide(self, head, steps):
        if len(steps) > MAX_STEPS:
            raise Illegal("too_long")
        if head not in self.ends():
            raise Illegal("not_an_end", head)
        if self.energy == 0:
            raise Illegal("no_energy")
        body, others = self.led_by(head)
        circles, covered = list(self.circles), set(body)
        for cell in steps:
            if rule := self.obstacle(body, others, cell, covered):
                raise Illegal(rule, cell)
            covered.add(cell)
            circles[cell], circles[body[-1]] = circles[body[-1]], circles[cell]
            body = [cell, *body[:-1]]
        self.circles, self.snakes = circles, [*others, body]
        self.energy -= 1
        return body

    def obstacle(self, body, others, cell, covered):
        """The rule that keeps this body's head from stepping to `cell`, if any.

        `covered` has the cells that the body has lain on during this slide.
        """
        head = body[0]
        if cell not in NEIGHBOURS[head]:
            return "not_adjacent"
        if any(cell in snake for snake in (body if self.tail_blocks else body[:-1], *others)):
            return "not_loose"
        if not self.loops and cell in covered:
            return "loops_back"
        corners = {head // 7 * 7 + cell % 7, cell // 7 * 7 + head % 7}
        links = [set(link) for snake in others for link in pairwise(snake)]
        return "crosses_snake" if corners in links and not self.crossing else None

    def steps(self, body, others, covered):
        """The cells that this body's head can step to."""
        return [c for c in NEIGHBOURS[body[0]] if not self.obstacle(body, others, c, covered)]

    def snake_at(self, cell):
        return next((snake for snake in self.snakes if cell in snake), None)

    def ends(self):
        return [end for snake in self.snakes for end in (snake[0], snake[-1])]

    def led_by(self, head):
        """The snake that ends here, head first, and the other snakes."""
        body = self.snake_at(head)
        others = [snake for snake in self.snakes if snake is not body]
        return (body if body[0] == head else body[::-1]), others

    def links(self):
        """Every legal chain, in the direction that starts at the lower cell."""
        chains = [] if self.cleared else [[cell] for cell in range(49) if not self.snake_at(cell)]
        for chain in chains:
            chains.extend(
                [*chain, cell]
                for cell in NEIGHBOURS[chain[-1]]
                if self.circles[cell] == self.circles[chain[0]]
                and cell not in chain
                and not self.snake_at(cell)
            )
        return [chain for chain in chains if chain[0] < chain[-1]]

    @property
    def score(self):
        return self.squares.count(None)

    @property
    def cleared(self):
        return self.score == 49

    @property
    def over(self):
        """Whether no move is legal."""
        leads = map(self.led_by, self.ends() if self.energy else ())
        can_slide = any(self.steps(body, others, body) for body, others in leads)
        return self.cleared or not (can_slide or self.links())

    @property
    def board(self):
        squares = ["." if square is None else COLOURS[square] for square in self.squares]
        return write_grid([s + COLOURS[c] for s, c in zip(squares, self.circles, strict=True)], 7)

    def position_bytes(self):
        masks = [0] * 49
        for snake in self.snakes:
            for a, b in pairwise(snake):
                masks[a] |= 1 << DIRECTIONS.index(_way(a, b))
                masks[b] |= 1 << DIRECTIONS.index(_way(b, a))
        squares = [255 if square is None else square for square in self.squares]
        return bytes([*squares, *self.circles, *masks, self.energy])
