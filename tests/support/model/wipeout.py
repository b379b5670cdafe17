"""Tile Wipeout. A piece is (colour, shape), and an empty cell is None."""

from tests.support.model.shared import (
    COLOURS,
    BadBoard,
    Illegal,
    SplitMix64,
    as_typed,
    read_grid,
    write_grid,
)

SHAPES = "sc"
MOVE_TEXTS = [row + way for row in "123456" for way in "LR"] + [
    column + way for column in "abcdef" for way in "UD"
]
TILE_COLOURS = sorted([*range(6)] * 5)


class Wipeout:
    def __init__(self, cells, gates, move_limit=100, rounding="nearest", whole_percent=False):
        self.cells = cells
        self.gates = gates
        self.moves_left = move_limit
        self.rounding = rounding
        self.whole_percent = whole_percent

    @classmethod
    def deal(cls, seed, **options):
        generator = SplitMix64(seed)
        columns = generator.shuffled(range(6))
        gate_colours = generator.shuffled(range(6))
        tile_colours = generator.shuffled(TILE_COLOURS)
        gates = {row * 6 + column for row, column in enumerate(columns)}
        colours = [(gate_colours if cell in gates else tile_colours).pop(0) for cell in range(36)]
        return cls([(colour, generator.next() % 2) for colour in colours], gates, **options)

    @classmethod
    def from_start_board(cls, text, **options):
        words = read_grid(text, 6, r"[roygtb][sc]|\[[roygtb][sc]\]")
        gates = {cell for cell, word in enumerate(words) if word.startswith("[")}
        pieces = [word.strip("[]") for word in words]
        cells = [(COLOURS.index(colour), SHAPES.index(shape)) for colour, shape in pieces]
        rows, columns = [gate // 6 for gate in gates], [gate % 6 for gate in gates]
        for one_of_each in (rows, columns, [cells[gate][0] for gate in gates]):
            if sorted(one_of_each) != [*range(6)]:
                raise BadBoard
        if sorted(cells[cell][0] for cell in range(36) if cell not in gates) != TILE_COLOURS:
            raise BadBoard
        return cls(cells, gates, **options)

    @staticmethod
    def read_move(text):
        texts = [as_typed(known) for known in MOVE_TEXTS]
        return texts.index(as_typed(text)) if as_typed(text) in texts else None

    def play(self, code):
        if self.moves_left == 0:
            raise Illegal("out_of_moves")
        self.moves_left -= 1
        line, forwards = divmod(code, 2)
        lane = [line * 6 + i if line < 6 else i * 6 + line - 6 for i in range(6)]
        if not forwards:
            lane.reverse()
        while lane[-1] not in self.gates:
            lane.append(lane.pop(0))
        *track, gate = lane
        *shifted, hopper = (self.cells[cell] for cell in track)

        if hopper is None:
            landed = self.cells[gate]
        elif hopper == self.cells[gate]:
            landed = None
        else:
            landed = _flipped(hopper)
            self.cells[gate] = _flipped(self.cells[gate])
        for cell, piece in zip(track, [landed, *shifted], strict=True):
            self.cells[cell] = piece

    @property
    def empty(self):
        return self.cells.count(None)

    @property
    def score(self):
        half = 15 if self.rounding == "nearest" else 0
        if self.whole_percent:
            return (self.empty * 100 + half) // 30 * 1000 + self.moves_left
        return (self.empty * 100_000 + half) // 30 + self.moves_left

    @property
    def over(self):
        return self.moves_left == 0

    @property
    def board(self):
        words = [COLOURS[piece[0]] + SHAPES[piece[1]] if piece else ".." for piece in self.cells]
        return write_grid([f"[{w}]" if i in self.gates else w for i, w in enumerate(words)], 6)

    def position_bytes(self):
        return bytes(piece[0] * 2 + piece[1] if piece else 255 for piece in self.cells)


def _flipped(piece):
    colour, shape = piece
    return colour, 1 - shape
