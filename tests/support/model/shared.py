"""What both games share: the generator, cells and board text."""

import re
import string

COLOURS = "roygtbp"
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_KEYS_PRESSED = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)} | {
    stand_in: key
    for key, stand_ins in {
        "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\u30fc\uff70",
        " ": ["\xa0", "\u202f", "\u3000", *map(chr, range(0x2000, 0x200B))],
        "[": "「【",
        "]": "」】",
        ",": "、",
        ".": "。",
        "/": "・",
    }.items()
    for stand_in in stand_ins
}


class Illegal(Exception):
    def __init__(self, rule, cell=None):
        self.rule = rule
        self.cell = cell


class BadBoard(Exception):
    pass


class SplitMix64:
    def __init__(self, seed):
        self.state = seed

    def next(self):
        self.state = z = (self.state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return z ^ z >> 31

    def shuffled(self, items):
        items = sorted(items)
        for i in range(len(items) - 1, 0, -1):
            j = self.next() % (i + 1)
            items[i], items[j] = items[j], items[i]
        return items


def fold(text):
    """Lower case for A to Z alone: the Kelvin sign is no K."""
    return text.translate(_ASCII_LOWER)


def as_typed(text):
    """A move or a board in lower case, and with ASCII for what an input method has put there."""
    return fold(text.translate(str.maketrans(_KEYS_PRESSED)))


def cell_name(cell, width=7):
    return f"{'abcdefg'[cell % width]}{cell // width + 1}"


def read_grid(text, width, cell_pattern):
    """The cells of a board's text, in index order."""
    lines = [line for line in re.split(r"[/\r\n]", as_typed(text)) if not line.startswith("```")]
    rows = [re.findall(r"""[^ \t,;|"']+""", line) for line in lines]
    rows = [row for row in rows if row != list(string.ascii_lowercase[: len(row)])]
    rows = [row[1:] if row[0] == str(number) else row for number, row in enumerate(rows, 1)]
    cells = [cell for row in rows for cell in row]
    if [len(row) for row in rows] != [width] * width:
        raise BadBoard
    if not all(re.fullmatch(cell_pattern, cell) for cell in cells):
        raise BadBoard
    return cells


def write_grid(cells, width):
    return "/".join(" ".join(cells[start : start + width]) for start in range(0, len(cells), width))
